#pragma once

#include <functional>
#include <memory>
#include <string>

#include "casebase/episode.h"
#include "casebase/snapshot.h"
#include "support/files.h"

namespace SQLite {
class Database;
}

namespace jalad::casebase {

/// A case base in an SQLite file. Every change happens whole or not at all, and a changed behavior
/// gets a new version beside the old. Failures throw InputError. A file of an older format is read
/// as it is, and migrated together with the first change to it.
class Store {
 public:
  enum class Access { read, write, create };

  Store(support::Path path, Access access);

  /// The latest version of every behavior. `vocabulary` holds the sensors and bundled goals.
  [[nodiscard]] Snapshot snapshot(behaviors::Vocabulary vocabulary) const;

  /// Runs `changes` as one transaction, during which other writers wait.
  void transaction(const std::function<void()>& changes);

  /// Adds goals and behaviors. A behavior that is already there takes on the given text and
  /// switch, and the given episodes and `also` if there are any. Returns how many are new or have
  /// new text.
  int put(const behaviors::Library& library);
  /// Adds episodes to those of their behaviors that are still there. Beyond `most`, a behavior
  /// keeps its first episode and its latest ones. Trials are not counted, and always stay.
  void add_episodes(const std::vector<NewEpisode>& episodes, int most);
  /// Puts `episodes`, whatever behavior they name, in place of those of this behavior that have
  /// `trial_against`.
  void replace_trials(const std::string& behavior, const std::vector<NewEpisode>& episodes);
  /// Notes that a batch of games is learned from. False if it already was.
  bool add_batch(const std::string& name);
  /// Takes back a behavior's last change that is not yet undone. This makes a new version, so that
  /// a number in a trace never comes to mean another text.
  void undo(const std::string& name);
  /// The text of each version, from 1.
  [[nodiscard]] std::vector<std::string> versions(const std::string& name) const;
  void set_enabled(const std::string& name, bool enabled);
  /// Deletes every version and episode.
  void remove(const std::string& name);

  /// Whether a demonstration with this hash has been learned and still has behaviors.
  [[nodiscard]] bool has_demonstration(const std::string& hash) const;
  /// Notes a demonstration, and gives its name: `name`, with a number if that is taken.
  std::string add_demonstration(const std::string& name, const std::string& hash);

 private:
  void guarded(const std::function<void()>& action) const;
  /// A transaction that writes, and so needs the latest format.
  void change(const std::function<void()>& changes);
  void prepare_schema(Access access);
  void put(const behaviors::Goal& goal);
  bool put(const behaviors::Behavior& behavior);
  void require(const std::string& name) const;

  support::Path path_;
  std::shared_ptr<SQLite::Database> database_;
  bool in_transaction_ = false;
};

/// With the goals of a case base that is about to be added to, and may not exist yet.
behaviors::Vocabulary vocabulary_for(const support::Path& case_base, const game::Rules& rules);

}  // namespace jalad::casebase

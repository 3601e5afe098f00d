#pragma once

#include <functional>
#include <memory>
#include <string>

#include "behaviors/comments.h"
#include "casebase/episode.h"
#include "casebase/snapshot.h"
#include "support/files.h"

namespace SQLite {
class Database;
}

namespace jalad::casebase {

/// When a demonstration began on one of its goals.
struct GoalStart {
  std::string goal;
  game::Cycle cycle{};

  void fields(auto&& visit) {
    visit("goal", goal);
    visit("cycle", cycle);
  }
};

/// What a case base knows of a game that it learned. Release 1 kept only the name and the lesson,
/// and behaviors that came as text bring only the name.
struct DemonstrationRecord {
  std::string name;
  std::string lesson;              ///< A hash of what it taught.
  std::string game;                ///< A hash of what was played.
  std::vector<std::string> goals;  ///< The names of those that it defined.
  std::vector<GoalStart> starts;
};

/// One wording of a behavior.
struct Version {
  int number = 0;
  std::string text;
};

/// A case base in an SQLite file. Every change happens whole or not at all, and a changed behavior
/// gets a new version beside the old. Failures throw InputError. A file of an older format is read
/// as it is, and migrated together with the first change to it. A damaged file is refused, on
/// opening and before each change, so that the damage never passes for what was stored.
class Store {
 public:
  enum class Access { read, write, create };

  Store(support::Path path, Access access);

  /// The latest version of every behavior. `vocabulary` holds the sensors and bundled goals.
  [[nodiscard]] Snapshot snapshot(behaviors::Vocabulary vocabulary) const;

  /// Runs `changes` as one transaction, during which other writers wait. If one within another
  /// throws, only its own changes are taken back.
  void transaction(const std::function<void()>& changes);

  /// Adds goals and behaviors. A behavior that is already there takes on the given text and
  /// switch, and the given episodes and `also` if there are any. Returns how many are new or have
  /// new text. Their comments stay.
  int put(const behaviors::Library& library);
  /// Likewise, but their comments become the given ones. A change to those is a new version too.
  int put(const behaviors::Library& library, const behaviors::Comments& comments);
  /// Of those that authors added.
  [[nodiscard]] std::vector<std::string> goal_names() const;
  /// Of the goals, and of the latest version of every behavior.
  [[nodiscard]] behaviors::Comments comments() const;
  /// Like put(), but the episodes and `also` become the given ones even if there are none.
  void overwrite(const behaviors::Behavior& behavior);
  /// Like overwrite(), for a text that was learned anew. It cannot be undone, as the earlier
  /// versions may use goals that are gone.
  void start_over(const behaviors::Behavior& behavior);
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
  /// The versions that undoing passes through, from the one that it ends at to the latest.
  [[nodiscard]] std::vector<Version> lineage(const std::string& name) const;
  /// Undoes all changes since one of those, in a single new version.
  void go_back(const std::string& name, int version);
  /// The text of each version, from 1.
  [[nodiscard]] std::vector<std::string> versions(const std::string& name) const;
  /// The same with their comments.
  [[nodiscard]] std::vector<std::string> commented_versions(const std::string& name) const;
  /// Each wording from the one that undoing ends at, which is as it was learned or first written.
  [[nodiscard]] std::vector<std::string> versions_since_learned(const std::string& name) const;
  /// With its versions and episodes, and in the trials against it. The new name must be valid.
  void rename(const std::string& name, const std::string& new_name);
  /// Changes the `from` line of every version. For an empty `demonstration` it takes it out.
  void set_origin(const std::string& name, const std::string& demonstration, game::Cycle cycle);
  void set_enabled(const std::string& name, bool enabled);
  /// Deletes every version and episode.
  void remove(const std::string& name);
  /// As remove(), but `other` gets the behavior with all its versions and episodes. The caller sees
  /// to it that `other` has the goals.
  void hand_over(const std::string& name, Store& other);
  /// The caller sees to it that no behavior uses the goal.
  void remove_goal(const std::string& name);
  /// In place of the goal of that name, if there is one. The caller sees to it that the behaviors
  /// still fit.
  void redefine(const behaviors::Goal& goal);

  /// Whether a demonstration with this hash has been learned and still has behaviors.
  [[nodiscard]] bool has_demonstration(const std::string& hash) const;
  /// Notes a demonstration, and gives its name: `name`, with a number if that is taken.
  std::string add_demonstration(const std::string& name, const std::string& hash);
  /// Those that were learned, in that order, and then any others that behaviors name.
  [[nodiscard]] std::vector<DemonstrationRecord> demonstrations() const;
  /// In place of the record with that name, if there is one.
  void put_demonstration(const DemonstrationRecord& record);
  /// Only the record; forget() takes out what the game taught.
  void remove_demonstration(const std::string& name);

 private:
  void guarded(const std::function<void()>& action) const;
  /// A transaction that writes, and so needs the latest format.
  void change(const std::function<void()>& changes);
  void prepare_schema(Access access);
  void put(const behaviors::Goal& goal);
  /// Without a commented text, it keeps the comments that it has.
  bool put(const behaviors::Behavior& behavior, const std::optional<std::string>& commented = {});
  /// Throws if there is a `damage`.
  void refuse_if(const std::optional<std::string>& damage) const;
  void reword(const std::string& name, const std::function<void(std::string& text)>& edit);
  void require(const std::string& name) const;

  support::Path path_;
  std::shared_ptr<SQLite::Database> database_;
  bool in_transaction_ = false;
  bool changing_ = false;  // The transaction found no damage, and is to renew the checksums.
};

/// With the goals of a case base that is about to be added to, and may not exist yet.
behaviors::Vocabulary vocabulary_for(const support::Path& case_base, const game::Rules& rules);

}  // namespace jalad::casebase

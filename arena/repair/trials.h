#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "arena/arena.h"

namespace jalad::arena {

using support::get;

/// A fix that a game's diagnosis proposes.
struct Suggestion {
  std::string kind;  ///< The same whenever this fix is made to this step, whatever its numbers.
  std::string pattern;
  std::string fix;   ///< Its description.
  std::string text;  ///< Of the behavior after it.
  double score = 0;
  std::optional<std::string> step;  ///< The blamed one, if the fix acts on it.

  static constexpr std::tuple released{&Suggestion::kind, &Suggestion::pattern, &Suggestion::fix,
                                       &Suggestion::text, &Suggestion::score};

  bool operator==(const Suggestion&) const = default;
  void fields(auto&& visit) {
    visit("kind", kind);
    visit("pattern", pattern);
    visit("fix", fix);
    visit("text", text);
    visit("score", score);
    visit("step", step);
  }
};

/// What one game showed.
struct Trial {
  std::string key;
  bool won = false;
  int merit = 0;                        ///< The cost of all that the agent made and destroyed.
  std::vector<Suggestion> suggestions;  ///< Only if it was not won.

  void fields(auto&& visit) {
    visit("key", key);
    visit("won", won);
    visit("merit", merit);
    visit("suggestions", suggestions);
  }
};

/// Plays and diagnoses games, each only once: a file keeps a line for each, under a hash of all
/// that decides it. Work that only asks this for its games is resumed by doing it again.
class Trials {
 public:
  Trials(Arena& arena, const diagnosis::Catalog& catalog, const support::Path& file, int jobs);

  std::vector<Trial> play(const casebase::Snapshot& cases, const std::vector<Fixture>& games);

 private:
  [[nodiscard]] Trial play(Fixture game) const;

  Arena& arena_;
  const diagnosis::Catalog& catalog_;
  int jobs_;
  std::string setting_;
  std::map<std::string, Trial> known_;
  support::Path path_;
};

}  // namespace jalad::arena

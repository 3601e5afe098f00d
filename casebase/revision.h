#pragma once

// Takes back what one demonstration taught, or puts another lesson in its place.
//
// A behavior is the demonstration's *own* if it was learned from it and still has the name that it
// got then. It goes with the lesson, unless another game showed it too; that game then inherits it.
// Any other behavior that names the demonstration loses only that name and the game's episode.

#include <string>
#include <vector>

#include "casebase/store.h"

namespace jalad::casebase {

/// What changed, by the names of behaviors and goals.
struct Revision {
  /// A behavior that is no longer the demonstration's, but stays for another game or an author.
  struct Survivor {
    std::string behavior;
    std::string now;  ///< Its name afterwards.

    void fields(auto&& visit) {
      visit("behavior", behavior);
      visit("now", now);
    }
  };
  /// What an author had changed in a behavior that is removed or rewritten.
  struct LostEdit {
    std::string behavior;
    std::string text;  ///< As edited.
    std::string diff;  ///< From the text that was learned.

    void fields(auto&& visit) {
      visit("behavior", behavior);
      visit("text", text);
      visit("diff", diff);
    }
  };

  std::string demonstration;
  std::vector<std::string> unchanged;  ///< These keep their edits and experience.
  std::vector<std::string> added;
  std::vector<std::string> rewritten;
  std::vector<std::string> removed;
  std::vector<Survivor> survivors;
  std::vector<std::string> redefined_goals;
  std::vector<std::string> removed_goals;
  std::vector<LostEdit> lost_edits;
  int lost_episodes = 0;  ///< Those that the rewritten and removed behaviors had from playing.
  /// Survivors whose episodes do not say where they came from, so that the game's is among them
  /// still.
  std::vector<std::string> episodes_left;
};

/// Throws InputError, with a suggestion, for an unknown name. `vocabulary` is as for snapshot().
Revision forget(Store& store, const std::string& demonstration,
                const behaviors::Vocabulary& vocabulary);

/// Puts `lesson` in place of what the demonstration of `record`'s name taught. The lesson may
/// define one of that game's goals in another way, if the behaviors that use it are all of that
/// game or of those in `corrected_alike`. Otherwise it throws InputError, and changes nothing.
Revision replace_lesson(Store& store, const DemonstrationRecord& record,
                        const behaviors::Library& lesson, const behaviors::Vocabulary& vocabulary,
                        const ExperienceConfig& config,
                        const std::vector<std::string>& corrected_alike = {});

/// Whether a behavior has the name that learning gives it, or inheriting.
bool named_after(const behaviors::Behavior& behavior, const std::string& demonstration);

}  // namespace jalad::casebase

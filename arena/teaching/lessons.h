#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "arena/teaching/plan_trials.h"
#include "casebase/features.h"
#include "casebase/revision.h"
#include "casebase/store.h"
#include "learning/learn.h"
#include "stratagus_bridge/session.h"

namespace jalad::arena {

using support::get;

/// A trace, or a native replay, which is imported. If it has none of its player's orders, they are
/// inferred. The goals that it defines are added to the vocabulary.
traces::Trace read_demonstration(const support::Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation = {},
                                 std::optional<int> slot = {});
/// The same, and it adds what is amiss to `warnings`: other rules, or an import that is not exact.
traces::Trace read_demonstration(const support::Path& file, behaviors::Vocabulary& vocabulary,
                                 const stratagus_bridge::Installation& installation,
                                 std::optional<int> slot, std::vector<std::string>& warnings);

struct Learned {
  support::Path file;
  bool duplicate = false;            ///< The case base already had it, so there is no lesson.
  std::optional<std::string> error;  ///< Why there is none.
  learning::Lesson lesson;
  int merged = 0;  ///< Of its behaviors, those that only added an episode to one like them.
  std::string demonstration;  ///< Its name in the case base.
  std::optional<traces::Ending> ending;
  std::optional<casebase::Revision> replaced;  ///< If the game had taught something else before.
  /// Another of the files is the same game with other labels, and only that one has a lesson.
  std::optional<support::Path> superseded_by;
  std::optional<PlanRecord> plan;  ///< From judge_lessons().
  /// The behaviors for answers that this game confirms: the enemy gave no cause, and none was made.
  std::vector<std::string> confirms;
  std::optional<bool> exact;  ///< As the trace's header has it.
  std::vector<std::string> warnings;

  static constexpr std::tuple released{&Learned::file, &Learned::duplicate, &Learned::error,
                                       &Learned::lesson, &Learned::merged};
};

struct LearnOptions {
  stratagus_bridge::Installation installation;  ///< For replays.
  std::optional<int> slot;                      ///< Likewise.
  casebase::ExperienceConfig experience;
  std::function<void(const support::Path& file, int done, int total)> on_file;
  casebase::LearningConfig learning;

  static constexpr std::tuple released{&LearnOptions::installation, &LearnOptions::slot,
                                       &LearnOptions::experience, &LearnOptions::on_file};
};

/// Adds the cases of traces, replays and folders of them to a case base, which is made if it does
/// not exist. A bad file in a folder is reported and passed over. If a file that is named is bad,
/// or all are, it throws and adds nothing. A game that was learned before with other labels or
/// goals replaces what it taught then.
std::vector<Learned> learn_into(const support::Path& case_base,
                                const std::vector<support::Path>& paths, const game::Rules& rules,
                                const casebase::Features& features,
                                const LearnOptions& options = {});

/// The cases in a case base; for an empty path, the bundled ones.
casebase::Snapshot load_cases(const support::Path& case_base, const game::Rules& rules,
                              const casebase::Features& features);

/// Those of the bundled cases that were demonstrated, and not trained.
casebase::Snapshot demonstrated_cases(const game::Rules& rules, const casebase::Features& features);

/// The trained cases. They suit the bundled rules and features, and come only with those.
constexpr auto trained_cases_file = "data/trained.jalad";
/// Learning the bundled demonstrations takes longer than a game, so their cases come ready in this
/// file. Its first line has a hash of what they were learned from, and it serves only for that.
constexpr auto bundled_cases_file = "data/cases.jalad";
/// What that file is to hold, learned anew, with the trained cases and `trials` of the plans.
std::string learn_bundled_cases(const game::Rules& rules, const casebase::Features& features,
                                bool trials = true);

/// Tries the plans that lessons have just added to a case base or changed there, and any of theirs
/// that has no trials yet. If the configuration has trials off, it only judges them. Each lesson
/// gets its plan's record.
void judge_lessons(std::vector<Learned>& lessons, const support::Path& case_base,
                   const game::Rules& rules, const TrialOptions& options);

}  // namespace jalad::arena

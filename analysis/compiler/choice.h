#pragma once

// Retrieval without a state: a script has to make its choices before any game.

#include <string>
#include <vector>

#include "casebase/snapshot.h"

namespace jalad::compiler {

/// A plan, for the games that begin with at least so much gold.
struct ChosenPlan {
  const behaviors::Behavior* behavior = nullptr;
  int least_gold = 0;
  /// If it is only for maps with no way over land: the role that takes it across.
  std::string across = {};
};

/// The plan of this name. Without one, the sound plan with the best evidence, and a second if the
/// evidence favors another for rich starts than for poor ones. If those only walk, the last is the
/// best that flies, or else sails. Throws InputError.
std::vector<ChosenPlan> choose_plans(const casebase::Snapshot& cases, const std::string& name);

/// The behaviors for a goal, bound and scaled to it, the best first. Those of the plan's own
/// demonstration go before others, and one that the rules give comes last. `busy` names those that
/// are serving a goal above it.
std::vector<behaviors::Behavior> behaviors_for(const casebase::Snapshot& cases,
                                               const behaviors::Call& goal,
                                               const std::string& demonstration,
                                               const std::vector<std::string>& busy);

}  // namespace jalad::compiler

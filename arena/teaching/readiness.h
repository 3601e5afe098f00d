#pragma once

#include <string>
#include <vector>

#include "casebase/snapshot.h"

namespace jalad::arena {

/// What a case base can and cannot do.
struct Readiness {
  std::vector<behaviors::Call> missing;  ///< Goals that are needed and have no behavior.
  std::vector<behaviors::Call> derived;  ///< Those for which the rules supply one.
  /// Why no behavior for win, with those for its subgoals, can play a whole game. Empty if one can.
  std::vector<std::string> shortcomings;
};

/// A whole game takes a behavior for win that leads to training soldiers and to attacking the
/// enemy's buildings, and to no missing goal.
Readiness check_readiness(const casebase::Snapshot& cases);

/// The behaviors of `stock` for the gaps of `cases`, with those for their own subgoals. It leaves
/// out any whose name is taken.
behaviors::Library offers(const casebase::Snapshot& cases, const casebase::Snapshot& stock);

}  // namespace jalad::arena

#pragma once

#include <string>
#include <vector>

#include "behaviors/behavior.h"

namespace jalad::casebase {

/// What a behavior's episodes of one situation say together.
struct Testimony {
  const behaviors::Episode* episode = nullptr;  ///< The latest of them.
  double outcome = 0;                           ///< Their mean.
  double weight = 1;                            ///< At most 1, however many there are.
  double games = 1;                             ///< The sum of their weights.
  bool shown = false;                           ///< They are of demonstrations.
};

/// One for each episode, as Darmok counts them.
std::vector<Testimony> plain_evidence(const behaviors::Behavior& behavior);

/// As that, but so that neither repeats nor weak opponents inflate it.
///
/// - Episodes with the same goal, situation and engine count once.
/// - A good outcome weighs as much as the opposition was strong. A bad one weighs in full.
/// - An episode of another engine than `engine` weighs half.
/// - A plan's demonstration weighs little once the plan has been tried.
std::vector<Testimony> weighed_evidence(const behaviors::Behavior& behavior,
                                        const std::string& engine);

}  // namespace jalad::casebase

#pragma once

#include "learning/posts.h"

namespace jalad::learning {

/// The rounds of scouts, and the walks of builders, among the outings without a strike. Under fog,
/// all the rounds into unexplored ground before the enemy was found are one search for it.
std::vector<Finding> find_walks(const std::vector<Outing>& outings, const std::vector<Deed>& deeds,
                                const Demonstration& demonstration);

}  // namespace jalad::learning

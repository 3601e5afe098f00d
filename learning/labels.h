#pragma once

#include <vector>

#include "learning/deeds.h"
#include "learning/overruling.h"

namespace jalad::learning {

/// Takes off the labels that cannot be right, because the goal already held or the order does
/// nothing for it. Such an order takes the labels of the nearest one like it. Returns how many
/// orders were changed, and adds each label that was taken off to `overruled`, if that is given.
int mend_labels(std::vector<Deed>& deeds, const Demonstration& demonstration,
                std::vector<Overruling>* overruled = nullptr);

}  // namespace jalad::learning

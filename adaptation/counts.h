#pragma once

#include "adaptation/adapter.h"

namespace jalad::adaptation {

/// Makes a behavior that was shown for one number serve another: the counts of the steps that
/// advance the goal change in proportion, rounded up.
void scale_counts(behaviors::Behavior& behavior, const behaviors::Call& goal,
                  const behaviors::Vocabulary& vocabulary, Changes& changes);

}  // namespace jalad::adaptation

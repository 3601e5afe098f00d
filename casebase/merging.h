#pragma once

#include "casebase/episode.h"
#include "casebase/snapshot.h"

namespace jalad::casebase {

/// Adds the lesson of one demonstration to `known`. A behavior that is nearly one of those only
/// gives it its episodes and its demonstration's name. Nearly means the same but for small
/// differences in sites and cues, with subgoals that are served in nearly the same way too. Gives
/// the goals, and the behaviors that are new or changed.
behaviors::Library merge(const behaviors::Library& lesson, Snapshot& known,
                         const ExperienceConfig& config);

/// Whether two behaviors are the same but for small differences in sites and cues.
bool nearly_same(const behaviors::Behavior& a, const behaviors::Behavior& b);

}  // namespace jalad::casebase

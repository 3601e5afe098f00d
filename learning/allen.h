#pragma once

#include <array>

#include "game/basics.h"

namespace jalad::learning {

/// A stretch of time. It must end after it starts.
struct Interval {
  game::Cycle start{};
  game::Cycle end{};
};

/// Allen's thirteen relations between two intervals.
enum class Allen {
  before,
  meets,
  overlaps,
  starts,
  during,
  finishes,
  equals,
  finished_by,
  contains,
  started_by,
  overlapped_by,
  met_by,
  after,
};

/// How `a` stands to `b`.
Allen relate(Interval a, Interval b);

/// What the learner makes of a relation.
constexpr bool precedes(Allen relation) {
  return relation == Allen::before || relation == Allen::meets;
}
constexpr bool lies_within(Allen relation) {
  return relation >= Allen::starts && relation <= Allen::equals;
}

}  // namespace jalad::learning

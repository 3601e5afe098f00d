#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "behaviors/vocabulary.h"
#include "game/job.h"
#include "game/view.h"
#include "planexec/lookahead/problem.h"

namespace jalad::lookahead {

/// What the planner knows besides the state.
struct Circumstances {
  const game::View& view;
  const behaviors::Vocabulary& vocabulary;
  std::vector<game::Job> jobs;  ///< The work in flight.
  /// The feasible cases for a goal, with their counts fitted to it, the best first.
  std::function<std::vector<behaviors::Behavior>(const behaviors::Call& goal)> cases;
  /// Whether the rest of the plan says how many of a role there are to be.
  std::function<bool(const std::string& role)> decided;
};

/// The problem of reaching a goal from here. There is one only for a goal that asks for nothing but
/// so many of named types, and that takes more than one order.
std::optional<Problem> pose(const behaviors::Call& goal, const Circumstances& circumstances);

/// The time that one worker needs to bring in 100 of a resource, on a walk of the usual length.
std::optional<int> gathering_time(const game::View& view, game::Resource resource);

}  // namespace jalad::lookahead

#pragma once

#include <array>

namespace jalad::game {

/// What went wrong with an order, a goal or a behavior. Programs go by this, and the sentence
/// beside it is for people. Traces and patterns hold the names, which docs/diagnosis.md explains.
enum class FailureKind {
  other,
  // Of a behavior.
  precondition,
  alive_condition,
  constraint,
  goal_unmet,
  inadequate_steps,
  stray_step,
  // Of a goal or a block.
  no_behavior,
  circular_goal,
  idle_repeat,
  game_over,
  // Of an order.
  impossible,
  no_resource,
  no_food,
  no_producer,
  no_workers,
  no_soldiers,
  no_site,
  no_way,
  site_blocked,
  unit_lost,
  order_dropped,
  squad_destroyed,
  stalled,
  // Passed on from below.
  step_failed,
  need_failed,
  // Of an order that goes on all the same.
  site_astray,
};

constexpr auto names(FailureKind /*tag*/) {
  return std::array{"other",         "precondition",     "alive_condition", "constraint",
                    "goal_unmet",    "inadequate_steps", "stray_step",      "no_behavior",
                    "circular_goal", "idle_repeat",      "game_over",       "impossible",
                    "no_resource",   "no_food",          "no_producer",     "no_workers",
                    "no_soldiers",   "no_site",          "no_way",          "site_blocked",
                    "unit_lost",     "order_dropped",    "squad_destroyed", "stalled",
                    "step_failed",   "need_failed",      "site_astray"};
}

}  // namespace jalad::game

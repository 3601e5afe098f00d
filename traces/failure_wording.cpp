// Frozen: these are the sentences in release 1's traces, however today's are worded.

#include "traces/event.h"

namespace jalad::traces {
namespace {

/// How each reason begins.
constexpr std::pair<std::string_view, FailureKind> release_1_reasons[] = {
    {"a step failed", FailureKind::step_failed},
    {"it needs ", FailureKind::need_failed},
    {"a precondition never held", FailureKind::precondition},
    {"an alive condition failed", FailureKind::alive_condition},
    {"it ended with its goal unmet", FailureKind::goal_unmet},
    {"no behavior is left for it", FailureKind::no_behavior},
    {"it is needed for itself", FailureKind::circular_goal},
    {"its steps did nothing", FailureKind::idle_repeat},
    {"the game was lost", FailureKind::game_over},
    {"the game ran out of time", FailureKind::game_over},
    {"no order makes that", FailureKind::impossible},
    {"it cannot be made in this game", FailureKind::impossible},
    {"the planner cannot command tankers", FailureKind::impossible},
    {"no gold comes in", FailureKind::no_resource},
    {"no wood comes in", FailureKind::no_resource},
    {"no oil comes in", FailureKind::no_resource},
    {"there is none within reach", FailureKind::no_resource},
    {"there is no food", FailureKind::no_food},
    {"no producer comes free", FailureKind::no_producer},
    {"no more workers come", FailureKind::no_workers},
    {"no soldiers come", FailureKind::no_soldiers},
    {"there is no site for it", FailureKind::no_site},
    {"no way can be cut", FailureKind::no_way},
    {"the site was blocked", FailureKind::site_blocked},
    {"the builder died", FailureKind::unit_lost},
    {"the building was destroyed", FailureKind::unit_lost},
    {"the producer was destroyed", FailureKind::unit_lost},
    {"the producer did not carry out the order", FailureKind::order_dropped},
    {"the squad was destroyed", FailureKind::squad_destroyed},
    {"the squad makes no headway", FailureKind::stalled},
    {"the group is stuck", FailureKind::stalled},
    {"no tree is being cut", FailureKind::stalled},
    {"the work came to a halt", FailureKind::stalled},
};

}  // namespace

StatusChanged with_kind(StatusChanged change) {
  if (change.failure || !change.reason || change.status == Status::cancelled) return change;
  const auto& reason = *change.reason;
  change.failure = FailureKind::other;
  for (const auto& [beginning, kind] : release_1_reasons) {
    if (reason.starts_with(beginning)) change.failure = kind;
  }
  if (const auto colon = reason.find(": ");
      colon != std::string::npos && (change.failure == FailureKind::precondition ||
                                     change.failure == FailureKind::alive_condition))
    change.condition = reason.substr(colon + 2);
  return change;
}

}  // namespace jalad::traces

#include "planexec/orders/hauling.h"

#include "behaviors/print.h"
#include "game/oil.h"
#include "planexec/expansion.h"
#include "planexec/orders/gathering.h"

namespace jalad::planexec {

void update_hauling(Turn& turn, Node& node) {
  const auto& view = turn.view;
  if (!view.oil_within_reach())
    return fail(turn, node, {FailureKind::no_resource, "there is none within reach"});
  std::vector<behaviors::Call> needs;
  const auto lacks = [&](int count, const char* role) {
    if (view.count(view.require(role)) < count) needs.push_back(behaviors::have_goal(count, role));
  };
  // The patch is chosen by where the shipyard is.
  const bool begun =
      game::any_of(view.depots(), [&](const game::Unit& depot) { return view.type(depot).shore; });
  lacks(1, "shipyard");
  const int stranded = game::stranded_tankers(view);
  lacks(*node.wanted + stranded, "tanker");
  if (begun && view.count(view.require("tanker")) > stranded) lacks(1, "platform");
  if (const auto failed = pursue(turn, node, needs))
    return fail(turn, node, {FailureKind::need_failed, "it needs " + to_text(*failed)});
  send_tankers(turn, node);
  if (node.watch.stalled(needs.empty() ? 0 : -turn.now().count(), turn.now(),
                         turn.config().patience))
    fail(turn, node, {FailureKind::no_workers, "no more tankers get to a platform"});
}

void send_tankers(Turn& turn, Node& node) {
  for (const auto* unit : turn.view.own()) {
    if (!unit->idle() || !turn.view.type(*unit).is_tanker() || !rested(turn, *unit) ||
        !turn.available(*unit))
      continue;
    if (auto order = game::haul_order(turn.view, *unit)) send_worker(turn, node, std::move(*order));
  }
}

}  // namespace jalad::planexec

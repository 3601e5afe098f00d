#include "planexec/tactics/blending.h"

#include <algorithm>

namespace jalad::tactics {
namespace {

bool is_under_way(const Intent& intent, const game::Order* last, const game::Unit& unit) {
  if (unit.idle())
    return intent.urgency == Intent::Urgency::position && intent.tile &&
           steps(unit.tile, *intent.tile) <= intent.slack;
  return last != nullptr && last->kind == intent.kind && last->target == intent.target &&
         (!intent.tile || (last->tile && steps(*last->tile, *intent.tile) <= intent.slack));
}

}  // namespace

std::vector<game::Order> Blender::blend(std::vector<Intent> intents, const game::View& view) {
  std::stable_sort(intents.begin(), intents.end(), [](const Intent& a, const Intent& b) {
    return std::pair(a.unit, b.urgency) < std::pair(b.unit, a.urgency);
  });
  std::vector<game::Order> orders;
  std::optional<game::UnitId> previous;
  for (const auto& intent : intents) {
    if (std::exchange(previous, intent.unit) == intent.unit ||
        is_under_way(intent, last(intent.unit), *view.find(intent.unit)))
      continue;
    const auto& order =
        standing[intent.unit] = {.kind = intent.kind, .tile = intent.tile, .target = intent.target};
    const auto same = std::find_if(orders.begin(), orders.end(), [&](const game::Order& other) {
      return other.kind == order.kind && other.tile == order.tile && other.target == order.target;
    });
    (same != orders.end() ? *same : orders.emplace_back(order)).actors.push_back(intent.unit);
  }
  if (!orders.empty())
    std::erase_if(standing, [&](const auto& entry) { return view.find(entry.first) == nullptr; });
  return orders;
}

}  // namespace jalad::tactics

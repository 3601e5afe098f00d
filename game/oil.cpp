#include "game/oil.h"

#include "game/crossing.h"
#include "game/waters.h"

namespace jalad::game {
namespace {

/// A patch within this many tiles of an enemy's guns seems so many steps farther for each.
constexpr int danger_distance = 10;
constexpr int danger_steps = 25;
/// Likewise for one whose platform would close a channel.
constexpr int damming_steps = 60;

Units wells(const View& view) {
  return only(view.all_buildings(), [&](const Unit& unit) {
    const auto& type = view.type(unit);
    return unit.amount > 0 &&
           (type.is_oil_patch() || (type.is_platform() && unit.owner == view.me().slot));
  });
}

Units oil_depots(const View& view) {
  return only(view.depots(),
              [&](const Unit& depot) { return contains(view.type(depot).stores, Resource::oil); });
}

/// The berths from which ships can leave these buildings.
std::vector<Box> slipways(const View& view, const Units& buildings) {
  std::vector<Box> found;
  for (const Unit* building : buildings) found.push_back(berths_around(view.box(*building)));
  return found;
}

}  // namespace

bool can_gather_oil(const View& view) {
  const auto all = wells(view);
  for (const char* role : {"tanker", "platform", "shipyard"}) {
    const auto type = view.resolve(role);
    if (all.empty() || !type || (contains(view.me().forbidden, *type) && view.count(*type) == 0))
      return false;
  }
  const auto& seas = view.terrain().waters().shallow;
  const auto ours = home_seas(view);
  return any_of(all, [&](const Unit& well) { return contains(ours, seas.at(well.tile)); });
}

int stranded_tankers(const View& view) {
  const auto depots = oil_depots(view);
  return count_if(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_tanker() && !depots.empty() &&
           !any_of(depots,
                   [&](const Unit& depot) { return can_sail_to(view, unit, view.box(depot)); });
  });
}

std::optional<Order> haul_order(const View& view, const Unit& tanker) {
  const auto depots = only(oil_depots(view), std::mem_fn(&Unit::complete));
  const auto platforms = only(wells(view), [&](const Unit& well) {
    return view.type(well).is_platform() && well.complete() &&
           can_sail_to(view, tanker, view.box(well));
  });
  if (depots.empty() || platforms.empty()) return std::nullopt;
  const Unit* nearest = least(platforms, [&](const Unit& platform) {
    const auto apart = [&](const Unit& depot) { return steps(depot.tile, platform.tile); };
    return apart(*least(depots, apart));
  });
  return Order{.kind = OrderKind::harvest, .actors = {tanker.id}, .target = nearest->id};
}

std::optional<Tile> best_patch(const View& view, const std::vector<Box>& taken) {
  const auto depots = oil_depots(view);
  auto tankers = only(view.own(), [&](const Unit& unit) { return view.type(unit).is_tanker(); });
  if (tankers.empty()) return std::nullopt;
  const auto free = navigable(view, view.type(*tankers[0]));
  Distances by_sea(free, slipways(view, depots.empty() ? tankers : depots));
  const auto patches = only(wells(view), [&](const Unit& well) {
    return view.type(well).is_oil_patch() &&
           any_of(tankers,
                  [&](const Unit& tanker) { return can_sail_to(view, tanker, view.box(well)); }) &&
           std::ranges::none_of(taken, [&](Box box) { return in_reach(box, view.box(well), 0); });
  });
  const auto cost = [&](const Unit& patch) {
    return by_sea.nearest(view.box(patch)) +
           (keeps_water_whole(view.box(patch), view) ? 0 : damming_steps) +
           danger_steps * count_if(view.enemies(), [&](const Unit& enemy) {
             return view.type(enemy).can_hit(view.type(patch)) &&
                    steps(enemy.tile, patch.tile) <= danger_distance;
           });
  };
  const Unit* best = least(patches, cost);
  return best != nullptr && cost(*best) < unreachable ? std::optional(best->tile) : std::nullopt;
}

}  // namespace jalad::game

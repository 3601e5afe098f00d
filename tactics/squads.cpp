#include "tactics/squads.h"

#include "game/spatial.h"

namespace jalad::tactics {
namespace {

/// Units come back to this many steps from home, which keeps them out of the workers' way.
constexpr int home_distance = 9;

std::optional<game::Order> come_home(const game::View& view, const game::Units& units) {
  const auto far = game::only(units, [&](const game::Unit& unit) {
    return steps(unit.tile, view.home()) > 2 * home_distance;
  });
  if (far.empty()) return std::nullopt;
  const auto passable = game::passable_tiles(view);
  const auto way = game::descend(game::walk_distances(passable, {game::Box{view.home()}.grown(2)}),
                                 passable, {far[0]->tile});
  if (std::ssize(way) <= home_distance) return std::nullopt;
  return game::Order{.kind = game::OrderKind::move,
                     .actors = game::ids(far),
                     .tile = way[way.size() - home_distance]};
}

}  // namespace

std::vector<game::Command> Squads::act(const game::View& view,
                                       const std::vector<behaviors::Mission>& missions,
                                       const TacticsConfig& config) {
  std::vector<game::Command> commands;
  auto former = std::exchange(by_mission, {});
  for (const auto& mission : missions) {
    by_mission.insert(former.extract(mission.id));
    auto& squad = by_mission[mission.id];
    squad.mission = mission;
    for (auto& order : squad.act(view, config))
      commands.push_back({std::move(order), "squad", mission.node});
  }
  for (const auto& entry : former) {
    const auto& over = entry.second.mission;
    const auto released = game::only(view.own(), [&](const game::Unit& unit) {
      return game::contains(over.units, unit.id) &&
             std::none_of(missions.begin(), missions.end(), [&](const auto& mission) {
               return game::contains(mission.units, unit.id);
             });
    });
    if (auto order = come_home(view, released))
      commands.push_back({std::move(*order), "squad", over.node});
  }
  return commands;
}

}  // namespace jalad::tactics

#include "planexec/orders/searching.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "game/fog.h"
#include "planexec/groups.h"
#include "support/counted.h"

namespace jalad::planexec {
namespace {

using behaviors::Mission;
using game::Tile;
using game::Unit;

constexpr int most_parties = 8;
constexpr int smallest_party = 2;
/// A place this near to where another party is going seems so many steps farther for each tile.
constexpr int party_spacing = 20;
constexpr int crowding_steps = 3;
/// A party looks at least so far ahead, since it sees the ground between on its way.
constexpr int stride = 9;
/// Units that are missing are sought on ground that has not been seen for this long.
constexpr game::Cycle cold_trail{3600};

void split(Turn& turn, Node& node) {
  const Mission model = node.squads[0];
  std::vector<Mission> parties;
  for (const auto& squad : node.squads) {
    const int size = static_cast<int>(squad.units.size());
    const int count =
        std::clamp(size * most_parties / static_cast<int>(members_of(turn, node).size()), 1,
                   std::max(1, size / smallest_party));
    for (int i = 0; i < count; ++i) {
      auto& party = parties.emplace_back(model);
      party.id = ++turn.plan.last_mission;
      party.units.assign(squad.units.begin() + size * i / count,
                         squad.units.begin() + size * (i + 1) / count);
      party.course.route.clear();
    }
  }
  node.squads = std::move(parties);
  turn.events.emplace_back(traces::Adaptation{
      node.id, {"searches for the enemy in " + support::counted(node.squads.size(), "squad")}});
}

std::optional<Tile> next_place(const game::View& view, const Node& node, const Unit& leader,
                               game::Cycle since) {
  const auto& terrain = view.terrain();
  const auto& type = view.type(leader);
  const auto& seas = terrain.waters().deep;
  const auto can_go = [&](Tile tile) {
    if (type.is_ship()) return seas.at(tile) != 0 && seas.at(tile) == seas.at(leader.tile);
    return type.walks()
               ? terrain.region(tile) != 0 && terrain.region(tile) == terrain.region(leader.tile)
               : walkable(terrain[tile]) || wet(terrain[tile]);
  };
  std::optional<std::pair<int, Tile>> best;
  view.fog()->looks.for_each([&](Tile tile) {
    int cost = std::abs(steps(tile, leader.tile) - stride);
    if ((best && cost >= best->first) || view.fog()->looks.seen_since(tile, since) || !can_go(tile))
      return;
    for (const auto& other : node.squads) {
      if (!other.course.route.empty())
        cost += crowding_steps * std::max(0, party_spacing - steps(tile, other.course.route[0]));
    }
    if (!best || cost < best->first) best = {cost, tile};
  });
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

bool must_search(const Turn& turn, const Node& node, const game::Units& targets) {
  const auto& view = turn.view;
  if (view.fog() == nullptr || node.action().place) return false;
  if (targets.empty())
    return behaviors::UnitClass(view.rules(), behaviors::word(node.action().subject))
               .count_enemies(view) > 0;
  return view.fog()->search_since && targets.size() == 1 &&
         targets[0]->known == game::Known::presumed;
}

void search_the_land(Turn& turn, Node& node, const game::Units& targets) {
  const auto& view = turn.view;
  auto& searching = turn.plan.campaign.searching;
  if (!must_search(turn, node, targets)) {
    for (auto& squad : node.squads) {
      if (searching.erase(squad.id) > 0) squad.course.route.clear();
    }
    return;
  }
  if (!searching.contains(node.squads[0].id)) split(turn, node);
  const auto since = view.fog()->search_since.value_or(turn.now() - cold_trail);
  for (auto& squad : node.squads) {
    auto& route = squad.course.route;
    if (!searching.insert(squad.id).second && !route.empty() && !view.fog()->in_sight.has(route[0]))
      continue;
    if (!route.empty()) turn.plan.progress.latest = turn.now();
    route.clear();
    turn.plan.legs.erase(squad.id);
    if (const auto place = next_place(view, node, *view.find(squad.units[0]), since))
      route = {*place};
  }
}

}  // namespace jalad::planexec

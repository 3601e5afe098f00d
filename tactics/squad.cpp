#include "tactics/squad.h"

#include "behaviors/unit_class.h"
#include "game/spatial.h"

namespace jalad::tactics {
namespace {

using game::Tile;
using game::Unit;
using game::Units;
using game::View;

// How much less urgent a target is than one that fights back, in steps.
constexpr int worker_delay = 4;
constexpr int building_delay = 10;
/// An order stands until its destination has moved this far.
constexpr int drift = 3;
/// An idle unit this near to the target is told to attack it, rather than to go there.
constexpr int close_range = 6;

/// In a fight the best target is within this many steps, which spares a search of the whole map.
constexpr int nearby = 20;
/// Two groups of the fastest units take this long to come one step nearer to each other. Until its
/// target could be nearby, a squad need not look again.
constexpr game::Cycle closing_time{5};

int delay(const game::Type& type) {
  return type.is_worker() ? worker_delay : type.weapon ? 0 : building_delay;
}

/// The member nearest to the middle of them all.
const Unit& middle(const Units& members) {
  Tile sum;
  for (const Unit* member : members) sum = sum + member->tile;
  const int count = static_cast<int>(members.size());
  return *game::least(members, [&](const Unit& member) {
    return steps(member.tile, {sum.x / count, sum.y / count});
  });
}

int reach_against(const View& view, const Unit& member, const Unit& target) {
  const auto& type = view.type(member);
  if (!type.can_hit(view.type(target))) return 0;
  return type.domain == game::Domain::air ? game::largest_map_side : type.weapon->range;
}

/// Steps to a tile from which `box` is within `range`.
int steps_to_shoot(const game::Grid<int>& distances, const game::Passable& passable, game::Box box,
                   int range) {
  if (range >= game::largest_map_side) return game::largest_map_side;
  int fewest = game::unreachable;
  box.grown(range).for_each([&](Tile tile) {
    if (passable.at(tile, 0) != 0 && distances[tile] < fewest && distance(box, {tile}) <= range)
      fewest = distances[tile];
  });
  return fewest;
}

void choose_target(Squad& squad, const Units& members, const View& view,
                   const TacticsConfig& config) {
  const auto longest_reach = [&](const Unit& target) {
    return reach_against(
        view,
        *game::least(members,
                     [&](const Unit& member) { return -reach_against(view, member, target); }),
        target);
  };
  const auto targets =
      game::only(behaviors::UnitClass(view.rules(), squad.mission.targets).enemies(view),
                 [&](const Unit& target) { return longest_reach(target) > 0; });
  const auto passable = game::passable_tiles(view);
  const std::vector<game::Box> start{{middle(members).tile}};
  auto distances = game::walk_distances(passable, start, nearby);
  const auto walk = [&](const Unit& target) {
    return nearest_in(distances, view.box(target)) + delay(view.type(target));
  };
  const auto shoot = [&](const Unit& target) {
    return steps_to_shoot(distances, passable, view.box(target), longest_reach(target)) +
           delay(view.type(target));
  };
  const Unit* best = game::least(targets, walk);
  if (best != nullptr && walk(*best) > nearby) {
    distances = game::walk_distances(passable, start);
    best = game::least(targets, walk);
  }
  squad.walkable = best != nullptr && walk(*best) < game::unreachable;
  if (!squad.walkable) best = game::least(targets, shoot);
  if (best != nullptr && !squad.walkable && shoot(*best) >= game::unreachable) best = nullptr;

  if (config.gather && squad.walkable && squad.sent_to.empty() && members.size() > 1 &&
      squad.mission.targets != "threat") {
    const auto way = game::descend(distances, passable, view.box(*best));
    if (std::ssize(way) > config.staging_distance) squad.staging = way[config.staging_distance];
  }
  squad.target = best != nullptr ? std::optional(best->id) : std::nullopt;
  squad.planned = view.now();
  if (squad.walkable) *squad.planned += std::max(0, walk(*best) - nearby) * closing_time;
}

/// Whether an enemy soldier is so near that the engine's own targeting is at work.
bool in_combat(const View& view, const Unit& member) {
  const auto& type = view.type(member);
  return game::count_if(view.enemies(), [&](const Unit& enemy) {
           return steps(enemy.tile, member.tile) <= type.weapon->range + 1 &&
                  view.type(enemy).is_soldier() && type.can_hit(view.type(enemy));
         }) > 0;
}

bool has_gathered(Squad& squad, const Units& members, const View& view,
                  const TacticsConfig& config) {
  const int there = game::count_if(members, [&](const Unit& member) {
    return steps(member.tile, *squad.staging) <= config.gathered_radius;
  });
  if (there > 0 && !squad.first_arrival) squad.first_arrival = view.now();
  return 100 * there >= config.gathered_percent * std::ssize(members) ||
         (squad.first_arrival && view.now() - *squad.first_arrival > config.gather_patience) ||
         game::count_if(members, [&](const Unit& member) {
           return member.idle() && squad.sent_to.contains(member.id);
         }) == std::ssize(members);
}

}  // namespace

std::vector<game::Order> Squad::act(const View& view, const TacticsConfig& config) {
  Units members;
  for (const auto id : mission.units) {
    if (const Unit* unit = view.find(id); unit != nullptr && view.type(*unit).weapon)
      members.push_back(unit);
  }
  if (members.empty()) return {};
  const bool due = !planned || view.now() - *planned >= config.retarget_period;
  if (!due && (!target || view.find(*target) != nullptr)) return {};
  choose_target(*this, members, view, config);
  if (!target) return {};
  if (staging && has_gathered(*this, members, view, config)) staging.reset();

  const Unit& victim = *view.find(*target);
  const Tile goal = staging.value_or(victim.tile);
  game::Order advance{.kind = game::OrderKind::attack, .tile = goal};
  game::Order strike{.kind = game::OrderKind::attack, .target = victim.id};
  for (const Unit* member : members) {
    const auto last = sent_to.find(member->id);
    const bool on_its_way = last != sent_to.end() && steps(last->second, goal) <= drift;
    const int reach = reach_against(view, *member, victim);
    if (on_its_way &&
        (!member->idle() || (staging && steps(member->tile, goal) <= config.gathered_radius)))
      continue;
    if ((!member->idle() && in_combat(view, *member)) || (!walkable && reach <= 1)) continue;
    const bool close = !staging && member->idle() && reach > 0 &&
                       distance(view.box(*member), view.box(victim)) <= close_range;
    (close || !walkable ? strike : advance).actors.push_back(member->id);
    sent_to[member->id] = goal;
  }
  std::vector<game::Order> orders{std::move(advance), std::move(strike)};
  std::erase_if(orders, [](const game::Order& order) { return order.actors.empty(); });
  return orders;
}

}  // namespace jalad::tactics

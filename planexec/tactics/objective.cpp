#include "planexec/tactics/objective.h"

#include <functional>

#include "behaviors/unit_class.h"

namespace jalad::tactics {
namespace {

using game::Tile;
using game::Unit;
using game::Units;
using game::View;

/// A preferred target seems this many steps nearer, and the one that is being hunted the second.
constexpr int preference = 40;
constexpr int persistence = 3;
/// An enemy other than the one that it is sent against seems this many steps farther.
constexpr int other_enemy = 200;
/// A hunter this near to its target is told to attack it, whatever it is doing.
constexpr int hunting_range = 16;
/// An order stands until its destination has moved this far.
constexpr int drift = 3;
/// An idle unit this near to the target is told to attack it, rather than to go there.
constexpr int close_range = 6;

/// In a fight the best target is within this many steps, and mostly within the fewer.
constexpr int nearby = 20;
constexpr int first_search = 6;

int delay(const game::Type& type, const TacticsConfig& config) {
  if (config.avoid_threat && type.weapon && type.is_building()) return config.tower_delay;
  return type.is_worker() ? config.worker_delay : type.weapon ? 0 : config.building_delay;
}

/// A worker in a mine or hall cannot be hit.
bool sheltered(const View& view, const Unit& enemy) {
  return view.type(enemy).is_worker() &&
         game::any_of(view.all_buildings(), [&](const Unit& building) {
           return view.box(building).contains(enemy.tile);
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
  int fewest = game::unreachable;
  box.grown(range).for_each([&](Tile tile) {
    if (passable.at(tile, 0) != 0 && distances[tile] < fewest && distance(box, {tile}) <= range)
      fewest = distances[tile];
  });
  return fewest;
}

/// Whether an enemy soldier is so near that the engine's own targeting is at work.
bool in_combat(const View& view, const Unit& member) {
  const auto& type = view.type(member);
  return game::any_of(view.enemies(), [&](const Unit& enemy) {
    return steps(enemy.tile, member.tile) <= type.weapon->range + 1 &&
           view.type(enemy).is_soldier() && type.can_hit(view.type(enemy));
  });
}

/// The last place on a route that is well short of both its end and any tower.
std::optional<Tile> staging_on(const Route& route, Field& field, const TacticsConfig& config) {
  auto index = std::ssize(route) - 1 - config.staging_distance;
  for (long i = 0; i < index + config.gathered_radius && i < std::ssize(route); ++i) {
    game::Box{route[i]}.grown(2).for_each([&](Tile tile) {
      if (field.threat().at(tile, 0) > 0) index = std::min(index, i - config.gathered_radius);
    });
  }
  return index >= 0 ? std::optional(route[index]) : std::nullopt;
}

}  // namespace

bool Objective::stale(const View& view, const TacticsConfig& config) const {
  return !planned || view.now() - *planned >= config.retarget_period ||
         (target && view.find(*target) == nullptr);
}

void Objective::choose(const std::string& targets, const Units& members, bool gathering,
                       Field& field, const TacticsConfig& config, const behaviors::Course& course) {
  const auto& view = field.view;
  Units kinds;  // One member of each type.
  for (const Unit* member : members) {
    if (game::count_if(kinds, [&](const Unit& one) { return one.type == member->type; }) == 0)
      kinds.push_back(member);
  }
  const auto longest_reach = [&](const Unit& enemy) {
    int longest = 0;
    for (const Unit* member : kinds)
      longest = std::max(longest, reach_against(view, *member, enemy));
    return longest;
  };
  auto enemies =
      game::only(behaviors::UnitClass(view.rules(), targets).enemies(view), [&](const Unit& enemy) {
        return longest_reach(enemy) > 0 && course.covers(enemy.tile) && !view.hidden(enemy);
      });
  if (const auto exposed =
          hunting ? game::only(enemies, [&](const Unit& enemy) { return !sheltered(view, enemy); })
                  : Units();
      !exposed.empty())
    enemies = exposed;
  const behaviors::UnitClass preferred(view.rules(),
                                       course.prefers.empty() ? "all" : course.prefers);
  const auto lateness = [&](const Unit& enemy) {
    return delay(view.type(enemy), config) + (preferred.includes(enemy.type) ? 0 : preference) +
           (hunting && enemy.id != target ? persistence : 0) +
           (course.foe && enemy.owner != course.foe ? other_enemy : 0);
  };
  const auto& passable = field.passable();
  const Tile start = game::central(members).tile;
  auto walks = field.walks_from({start});
  const auto& distances = walks.up_to(0);
  const auto walk = [&](const Unit& enemy) {
    return nearest_in(distances, view.box(enemy)) + lateness(enemy);
  };
  const auto shoot = [&](const Unit& enemy) {
    const int reach = longest_reach(enemy);
    return (reach >= game::largest_map_side
                ? steps(start, enemy.tile)
                : steps_to_shoot(distances, passable, view.box(enemy), reach)) +
           lateness(enemy);
  };

  // The search goes only so far that no enemy beyond it could be a better target.
  const Unit* best = nullptr;
  for (int searched = first_search; !enemies.empty();) {
    walks.up_to(searched);
    best = game::least(enemies, walk);
    if (walk(*best) <= searched || searched >= game::unreachable) break;
    searched = std::min(walk(*best), searched + searched / 2);
  }
  walkable = best != nullptr && walk(*best) < game::unreachable;
  if (!walkable) best = game::least(enemies, shoot);
  if (best != nullptr && !walkable && shoot(*best) >= game::unreachable) best = nullptr;

  route.clear();
  if (walkable && config.avoid_threat) {
    // A way round a tower can lead farther.
    if (std::any_of(field.theirs().begin(), field.theirs().end(), std::mem_fn(&Fighter::fixed)))
      walks.up_to(walk(*best) > nearby ? game::unreachable : nearby);
    route = safest_route(field, distances, start, view.box(*best));
    if (gathering) staging = staging_on(route, field, config);
  } else if (walkable && (gathering || config.wary())) {
    const auto way = game::descend(distances, passable, view.box(*best));
    if (gathering && std::ssize(way) > config.staging_distance)
      staging = way[config.staging_distance];
    if (config.wary()) route.assign(way.rbegin(), way.rend());
  }
  target = best != nullptr ? std::optional(best->id) : std::nullopt;
  planned = view.now();
  // Until its target could be nearby, a squad need not look again.
  if (walkable && config.level_of_detail) {
    const int way = config.wary() ? nearest_in(distances, view.box(*best)) : walk(*best);
    *planned += std::max(0, way - nearby) * closing_time;
  }
}

bool Objective::has_gathered(const Units& members, const View& view, const TacticsConfig& config) {
  const int there = game::count_if(members, [&](const Unit& member) {
    return steps(member.tile, *staging) <= config.gathered_radius;
  });
  if (there > 0 && !first_arrival) first_arrival = view.now();
  return 100 * there >= config.gathered_percent * std::ssize(members) ||
         (first_arrival && view.now() - *first_arrival > config.gather_patience) ||
         game::count_if(members, [&](const Unit& member) {
           return member.idle() && sent_to.contains(member.id);
         }) == std::ssize(members);
}

void Objective::charge(const Units& members, const View& view, const TacticsConfig& config,
                       std::vector<Intent>& intents) {
  const Unit& victim = *view.find(*target);
  const Tile goal = staging.value_or(victim.tile);
  for (const Unit* member : members) {
    const auto last = sent_to.find(member->id);
    const bool on_its_way = last != sent_to.end() && steps(last->second, goal) <= drift;
    const int reach = reach_against(view, *member, victim);
    // Workers strike nobody unless they are told to.
    if ((hunting || view.type(*member).coward) && !staging && reach > 0 &&
        distance(view.box(*member), view.box(victim)) <= hunting_range) {
      intents.push_back(
          {member->id, Intent::Urgency::strike, game::OrderKind::attack, {}, victim.id});
      continue;
    }
    if (on_its_way &&
        (!member->idle() || (staging && steps(member->tile, goal) <= config.gathered_radius)))
      continue;
    if ((!member->idle() && in_combat(view, *member)) || (!walkable && reach <= 1) ||
        (reach == 0 && view.type(victim).domain != game::Domain::land && !view.type(victim).weapon))
      continue;
    const bool close = !staging && member->idle() && reach > 0 &&
                       distance(view.box(*member), view.box(victim)) <= close_range;
    Intent intent{member->id, Intent::Urgency::travel, game::OrderKind::attack};
    if (close || !walkable) {
      intent.target = victim.id;
    } else {
      intent.tile = goal;
    }
    intents.push_back(intent);
    sent_to[member->id] = goal;
  }
}

}  // namespace jalad::tactics

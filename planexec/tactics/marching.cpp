#include "planexec/tactics/marching.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "game/landmarks.h"

namespace jalad::tactics {
namespace {

using behaviors::Task;
using game::OrderKind;
using game::Tile;
using game::Unit;

/// A post's tiles are within this many steps of its middle.
constexpr int post_depth = 7;
/// What a tile of a post costs for each step behind its line, and before it. One aside costs 1.
constexpr double behind_cost = 3;
constexpr double ahead_cost = 8;

/// The tiles that a post can use. The way to the enemy stays free, since it may be a wall's gate.
std::vector<Tile> ground_of_post(Situation& now) {
  const Tile middle = *now.squad.course.destination;
  const auto& passable = now.field.passable();
  const auto lane = game::descend(
      now.field.walks_from(game::Box{now.view.home()}.grown(2)).up_to(game::unreachable), passable,
      game::Box{enemy_home(now.view)}.grown(2), now.view.home());
  auto walks = now.field.walks_from({middle});
  std::vector<Tile> tiles;
  game::Box{middle}.grown(post_depth).for_each([&](Tile tile) {
    if (passable.at(tile, 0) != 0 && walks.nearest({tile}, post_depth) <= post_depth &&
        !game::contains(lane, tile))
      tiles.push_back(tile);
  });
  return tiles;
}

void assign_spots(Situation& now) {
  auto& spots = now.squad.spots;
  std::erase_if(spots,
                [&](const auto& spot) { return !game::contains(now.squad.units, spot.first); });
  const auto newcomers =
      game::only(now.units, [&](const Unit& unit) { return !spots.contains(unit.id); });
  if (newcomers.empty()) return;
  const auto& course = now.squad.course;
  auto free = ground_of_post(now);
  for (const auto& spot : spots) std::erase(free, spot.second);
  const Tile heading = course.heading;
  const double length = std::max(1.0, std::sqrt(dot(heading, heading)));
  const auto shoots = [&](const Unit& unit) {
    const auto& weapon = now.view.type(unit).weapon;
    return weapon && weapon->range > 1;
  };
  const bool mixed = game::count_if(now.units, shoots) < std::ssize(now.units);
  for (const Unit* unit : newcomers) {
    const auto cost = [&](Tile tile) {
      const Tile offset = tile - *course.destination;
      const double ahead = dot(offset, heading) / length + (mixed && shoots(*unit) ? 1 : 0);
      return std::max(ahead * ahead_cost, -ahead * behind_cost) + std::sqrt(dot(offset, offset));
    };
    const auto best = std::min_element(free.begin(), free.end(),
                                       [&](Tile a, Tile b) { return cost(a) < cost(b); });
    spots[unit->id] = best != free.end() ? *best : *course.destination;
    if (best != free.end()) free.erase(best);
  }
}

}  // namespace

bool has_errand(const Squad& squad) {
  return squad.course.task != Task::attack || !squad.course.route.empty();
}

bool at_its_post(const Squad& squad) {
  return squad.course.task == Task::hold && squad.course.route.empty();
}

bool hunts(Situation& now) {
  const auto& course = now.squad.course;
  const auto& prey = course.prefers.empty() ? now.squad.targets : course.prefers;
  if (course.task != Task::attack || prey == "all" || prey == "threat") return false;
  const auto found = behaviors::UnitClass(now.view.rules(), prey).enemies(now.view);
  return !found.empty() && !game::any_of(found, [&](const Unit& unit) {
    return now.view.type(unit).weapon && !now.view.type(unit).is_worker();
  });
}

bool keeps_its_course(Situation& now) {
  return has_errand(now.squad) || now.squad.course.destination || hunts(now);
}

bool pressed(Situation& now) {
  const auto task = now.squad.course.task;
  const bool soldiers =
      game::any_of(now.units, [&](const Unit& unit) { return now.view.type(unit).is_soldier(); });
  if (!now.config.fight || task == Task::withdraw || (task == Task::move && !soldiers))
    return false;
  // Raiders have come for their prey, and fight only what bars their way.
  if (!has_errand(now.squad) && now.squad.course.prefers.empty() && hunts(now) && !now.stuck() &&
      !now.should_flee())
    return false;
  return std::any_of(now.foes().begin(), now.foes().end(), [&](const Fighter* foe) {
    const Fighter& member = nearest(now.members(), foe->tile());
    if (!at_its_post(now.squad)) return foe->reaches(member, foe->fixed() ? 0 : 2);
    // Those who can shoot back do that from where they stand.
    return foe->reaches(member, 1) && (member.rank() == 0 || !member.reaches(*foe));
  });
}

void travel(Situation& now) {
  const auto& course = now.squad.course;
  const Tile goal = course.route.empty() ? *course.destination : course.route.front();
  // A squad that watches out for itself is not drawn aside by every farm.
  const auto kind =
      now.config.fight || course.task == Task::withdraw ? OrderKind::move : OrderKind::attack;
  for (const Unit* unit : now.units) {
    now.intents.push_back({unit->id,
                           Intent::Urgency::position,
                           now.view.type(*unit).is_soldier() ? kind : OrderKind::move,
                           goal,
                           {},
                           behaviors::room_for(now.units.size())});
  }
}

void stand(Situation& now) {
  assign_spots(now);
  for (const Unit* unit : now.units) {
    const Tile spot = now.squad.spots.at(unit->id);
    const auto* last = now.squad.blender.last(unit->id);
    const int off = steps(unit->tile, spot);
    if (last != nullptr && last->kind == OrderKind::stand_ground) continue;
    // Others can be standing in the way of the last steps.
    const bool there =
        off == 0 || (off <= 2 && unit->idle() && last != nullptr && last->tile == spot);
    now.intents.push_back({unit->id, Intent::Urgency::position,
                           there ? OrderKind::stand_ground : OrderKind::move,
                           there ? std::nullopt : std::optional(spot)});
  }
}

}  // namespace jalad::tactics

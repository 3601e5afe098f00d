#include "planexec/tactics/squads.h"

#include <fmt/format.h>

#include <algorithm>

#include "planexec/tactics/ground.h"
#include "planexec/tactics/marching.h"

namespace jalad::tactics {
namespace {

using behaviors::Mission;

/// Squads of one task whose middles are this near become one.
constexpr int merging_distance = 7;
/// A search of the whole map is most of a beat's cost, so the squads take turns at it.
constexpr int searches_a_beat = 1;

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

/// Those who were sent to a place stay there, but no longer stand their ground.
std::optional<game::Order> dismissal(const Squad& squad, const game::View& view,
                                     const game::Units& units) {
  if (squad.course.task == behaviors::Task::attack) return come_home(view, units);
  if (units.empty() || !at_its_post(squad)) return std::nullopt;
  return game::Order{.kind = game::OrderKind::stop, .actors = game::ids(units)};
}

/// Gives a squad the units of those of its missions that are still listed.
void take_roll(Squad& squad, const std::vector<Mission>& missions) {
  const auto before = squad.units.size();
  squad.units.clear();
  std::erase_if(squad.missions, [&](int id) {
    const auto mission = std::find_if(missions.begin(), missions.end(),
                                      [&](const Mission& one) { return one.id == id; });
    if (mission == missions.end()) return true;
    if (squad.units.empty() && squad.course != mission->course) {
      squad.course = mission->course;
      squad.objective = {};
      squad.spots.clear();
      squad.wakes = {};
      std::erase_if(squad.blender.standing, [](const auto& last) {
        return last.second.kind == game::OrderKind::stand_ground;
      });
    }
    squad.units.insert(squad.units.end(), mission->units.begin(), mission->units.end());
    return false;
  });
  if (squad.units.size() != before) squad.wakes = {};
}

/// Ships keep to themselves, and so do flyers where the others cannot walk along.
bool could_keep_together(const Squad& one, const Squad& other, const game::View& view) {
  const auto has = [&](const Squad& squad, game::Domain domain) {
    return std::ranges::any_of(squad.units, [&](game::UnitId id) {
      const auto* unit = view.find(id);
      return unit != nullptr && view.type(*unit).domain == domain;
    });
  };
  return has(one, game::Domain::sea) == has(other, game::Domain::sea) &&
         (has(one, game::Domain::land) == has(other, game::Domain::land) ||
          game::enemy_reachable(view));
}

void merge(std::vector<Squad>& squads, const game::View& view, auto&& note) {
  for (auto older = squads.begin(); older != squads.end(); ++older) {
    for (auto newer = older + 1; newer != squads.end();) {
      if (newer->node != older->node || newer->course != older->course ||
          newer->moved == game::Cycle() || steps(newer->place, older->place) > merging_distance ||
          !could_keep_together(*older, *newer, view)) {
        ++newer;
        continue;
      }
      older->missions.insert(older->missions.end(), newer->missions.begin(), newer->missions.end());
      older->objective.planned.reset();
      note(*newer, "merged");
      newer = squads.erase(newer);
    }
  }
}

/// Units that have marched or stood together need not gather again.
Stance first_stance(const Mission& mission, const std::vector<Squad>& squads) {
  const bool together = std::any_of(squads.begin(), squads.end(), [&](const Squad& squad) {
    return has_errand(squad) && std::is_permutation(squad.units.begin(), squad.units.end(),
                                                    mission.units.begin(), mission.units.end());
  });
  return together ? Stance::advance : Stance::gather;
}

std::string origin_of(const Squad& squad) {
  return fmt::format("{} {}", squad.number, path_of(squad.stance));
}

}  // namespace

std::vector<game::Command> Squads::act(const game::View& view, const std::vector<Mission>& missions,
                                       const TacticsConfig& config, traces::Events* events) {
  for (const auto& mission : missions) {
    if (std::none_of(all.begin(), all.end(), [&](const Squad& squad) {
          return game::contains(squad.missions, mission.id);
        }))
      all.push_back({mission.id,
                     {mission.id},
                     mission.node,
                     mission.targets,
                     {},
                     first_stance(mission, all)});
  }
  const auto note = [&](const Squad& squad, std::string state) {
    if (events != nullptr)
      events->emplace_back(traces::SquadChanged{squad.number, squad.node, std::move(state),
                                                static_cast<int>(squad.units.size())});
  };
  if (config.wary()) merge(all, view, note);

  Field field(view);
  for (const auto& mission : missions) {
    std::copy_if(mission.units.begin(), mission.units.end(), std::back_inserter(field.called_up),
                 [&](game::UnitId id) {
                   const auto* unit = view.find(id);
                   return unit != nullptr && view.type(*unit).is_worker();
                 });
  }
  int searches = searches_a_beat;
  std::vector<game::Command> commands;
  for (auto& squad : all) {
    const auto former = squad.units;
    take_roll(squad, missions);
    if (squad.missions.empty()) {
      const auto released = game::only(view.own(), [&](const game::Unit& unit) {
        return game::contains(former, unit.id) &&
               std::none_of(missions.begin(), missions.end(), [&](const auto& mission) {
                 return game::contains(mission.units, unit.id);
               });
      });
      if (auto order = dismissal(squad, view, released))
        commands.push_back({std::move(*order),
                            "squad",
                            squad.node,
                            {},
                            fmt::format("{} disbanded", squad.number)});
      note(squad, "disbanded");
    } else if (view.now() >= squad.wakes) {
      const auto before = former.empty() ? std::nullopt : std::optional(squad.stance);
      for (auto& order : squad.think(field, config, searches)) {
        aim_at_what_is_known(order, view);
        commands.push_back({std::move(order), "squad", squad.node, {}, origin_of(squad)});
      }
      if (squad.stance != before) note(squad, path_of(squad.stance));
    }
  }
  std::erase_if(all, [](const Squad& squad) { return squad.missions.empty(); });
  return commands;
}

}  // namespace jalad::tactics

#include "planexec/tactics/situation.h"

#include <algorithm>

#include "planexec/tactics/marching.h"

namespace jalad::tactics {
namespace {

using game::Tile;

/// Those this near to a fighter would join its fight.
constexpr int joining_distance = 6;
/// A tower is in the way if it covers this many of the next steps.
constexpr std::size_t look_ahead = 8;
/// Within this many steps of home there is nowhere to flee to.
constexpr int last_ditch = 16;
constexpr game::Cycle cover_turn{45};
constexpr game::Cycle stuck_time{150};
constexpr game::Cycle longest_nap{240};

int steps_outside(Tile tile, Tile low, Tile high) {
  return std::max({0, low.x - tile.x, tile.x - high.x, low.y - tile.y, tile.y - high.y});
}

/// `core`, and those of `all` that are near one of them.
Fighters with_neighbors(const Fighters& core, const std::vector<Fighter>& all) {
  Fighters found;
  for (const auto& one : all) {
    const int reach = one.fixed() ? one.range : joining_distance;
    if (std::any_of(core.begin(), core.end(), [&](const Fighter* other) {
          return steps(other->tile(), one.tile()) <= reach;
        }))
      found.push_back(&one);
  }
  return found;
}

}  // namespace

Situation::Situation(Squad& thinking, Field& shared, const TacticsConfig& chosen, int& searches)
    : squad(thinking), field(shared), view(shared.view), config(chosen), searches_(searches) {
  for (const auto id : squad.units) {
    const auto* unit = view.find(id);
    if (unit == nullptr || !(view.type(*unit).weapon || has_errand(squad))) continue;
    low_ = units.empty() ? unit->tile
                         : Tile{std::min(low_.x, unit->tile.x), std::min(low_.y, unit->tile.y)};
    high_ = units.empty() ? unit->tile
                          : Tile{std::max(high_.x, unit->tile.x), std::max(high_.y, unit->tile.y)};
    units.push_back(unit);
  }
  if (units.empty() || !(config.wary() || view.type(*units[0]).is_ship())) return;
  const Tile place = members().empty() ? units[0]->tile : middle(members()).tile();
  if (steps(place, squad.anchor) > 2) {
    squad.anchor = place;
    squad.moved = view.now();
  }
  squad.place = place;
}

void Situation::refresh_objective() {
  if (refreshed || !squad.objective.stale(view, config)) return;
  if (config.wary() && searches_-- <= 0) return;
  const bool gathering = config.gather && squad.stance == Stance::gather &&
                         squad.objective.sent_to.empty() && units.size() > 1 &&
                         squad.targets != "threat";
  squad.objective.hunting = hunts(*this) || (!units.empty() && view.type(*units[0]).is_worker());
  squad.objective.choose(squad.targets, units, gathering, field, config, squad.course);
  refreshed = true;
}

const Fighters& Situation::members() {
  if (members_) return *members_;
  const auto& all = field.ours();
  members_.emplace();
  for (const auto* unit : units) {
    const auto found =
        std::lower_bound(all.begin(), all.end(), unit->id,
                         [](const Fighter& one, game::UnitId id) { return one.unit->id < id; });
    if (found != all.end() && found->unit == unit) members_->push_back(&*found);
  }
  return *members_;
}

Tile Situation::front_place() {
  Fighters front;
  for (const Fighter* member : config.formation ? members() : Fighters()) {
    if (!front.empty() && member->rank() < front[0]->rank()) front.clear();
    if (front.empty() || member->rank() == front[0]->rank()) front.push_back(member);
  }
  return front.empty() ? squad.place : middle(front).tile();
}

const game::Grid<int>& Situation::nearby() {
  return nearby_
             ? *nearby_
             : nearby_.emplace(std::move(field.walks_from({squad.place})
                                             .up_to(config.notice_distance + joining_distance)));
}

bool Situation::is_foe(const Fighter& enemy) {
  if (steps_outside(enemy.tile(), low_, high_) > config.notice_distance) return false;
  const Fighter& member = nearest(members(), enemy.tile());
  if (steps(member.tile(), enemy.tile()) > config.notice_distance) return false;
  // A flyer that it cannot hit can be neither fought nor outrun.
  if (enemy.flies())
    return std::any_of(members().begin(), members().end(),
                       [&](const Fighter* one) { return one->blow(enemy) > 0; });
  // Soldiers on foot do not go after a ship.
  if (enemy.sails())
    return !view.hidden(*enemy.unit) &&
           std::any_of(members().begin(), members().end(), [&](const Fighter* one) {
             return one->flies() ? one->blow(enemy) > 0 : one->reaches(enemy);
           });
  const auto& route = squad.objective.route;
  if (enemy.fixed() && config.avoid_threat) {
    const auto here = place_on(route, squad.place);
    for (auto i = here; i < std::min(route.size(), here + look_ahead); ++i) {
      if (distance(enemy.box, {route[i]}) <= enemy.range) return true;
    }
    return distance(enemy.box, {squad.place}) <= enemy.range;
  }
  if (enemy.reaches(member) || member.reaches(enemy)) return true;
  const bool matched = std::any_of(members().begin(), members().end(), [&](const Fighter* one) {
    return one->blow(enemy) > 0 || enemy.blow(*one) > 0;
  });
  if (!matched || member.flies()) return matched;
  // Once blows are falling, it spares the search for what lies between.
  if (squad.stance == Stance::clash && !enemy.fixed())
    return view.terrain().region(enemy.tile()) == view.terrain().region(member.tile()) &&
           steps(enemy.tile(), member.tile()) <= joining_distance + enemy.range;
  return nearest_in(nearby(), enemy.box) < game::unreachable;
}

const Fighters& Situation::foes() {
  if (foes_) return *foes_;
  foes_.emplace();
  for (const auto& enemy : field.theirs()) {
    if (!members().empty() && is_foe(enemy)) foes_->push_back(&enemy);
  }
  return *foes_;
}

int Situation::gap() {
  int least = game::unreachable;
  for (const Fighter* foe : foes())
    least = std::min(least, steps(foe->tile(), nearest(members(), foe->tile()).tile()));
  return least;
}

bool Situation::foes_are_coming() {
  return std::any_of(foes().begin(), foes().end(), [&](const Fighter* foe) {
    return !foe->unit->idle() && foe->unit->target &&
           steps(*foe->unit->target, squad.place) + 2 < steps(foe->tile(), squad.place);
  });
}

Fighters Situation::opposition() { return with_neighbors(foes(), field.theirs()); }

Fighters Situation::support() {
  auto core = members();
  core.insert(core.end(), foes().begin(), foes().end());
  return with_neighbors(core, field.ours());
}

Fighters Situation::feared() {
  Fighters alive;
  for (const auto& enemy : field.theirs()) {
    if (game::contains(squad.feared, enemy.unit->id)) alive.push_back(&enemy);
  }
  return with_neighbors(alive, field.theirs());
}

bool Situation::should_flee() {
  if (!config.retreat || squad.targets == "threat" ||
      steps(squad.place, view.home()) <= last_ditch || siege_target() != nullptr)
    return false;
  // It has turned to face them at the place that it fled to.
  if (!squad.way_back.empty() && steps(squad.place, squad.way_back.back()) <= joining_distance)
    return false;
  return 100 * odds(support(), opposition()) < config.retreat_odds;
}

Fighters Situation::cover() {
  Fighters firing;
  auto turn = view.now() / cover_turn;
  for (const Fighter* member : members()) {
    if (member->rank() != 1 || foes().empty() || ++turn % 2 == 0) continue;
    const Fighter& foe = nearest(foes(), member->tile());
    if (!foe.fixed() && member->reaches(foe) && !foe.reaches(*member, 1)) firing.push_back(member);
  }
  return firing;
}

const Fighter* Situation::siege_target() {
  if (!config.fight) return nullptr;
  Fighters towers;
  for (const Fighter* foe : foes()) {
    if (!foe->fixed() && !foe->flies()) return nullptr;
    if (foe->fixed()) towers.push_back(foe);
  }
  if (towers.empty()) return nullptr;
  const Fighter& tower = nearest(towers, squad.place);
  return std::any_of(members().begin(), members().end(),
                     [&](const Fighter* member) { return member->range > tower.range; })
             ? &tower
             : nullptr;
}

Tile Situation::safe_tile_near(const Fighter& tower) {
  Tile best = squad.place;
  int lowest = game::unreachable;
  game::Box{squad.place}
      .grown(std::min(config.notice_distance, game::largest_map_side))
      .for_each([&](Tile tile) {
        if (field.passable().at(tile, 0) == 0 || field.threat()[tile] > 0) return;
        if (const int cost = nearby()[tile] + 2 * distance(tower.box, {tile}); cost < lowest)
          std::tie(best, lowest) = std::pair(tile, cost);
      });
  return best;
}

std::optional<std::size_t> Situation::danger_on(const Route& route, std::size_t first) {
  if (!config.formation && !config.avoid_threat) return std::nullopt;
  constexpr std::size_t stride = 3;
  for (auto i = first; i < route.size(); i += stride) {
    for (const auto& enemy : field.theirs()) {
      if ((enemy.fixed() || config.formation) &&
          steps(enemy.tile(), route[i]) <= config.notice_distance + joining_distance)
        return i;
    }
  }
  return std::nullopt;
}

bool Situation::passing_tower() {
  return config.avoid_threat && foes().empty() &&
         std::any_of(field.theirs().begin(), field.theirs().end(), [&](const Fighter& enemy) {
           return enemy.fixed() &&
                  steps_outside(enemy.tile(), low_, high_) <= config.notice_distance;
         });
}

bool Situation::stuck() const { return view.now() - squad.moved > stuck_time; }

game::Cycle Situation::nap() {
  int least = game::largest_map_side;
  for (const auto* enemy : view.enemies())
    least = std::min(least, steps_outside(enemy->tile, low_, high_));
  const auto quiet = std::min(longest_nap, (least - config.notice_distance) * closing_time);
  return squad.objective.stale(view, config) && squad.stance < Stance::engage ? game::Cycle()
                                                                              : quiet;
}

}  // namespace jalad::tactics

#include "planexec/tactics/squad.h"

#include "game/sorcery.h"
#include "planexec/tactics/fighting.h"
#include "planexec/tactics/formation.h"
#include "planexec/tactics/machine.h"
#include "planexec/tactics/marching.h"
#include "planexec/tactics/sailing.h"
#include "planexec/tactics/situation.h"

namespace jalad::tactics {
namespace {

using game::OrderKind;
using game::Tile;
using Next = std::optional<Stance>;
using Urgency = Intent::Urgency;

/// A marching squad's front is this many steps ahead of its middle.
constexpr int lead = 5;
/// The last steps to a target are left to attack-move.
constexpr int last_steps = 7;
/// An enemy that has come no nearer for this long is not coming.
constexpr game::Cycle line_patience{45};
/// A squad that wants to go on and has not moved for this long is blocked.
constexpr game::Cycle blocked_time{450};
/// It flees at least this many steps.
constexpr std::size_t shortest_flight = 14;
/// The line stands this many steps behind a choke point, so that those who come through are
/// outnumbered.
constexpr std::size_t behind_choke = 2;

Tile toward(Tile from, Tile to) { return {to.x - from.x, to.y - from.y}; }

Skirmish skirmish(Situation& now) {
  return {now.members(), now.foes(), now.field, now.squad.blender, now.config, now.intents};
}

void take_places(Situation& now, Tile front, Tile heading, OrderKind kind, int slack,
                 int spacing = 2) {
  const auto& members = now.members();
  const auto places = now.config.formation ? line_up(members, front, heading, now.config.line_width,
                                                     spacing, now.field)
                                           : std::vector(members.size(), front);
  for (std::size_t i = 0; i < members.size(); ++i)
    now.intents.push_back({members[i]->unit->id, Urgency::position, kind, places[i], {}, slack});
}

// Approaching.

Next leave_approach(Situation& now) {
  if (has_errand(now.squad)) return Stance::errand;
  now.refresh_objective();
  if (!now.config.wary() || now.foes().empty() || (keeps_its_course(now) && !pressed(now)))
    return {};
  if (now.should_flee()) return Stance::withdraw;
  return now.config.fight ? Next(Stance::engage) : Next();
}

Next leave_gather(Situation& now) {
  auto& objective = now.squad.objective;
  if (!now.refreshed || !objective.target) return {};
  if (objective.staging && !objective.has_gathered(now.units, now.view, now.config)) return {};
  return Stance::advance;
}

void charge(Situation& now) {
  if (now.refreshed && now.squad.objective.target)
    now.squad.objective.charge(now.units, now.view, now.config, now.intents);
}

void enter_advance(Situation& now) { now.squad.objective.staging.reset(); }

/// Near danger it marches along its route in formation. Elsewhere each unit goes at its own pace.
void advance(Situation& now) {
  auto& objective = now.squad.objective;
  const auto& route = objective.route;
  // Measured from the front rank, so that the others wait for it to pass.
  const auto here = place_on(route, now.front_place());
  const auto danger = now.danger_on(route, here);
  if (!danger || here + last_steps >= route.size() || now.stuck() || objective.hunting ||
      (*danger <= here + 2 * lead && !has_room(now.members(), route[here + lead], now.field)))
    return charge(now);
  objective.sent_to.clear();
  if (*danger > here + 2 * lead) {
    for (const auto* unit : now.units)
      now.intents.push_back(
          {unit->id, Urgency::travel, OrderKind::attack, route[*danger - lead], {}, lead});
    return;
  }
  // Attack-move would draw archers to a tower that they are to pass.
  const Tile front = route[here + lead];
  take_places(now, front, toward(route[here], route[here + last_steps]),
              now.passing_tower() ? OrderKind::move : OrderKind::attack, 2, lead - 1);
}

// Engaging.

void enter_engage(Situation& now) {
  now.squad.objective = {.route = std::move(now.squad.objective.route)};
  now.squad.post = nearest(now.members(), middle(now.foes()).tile()).tile();
  now.squad.least_gap = now.gap();
  now.squad.since = now.view.now();
}

Next leave_engage(Situation& now) {
  if (now.foes().empty()) return Stance::advance;
  if (now.should_flee()) return Stance::withdraw;
  // One that has a course of its own does not give chase.
  if (keeps_its_course(now) && now.gap() > now.config.clash_distance && !pressed(now))
    return Stance::advance;
  return now.siege_target() != nullptr ? Stance::besiege : Stance::fight;
}

Next leave_form(Situation& now) {
  const bool under_fire = std::any_of(
      now.foes().begin(), now.foes().end(),
      [&](const Fighter* foe) { return foe->reaches(nearest(now.members(), foe->tile()), -1); });
  const bool ready = !now.config.formation || now.members().size() < 3 ||
                     now.gap() <= now.config.clash_distance ||
                     (under_fire && now.view.now() - now.squad.since > game::beat) ||
                     now.view.now() - now.squad.since > 4 * line_patience;
  return ready ? Next(Stance::clash) : Next();
}

/// It lets an enemy that is coming run into its line, and carries the line to one that is not.
void form(Situation& now) {
  auto& squad = now.squad;
  const Tile enemy = nearest(now.foes(), squad.post).tile();
  if (now.gap() < squad.least_gap) {
    squad.least_gap = now.gap();
    squad.since = now.view.now();
  }
  const bool formed = steps(now.front_place(), squad.post) <= 2;
  const bool carrying = !now.foes_are_coming() || now.view.now() - squad.since > line_patience;
  if (formed && carrying) {
    const auto& distances = now.nearby();
    const auto way = game::descend(distances, now.field.passable(), {enemy}, squad.place);
    if (std::ssize(way) > lead) squad.post = way[way.size() - 1 - lead];
  }
  take_places(now, squad.post, toward(squad.place, middle(now.foes()).tile()), OrderKind::move, 1,
              carrying ? lead - 1 : 2);
}

void clash(Situation& now) {
  auto fight = skirmish(now);
  fight.strike();
  fight.spare_the_wounded();
}

/// The others wait out of the towers' reach.
void besiege(Situation& now) {
  const Fighter& tower = *now.siege_target();
  if (!skirmish(now).besiege(tower)) return clash(now);
  skirmish(now).fend_off_flyers();
  if (now.field.threat()[now.squad.post] > 0 ||
      distance(tower.box, {now.squad.post}) > tower.range + lead)
    now.squad.post = now.safe_tile_near(tower);
  take_places(now, now.squad.post, toward(now.squad.post, tower.tile()), OrderKind::move, 2);
}

// Withdrawing.

/// It falls back behind the first choke point on the way home, or else all the way.
void enter_withdraw(Situation& now) {
  auto& squad = now.squad;
  const auto& passable = now.field.passable();
  auto& way = squad.way_back =
      game::descend(game::walk_distances(passable, {game::Box{now.view.home()}.grown(2)}), passable,
                    {squad.place}, now.view.home());
  way.resize(way.size() - std::min(way.size(), std::size_t{home_distance}));
  if (const auto choke = find_choke(way, shortest_flight, now.view.terrain())) {
    auto end = *choke;
    while (end + 1 < way.size() && find_choke({way[end + 1]}, 0, now.view.terrain())) ++end;
    way.resize(std::min(way.size(), end + behind_choke + 1));
  }
  if (way.empty()) way = {squad.place};
  squad.feared.clear();
  for (const Fighter* foe : now.opposition()) squad.feared.push_back(foe->unit->id);
  squad.objective = {};
}

Next leave_withdraw(Situation& now) {
  const auto feared = now.feared();
  if (100 * odds(now.support(), feared) >= now.config.return_odds)
    return now.foes().empty() || !now.config.fight ? Stance::gather : Stance::engage;
  return {};
}

Next leave_flee(Situation& now) {
  if (steps(now.squad.place, now.squad.way_back.back()) <= lead - 2) return Stance::secure;
  return now.cover().empty() ? Stance::rout : Stance::covered;
}

void run(Situation& now) {
  for (const auto* unit : now.units)
    now.intents.push_back({unit->id, Urgency::travel, OrderKind::move, now.squad.way_back.back()});
}

void run_under_cover(Situation& now) {
  run(now);
  skirmish(now).shoot(now.cover());
}

void enter_secure(Situation& now) { now.squad.since = now.view.now(); }

Next leave_secure(Situation& now) {
  if (now.config.fight && !now.foes().empty() && now.gap() <= now.config.clash_distance)
    return Stance::clash;
  return now.view.now() - now.squad.since > now.config.hold_patience ? Next(Stance::gather)
                                                                     : Next();
}

void secure(Situation& now) {
  const auto& way = now.squad.way_back;
  take_places(now, way.back(),
              toward(way.back(), way[way.size() - std::min<std::size_t>(way.size(), lead)]),
              OrderKind::move, 1);
}

// On an errand.

Next leave_errand(Situation& now) {
  if (!has_errand(now.squad)) return Stance::advance;
  if (pressed(now)) return now.should_flee() ? Stance::withdraw : Stance::engage;
  return at_its_post(now.squad) ? Stance::stand : Stance::travel;
}

/// A critter in a narrow place can hold up an army for ever, as nothing attacks one unasked.
void clear_the_way(Situation& now) {
  const auto stance = now.squad.stance;
  if (now.view.now() - now.squad.moved < blocked_time ||
      (stance != Stance::advance && stance != Stance::clash && stance != Stance::travel))
    return;
  for (const auto& other : now.view.units()) {
    if (other.owner != game::neutral_slot || now.view.type(other).is_building()) continue;
    for (const auto* unit : now.units) {
      if (steps(unit->tile, other.tile) == 1 && now.view.type(*unit).can_hit(now.view.type(other)))
        now.intents.push_back({unit->id, Urgency::position, OrderKind::attack, {}, other.id});
    }
  }
}

/// A caster that has a spell worth casting does that, and nothing else until it is cast.
std::vector<game::Order> cast_spells(Situation& now) {
  auto& casting = now.squad.casting;
  std::erase_if(casting, [&](const auto& entry) { return entry.second <= now.view.now(); });
  std::vector<game::Order> casts;
  for (const auto* unit : now.units) {
    const auto& type = now.view.type(*unit);
    if (type.spells.empty() || casting.contains(unit->id)) continue;
    if (auto order = best_cast(now.view, *unit, now.squad.course.spells, casts)) {
      casting[unit->id] = now.view.now() + casting_time(type);
      now.squad.blender.standing.erase(unit->id);
      now.squad.objective.sent_to.erase(unit->id);
      casts.push_back(std::move(*order));
    }
  }
  std::erase_if(now.intents, [&](const Intent& intent) { return casting.contains(intent.unit); });
  return casts;
}

const Chart<Stance, Situation>& chart() {
  static const Chart<Stance, Situation> states({
      {Stance::approach, {}, leave_approach},
      {Stance::gather, Stance::approach, leave_gather, charge},
      {Stance::advance, Stance::approach, nullptr, advance, enter_advance},
      {Stance::engage, {}, leave_engage, nullptr, enter_engage},
      {Stance::fight, Stance::engage},
      {Stance::form, Stance::fight, leave_form, form},
      {Stance::clash, Stance::fight, nullptr, clash},
      {Stance::besiege, Stance::engage, nullptr, besiege},
      {Stance::withdraw, {}, leave_withdraw, nullptr, enter_withdraw},
      {Stance::flee, Stance::withdraw, leave_flee},
      {Stance::covered, Stance::flee, nullptr, run_under_cover},
      {Stance::rout, Stance::flee, nullptr, run},
      {Stance::secure, Stance::withdraw, leave_secure, secure, enter_secure},
      {Stance::errand, {}, leave_errand},
      {Stance::travel, Stance::errand, nullptr, travel},
      {Stance::stand, Stance::errand, nullptr, stand},
      {Stance::sail, {}, choose_tack},
      {Stance::cruise, Stance::sail, nullptr, cruise},
      {Stance::broadside, Stance::sail, nullptr, broadside},
      {Stance::retire, Stance::sail, nullptr, retire, enter_retire},
  });
  return states;
}

}  // namespace

std::string path_of(Stance stance) { return chart().name(stance); }

std::vector<game::Order> Squad::think(Field& field, const TacticsConfig& config, int& searches) {
  Situation now(*this, field, config, searches);
  if (now.units.empty()) return {};
  if (stance < Stance::sail && field.view.type(*now.units[0]).is_ship()) stance = Stance::cruise;
  chart().step(stance, now);
  if (config.wary()) clear_the_way(now);
  if (config.fight && stance < Stance::withdraw)
    Skirmish{now.members(), {}, field, blender, config, now.intents}.spare_friends();
  if (config.level_of_detail && config.wary() && stance != Stance::stand)
    wakes = field.view.now() + now.nap();
  auto orders = config.cast ? cast_spells(now) : std::vector<game::Order>();
  std::ranges::move(blender.blend(std::move(now.intents), field.view), std::back_inserter(orders));
  return orders;
}

}  // namespace jalad::tactics

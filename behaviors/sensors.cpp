#include "behaviors/sensors.h"

#include "behaviors/intruders.h"
#include "behaviors/unit_class.h"
#include "game/fighter.h"
#include "game/fog.h"
#include "game/walls.h"
#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using game::Resource;
using game::Rules;
using game::Unit;
using game::View;
using Word = const std::string&;

/// A soldier this near to a raider is at hand.
constexpr int guard_distance = 20;
/// An enemy is a danger from this many steps beyond its range, and never from farther than the
/// next.
constexpr int steps_away = 2;
constexpr int farthest_danger = 16;
/// Those this near to a member of a group count toward its odds.
constexpr int odds_distance = 10;

Resource resource(Word name) { return support::parse_named<Resource>(name); }

std::optional<game::TypeId> product_of(const Rules& rules, const Aim& aim) {
  return produces(aim.verb) ? rules.resolve(aim.subject, game::Race::human) : std::nullopt;
}

int count(const View& view, Word units) {
  if (const auto type = view.resolve(units)) return view.count(*type);
  return UnitClass(view.rules(), units).count_own(view);
}

bool adds_to_count(const Rules& rules, Word units, const Aim& aim) {
  const auto product = product_of(rules, aim);
  const UnitClass wanted(rules, units);
  // A keep is a hall, but making one adds no hall.
  return product && wanted.includes(*product) &&
         (aim.verb != Verb::upgrade || !wanted.includes(rules.makers(*product).at(0)));
}

/// Our finished units of a class that pass a test.
game::Units own_that(const View& view, Word units, auto&& test) {
  const UnitClass wanted(view.rules(), units);
  return game::only(view.own(), [&](const Unit& unit) {
    return test(unit) && unit.complete() && wanted.includes(unit.type);
  });
}

game::Units own(const View& view, Word units) { return UnitClass(view.rules(), units).own(view); }

game::Units hostile(const View& view, Word units) {
  return UnitClass(view.rules(), units).enemies(view);
}

game::Units idle(const View& view, Word units) {
  return own_that(view, units, [](const Unit& unit) { return unit.idle(); });
}

int enemies(const View& view, Word units) {
  return UnitClass(view.rules(), units).count_enemies(view);
}

game::Units damaged(const View& view, Word units) {
  return own_that(view, units,
                  [&](const Unit& unit) { return unit.hit_points < view.type(unit).hit_points; });
}

bool endangers(const View& view, const Unit& enemy, const Unit& unit) {
  if (steps(enemy.tile, unit.tile) > farthest_danger) return false;
  const auto& type = view.type(enemy);
  if (!type.can_hit(view.type(unit)) || !enemy.complete() ||
      !(type.is_soldier() || type.is_building()))
    return false;
  const auto hits_within = [&](int slack) {
    return in_reach(view.box(enemy), view.box(unit), type.weapon->range + slack);
  };
  return hits_within(0) ||
         (!type.is_building() && hits_within(steps_away) &&
          (type.domain == game::Domain::air ||
           view.terrain().region(enemy.tile) == view.terrain().region(unit.tile)));
}

game::Units endangered(const View& view, Word units) {
  const auto ours = UnitClass(view.rules(), units).own(view);
  game::Bounds around;
  for (const Unit* unit : ours) around.add(view.box(*unit));
  const auto near = game::only(view.enemies(), [&](const Unit& enemy) {
    const auto& type = view.type(enemy);
    return type.weapon && around.steps_to(view.box(enemy)) <= type.weapon->range + steps_away &&
           (type.is_soldier() || type.is_building());
  });
  return game::only(ours, [&](const Unit& unit) {
    return any_of(near, [&](const Unit& enemy) { return endangers(view, enemy, unit); }) &&
           !view.inside(unit);
  });
}

int peril(const View& view, Word /*none*/) {
  const auto& raiders = view.threats();
  if (raiders.empty()) return 0;
  int balance = 0;
  for (const Unit* raider : raiders) balance += raider->hit_points;
  for (const Unit* unit : view.own()) {
    const auto& type = view.type(*unit);
    const auto meets = [&](const Unit* raider) {
      return steps(raider->tile, unit->tile) <=
                 (type.is_building() ? type.weapon->range + type.size : guard_distance) &&
             type.can_hit(view.type(*raider));
    };
    if (type.weapon && !type.is_worker() && unit->complete() &&
        std::any_of(raiders.begin(), raiders.end(), meets))
      balance -= unit->hit_points;
  }
  return std::max(0, balance);
}

/// Of the fighters among two sets of units that pass a test.
int odds_of(const View& view, const game::Units& called_up, auto&& test) {
  const auto ours = fighters_among(game::only(view.own(), test), view, game::ids(called_up));
  const auto theirs = fighters_among(game::only(view.enemies(), test), view);
  const auto side = [](const std::vector<game::Fighter>& fighters) {
    game::Fighters all;
    for (const auto& one : fighters) all.push_back(&one);
    return all;
  };
  return static_cast<int>(100 * game::odds(side(ours), side(theirs)));
}

int health(const View& view, const Party& party) {
  int left = 0;
  int whole = 0;
  for (const Unit* member : party.members) {
    left += member->hit_points;
    whole += view.type(*member).hit_points;
  }
  return 100 * left / std::max(1, whole);
}

game::Units intruding(const View& view, Word units) {
  const UnitClass kind(view.rules(), units);
  return game::only(intruders(view), [&](const Unit& enemy) { return kind.includes(enemy.type); });
}

Sensor counting(const char* name, game::Units (*list)(const View&, Word), bool of_enemy = false) {
  return {.name = name,
          .argument = Sensor::Argument::units,
          .read = [list](const View& view,
                         Word units) { return static_cast<int>(list(view, units).size()); },
          .counted = list,
          .watches_enemy = of_enemy};
}

Sensor of_a_party(const char* name, int (*read)(const View&, const Party&)) {
  return {.name = name,
          .read = [read](const View& view, Word) { return read(view, {}); },
          .of_party = read,
          .needs_party = true};
}

bool harvests(const Rules& /*rules*/, Word wanted, const Aim& aim) {
  return aim.verb == Verb::harvest && aim.subject == wanted;
}

bool feeds(const Rules& rules, Word /*none*/, const Aim& aim) {
  return aim.verb == Verb::build && rules[product_of(rules, aim).value()].supply > 0;
}

auto any_use_of(Verb verb) {
  return [verb](const Rules& /*rules*/, Word /*argument*/, const Aim& aim) {
    return aim.verb == verb;
  };
}

bool settles(const Rules& rules, Word /*none*/, const Aim& aim) {
  return aim.verb == Verb::build && rules[product_of(rules, aim).value()].is_hall();
}

}  // namespace

game::Units own_mines(const View& view) {
  return game::only(view.mines(), [&](const Unit& mine) {
    return game::any_of(view.depots(), [&](const Unit& depot) {
      return view.type(depot).is_hall() &&
             in_reach(view.box(depot), view.box(mine), game::own_mine_distance);
    });
  });
}

int mine_gold(const View& view) {
  int gold = 0;
  for (const Unit* mine : own_mines(view)) gold += mine->amount;
  return gold;
}

game::Units dangers_to(const View& view, const Unit& unit) {
  return game::only(view.enemies(),
                    [&](const Unit& enemy) { return endangers(view, enemy, unit); });
}

game::Units approaching(const View& view, Word units) {
  const auto theirs = game::enemy_home(view);
  const auto in_our_half = [&](game::Tile tile) {
    return game::distance({tile}, {view.home()}) < game::distance({tile}, {theirs});
  };
  return game::only(hostile(view, units), [&](const Unit& enemy) {
    return in_our_half(enemy.tile) || (!enemy.idle() && enemy.target && in_our_half(*enemy.target));
  });
}

int odds_around(const View& view, const game::Units& members) {
  return odds_of(view, members, [&](const Unit& unit) {
    return any_of(members, [&](const Unit& member) {
      return steps(member.tile, unit.tile) <= odds_distance;
    });
  });
}

int gatherers(const View& view, Resource resource) { return view.gatherers(resource); }

namespace {

std::vector<Sensor>& all_sensors() {
  using enum Sensor::Argument;
  static std::vector<Sensor> all{
      {"count", units, count, adds_to_count, own},
      counting("idle", idle),
      counting("damaged", damaged),
      counting("endangered", endangered, true),
      {"enemies", units, enemies, any_use_of(Verb::attack), hostile, {}, false, true},
      counting("approaching", approaching, true),
      counting("intruding", intruding, true),
      {"stock", resource,
       [](const View& view, Word name) { return view.me().stock[behaviors::resource(name)]; },
       harvests},
      {"gatherers", resource,
       [](const View& view, Word name) { return gatherers(view, behaviors::resource(name)); },
       harvests},
      {"spare_food", none, [](const View& view, Word) { return view.spare_food(); }, feeds},
      {.name = "peril", .read = peril, .watches_enemy = true},
      {.name = "odds",
       .read =
           [](const View& view, Word) {
             return odds_of(view, {},
                            [&](const Unit& unit) { return view.type(unit).is_soldier(); });
           },
       .of_party = [](const View& view,
                      const Party& party) { return odds_around(view, party.members); }},
      {"gap", none, [](const View& view, Word) { return game::wall_gap(view); }},
      {"mine_gold", none, [](const View& view, Word) { return mine_gold(view); }, settles},
      {"reachable", none,
       [](const View& view, Word) { return game::enemy_reachable(view) ? 1 : 0; },
       [](const Rules&, Word, const Aim& aim) { return opens_a_way(aim.verb); }},
      {"unexplored", none, [](const View& view, Word) { return game::unexplored_percent(view); },
       any_use_of(Verb::move)},
      {"unlocated", none, [](const View& view, Word) { return game::unlocated_enemies(view); },
       any_use_of(Verb::move)},
      {"staleness", none,
       [](const View& view, Word) { return game::staleness(view, game::enemy_home(view)).count(); },
       any_use_of(Verb::move)},
      {"cycle", none, [](const View& view, Word) { return view.now().count(); }},
      of_a_party(
          "members",
          [](const View&, const Party& party) { return static_cast<int>(party.members.size()); }),
      of_a_party("losses", [](const View&, const Party& party) { return party.losses; }),
      of_a_party("kills", [](const View&, const Party& party) { return party.kills; }),
      of_a_party("elapsed", [](const View&, const Party& party) { return party.elapsed.count(); }),
      of_a_party("health", health),
  };
  return all;
}

}  // namespace

std::vector<Sensor> standard_sensors() { return all_sensors(); }

void add_sensor(Sensor sensor) { all_sensors().push_back(std::move(sensor)); }

}  // namespace jalad::behaviors

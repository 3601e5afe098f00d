#include "bench/imitation/shows.h"

#include <fmt/format.h>

#include "arena/arena.h"
#include "bench/imitation/person.h"
#include "game/landmarks.h"
#include "support/fields.h"

// As a person does, each script knows its map. The tiles are those of two-fords, where the enemy is
// in the south-east, and of ridge-gap.
namespace jalad::bench {
namespace {

using namespace std::chrono_literals;
using enum game::OrderKind;
using game::Tile;
using game::View;

constexpr Tile beyond_the_fords{53, 51};

/// The last stage of every script.
void storm(Person& me, std::size_t size) {
  if (me.groups[0].empty() && me.spare("army").size() < size) return;
  if (me.groups[0].empty()) me.groups[0] = me.take("army", game::most_food);
  me.press_on(me.groups[0], 4);
}

/// Seven go round by each ford, and they go in from the north and the west at once.
void pincer(Person& me, const View& view) {
  const std::array<Tile, 2> sides{{{50, 35}, {31, 58}}};
  if (me.stage == 0 && me.spare("army").size() >= 14) {
    for (std::size_t i = 0; i < sides.size(); ++i)
      me.click(move, me.groups[i] = me.take("army", 7), sides[i]);
    me.since = view.now();
    ++me.stage;
  } else if (me.stage == 1 &&
             (me.near(me.groups[0], sides[0]) + me.near(me.groups[1], sides[1]) >= 12 ||
              view.now() - me.since > 70s)) {
    for (const auto& group : me.groups) me.click(attack, group, beyond_the_fords);
    me.groups[0].insert(me.groups[0].end(), me.groups[1].begin(), me.groups[1].end());
    ++me.stage;
  } else if (me.stage == 2) {
    storm(me, 0);
  }
}

/// Both barracks stand across the river, two thirds of the way to the enemy.
void forward_barracks(Person& me, const View& view) {
  if (view.count(view.require("worker")) >= 9) me.build("barracks", 2, {28, 43});
  storm(me, 7);
}

/// Three towers go up only when the enemy's first wave sets out.
void towers_for_a_rush(Person& me, const View& view) {
  const int coming = game::count_if(view.enemies(), [&](const game::Unit& unit) {
    return view.type(unit).is_soldier() && steps(unit.tile, enemy_home(view)) > 14;
  });
  if (me.stage == 0 && coming >= 3) me.stage = 1;
  if (me.stage > 0 && me.build("tower", me.stage == 1 ? 3 : 0, view.home() + Tile{6, 6}) >= 3)
    me.stage = 2;
  me.upgrade("guard-tower");
  if (me.stage == 2 && view.threats().empty()) storm(me, 20);
}

/// Four archers stand by the mine for good, and the rest attack.
void mine_guard(Person& me, const View& /*view*/) {
  constexpr Tile post{3, 10};
  auto& guards = me.groups[1];
  if (guards.size() < 4 && !me.spare("ranged").empty()) {
    guards.push_back(me.take("ranged", 1)[0]);
    me.click(move, {guards.back()}, post);
  } else if (me.stage == 0 && me.near(guards, post) == 4) {
    me.click(stand_ground, guards, {});
    ++me.stage;
  } else if (me.stage == 1) {
    storm(me, 12);
  }
}

/// The army stands before the enemy's base for a minute, and only then goes in.
void siege(Person& me, const View& view) {
  constexpr Tile camp{36, 41};
  if (me.stage == 0 && me.spare("army").size() >= 16) {
    me.click(move, me.groups[0] = me.take("army", game::most_food), camp);
    ++me.stage;
  } else if (me.stage == 1 && 2 * me.near(me.groups[0], camp) > me.alive(me.groups[0])) {
    me.since = view.now();
    ++me.stage;
  } else if (me.stage == 2 && view.now() - me.since > 60s) {
    me.click(attack, me.groups[0], beyond_the_fords);
    ++me.stage;
  } else if (me.stage == 3) {
    storm(me, 0);
  }
}

/// Footmen until there are stables, and from then on only knights.
void switch_to_knights(Person& me, const View& view) {
  const bool stables = view.count(view.require("stables")) > 0;
  me.shuns = [stables](const std::string& role) { return stables && role == "melee"; };
  storm(me, 20);
}

struct Show {
  opponents::Strategy economy;
  const char* map;
  const char* opponent;
  Person::Script script;
};

std::vector<Show> shows() {
  const opponents::Project barracks{6, 0, "barracks"};
  const opponents::Project second{13, 2, "barracks", 2};
  const opponents::Project mill{10, 0, "mill"};
  const opponents::Project third{17, 5, "barracks", 3};
  const opponents::Project smithy{18, 6, "smithy"};
  const opponents::Project swords{18, 6, "melee-damage-1"};
  const std::vector<opponents::Troops> footmen{{"melee", 50}};
  return {
      {{.name = "pincer", .projects = {barracks, second, third, smithy, swords}, .army = footmen},
       "two-fords",
       "ranged-siege",
       pincer},
      {{.name = "forward-barracks", .miners = 13, .cutters = 5, .army = footmen},
       "two-fords",
       "idle",
       forward_barracks},
      {{.name = "rush-towers",
        .miners = 13,
        .cutters = 6,
        .projects = {barracks, {9, 1, "barracks", 2}, {14, 4, "mill"}, third},
        .army = footmen},
       "long-march",
       "soldier-rush",
       towers_for_a_rush},
      {{.name = "mine-guard",
        .projects = {barracks, mill, second},
        .army = {{"melee", 26}, {"ranged", 12}}},
       "ridge-gap",
       "air",
       mine_guard},
      {{.name = "siege",
        .miners = 15,
        .cutters = 10,
        .projects = {barracks, second, mill, third, smithy},
        .army = {{"melee", 22}, {"ranged", 20}, {"siege", 3}}},
       "two-fords",
       "air",
       siege},
      {{.name = "to-knights",
        .miners = 16,
        .cutters = 9,
        .projects = {barracks, {12, 2, "smithy"}, second, {16, 4, "keep"}, {16, 4, "stables"}},
        .army = {{"melee", 9}, {"cavalry", 30}}},
       "two-fords",
       "idle",
       switch_to_knights},
  };
}

}  // namespace

void record_shows(const support::Path& folder, int seed) {
  const auto rules = game::Rules::bundled();
  arena::Arena arena(rules, {});
  for (const auto& [economy, map, opponent, script] : shows()) {
    const auto report = arena.play({.map = map,
                                    .player = "script",
                                    .opponent = opponent,
                                    .seed = seed,
                                    .max_cycles = game::Cycle(45'000),
                                    .trace = folder / (economy.name + ".jsonl.zst"),
                                    .stand_in = std::make_shared<Person>(economy, script, seed),
                                    .note = "Played by a script that is as untidy as a person."});
    fmt::print("{}: {} at cycle {}\n", economy.name, support::name_of(report.result),
               report.cycles.count());
  }
}

}  // namespace jalad::bench

#include "arena/measures/spell_scenes.h"

#include "game/sorcery.h"

namespace jalad::arena {
namespace {

using game::OrderKind;
using game::Tile;
using game::Unit;

/// Who casts a spell, and for which slot.
struct School {
  std::string caster;
  int slot = 0;
  std::vector<std::string> research;
};

School school_of(const Scene& scene, const std::string& spell) {
  for (const int slot : {0, 1}) {
    for (const std::string caster : {"caster", "elite-cavalry", "sapper"}) {
      for (const auto& own : scene.rules()[scene.type(caster, slot)].spells) {
        if (own.name != spell) continue;
        School school{caster, slot, own.needs};
        std::erase_if(school.research, [&](const std::string& upgrade) {
          return !scene.rules()[scene.rules().id(upgrade)].made_with;
        });
        if (caster == "elite-cavalry")
          school.research.insert(school.research.begin(), "cavalry-training");
        return school;
      }
    }
  }
  throw support::InputError("the conformance suite does not fit these rules: nobody casts {}",
                            spell);
}

/// Starts a scene, and waits for the research and for full mana.
void prepare(Scene& scene, const School& school, int seed) {
  scene.add("temple", school.slot, {school.slot * 29, 0});
  scene.add("academy", school.slot, {3 + school.slot * 23, 0});
  scene.start(seed);
  for (const auto& upgrade : school.research) scene.research(upgrade, school.slot);
  const auto caster = scene.all(school.caster, school.slot).at(0);
  if (scene.rules().has(scene.type(school.caster, school.slot), game::Trait::has_mana))
    scene.run({}, [&] { return scene.view().find(caster)->mana == game::most_mana; });
}

int gaining_mana(Scene& scene) {
  scene.add("caster", 0, {4, 4});
  scene.start();
  return scene.run(
      {}, [&] { return scene.view().find(scene.all("caster")[0])->mana == game::most_mana; });
}

/// From the cast, a soldier walks there and back three times, and the charm ends on the way.
int charmed_walk(Scene& scene, const std::string& spell) {
  const auto school = school_of(scene, spell);
  scene.add(school.caster, school.slot, {14, 14});
  scene.add("melee", school.slot, {2 + 8, 16});
  prepare(scene, school, 1);
  const auto soldier = scene.all("melee", school.slot);
  const auto seen = [&] { return *scene.view().find(soldier[0]); };
  int time = scene.run({{.kind = OrderKind::cast,
                         .actors = scene.all(school.caster, school.slot),
                         .target = soldier[0],
                         .spell = spell}},
                       [&] { return seen().charms != game::Charms(); });
  for (int leg = 0; leg < 6; ++leg) {
    time += scene.run(
        {{.kind = OrderKind::move, .actors = soldier, .tile = Tile{leg % 2 == 0 ? 28 : 3, 16}}},
        [&] { return seen().idle(); });
  }
  return time;
}

int breaking_walls(Scene& scene) {
  for (int y = 4; y < 28; ++y) scene.paint({{16, y}}, game::Ground::wall);
  scene.add("melee", 0, {10, 5});
  scene.start();
  int time = 0;
  for (int y = 5; y < 28; y += 2) {
    const Tile wall{16, y};
    time += scene.run({{.kind = OrderKind::attack, .actors = scene.all("melee"), .tile = wall}},
                      [&] { return walkable(scene.view().terrain()[wall]); });
  }
  return time;
}

/// A sapper blasts a way through a ridge, and a soldier walks through it and back, twice.
int blasting_rock(Scene& scene) {
  for (int y = 0; y < Scene::side; y += 2) scene.paint({{16, y}, 2}, game::Ground::rock);
  scene.add("sapper", 0, {3, 10});
  scene.add("melee", 0, {3, 14});
  scene.start();
  const auto sapper = scene.all("sapper");
  const auto soldier = scene.all("melee");
  int time = scene.run({{.kind = OrderKind::move, .actors = sapper, .tile = Tile{15, 10}}},
                       [&] { return scene.view().find(sapper[0])->idle(); });
  time += scene.run({{.kind = OrderKind::cast,
                      .actors = sapper,
                      .spell = scene.rules()[scene.type("sapper")].spells.at(0).name}},
                    [&] { return scene.all("sapper").empty(); });
  for (const Tile goal : {Tile{28, 4}, Tile{3, 14}, Tile{28, 4}, Tile{3, 14}}) {
    time += scene.run({{.kind = OrderKind::move, .actors = soldier, .tile = goal}},
                      [&] { return scene.view().find(soldier[0])->idle(); });
  }
  return time;
}

game::Units troops(const game::View& view) {
  return game::only(view.own(), [&](const Unit& unit) { return !view.type(unit).is_building(); });
}

int hit_points(const game::View& view) {
  int sum = 0;
  for (const auto* unit : troops(view)) sum += unit->hit_points;
  return sum;
}

}  // namespace

TimedScenes spell_times() {
  TimedScenes all{{"mana: to the full", gaining_mana},
                  {"breach: 12 walls", breaking_walls},
                  {"breach: a ridge", blasting_rock}};
  for (const std::string spell : {"spell-haste", "spell-slow"})
    all.emplace_back("travel: with " + spell,
                     [=](Scene& scene) { return charmed_walk(scene, spell); });
  return all;
}

std::vector<std::string> spells_in_battle() {
  return {"spell-bloodlust", "spell-healing",       "spell-blizzard",     "spell-death-and-decay",
          "spell-fireball",  "spell-death-coil",    "spell-slow",         "spell-haste",
          "spell-polymorph", "spell-runes",         "spell-unholy-armor", "spell-flame-shield",
          "spell-whirlwind", "spell-suicide-bomber"};
}

std::pair<int, int> fight_with_spell(Scene scene, const std::string& spell, int seed) {
  const auto school = school_of(scene, spell);
  const int ours = school.slot;
  const int theirs = 1 - ours;
  for (int i = 0; i < 2; ++i) scene.add(school.caster, ours, {3, 14 + 2 * i});
  for (int i = 0; i < 5; ++i) scene.add("melee", ours, {6, 13 + i});
  for (int i = 0; i < 7; ++i)
    scene.add(i < 4 ? "melee" : "ranged", theirs, {24 + i / 4 * 2, 13 + i % 4});
  prepare(scene, school, seed);
  const int total = hit_points(scene.view(0)) + hit_points(scene.view(1));
  const auto over = [&] { return troops(scene.view(0)).empty() || troops(scene.view(1)).empty(); };
  constexpr int most_rounds = 60;
  for (int round = 0; round < most_rounds && !over(); ++round) {
    std::vector<game::Order> orders;
    for (const int slot : {ours, theirs}) {
      const auto view = scene.view(slot);
      for (const Unit* unit : troops(view)) {
        if (auto cast = best_cast(view, *unit, {spell}, orders); cast && cast->spell == spell) {
          orders.push_back(std::move(*cast));
        } else if (unit->idle()) {
          orders.push_back({.kind = OrderKind::attack,
                            .actors = {unit->id},
                            .tile = troops(scene.view(1 - slot)).back()->tile});
        }
      }
    }
    const auto until = scene.view().now() + 4 * game::beat;
    scene.run(orders, [&] { return over() || scene.view().now() >= until; });
  }
  return {hit_points(scene.view(ours)) - hit_points(scene.view(theirs)), total};
}

}  // namespace jalad::arena

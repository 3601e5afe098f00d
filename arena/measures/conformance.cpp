#include "arena/measures/conformance.h"

#include "arena/measures/scene.h"
#include "arena/measures/sea_scenes.h"
#include "arena/measures/spell_scenes.h"

namespace jalad::arena {
namespace {

using game::Cycle;
using game::OrderKind;
using game::Tile;
using game::UnitId;

constexpr int time_tolerance_percent = 5;
constexpr int health_tolerance_percent = 15;
constexpr int battle_seeds = 6;

/// There and back twice, past a rock in the way.
int travel(Scene scene, const std::string& role) {
  scene.paint({{14, 6}, 6}, game::Ground::rock);
  scene.add(role, 0, {2, 8});
  scene.start();
  const auto unit = scene.all(role);
  int time = 0;
  for (const Tile goal : {Tile{28, 10}, Tile{2, 8}, Tile{24, 18}, Tile{2, 8}}) {
    time += scene.run({{.kind = OrderKind::move, .actors = unit, .tile = goal}},
                      [&] { return scene.view().find(unit[0])->idle(); });
  }
  return time;
}

int gathering(Scene scene, game::Resource resource, int workers, int amount) {
  scene.paint({{20, 6}, 8}, game::Ground::forest);
  scene.add("unit-gold-mine", game::neutral_slot, {2, 8});
  scene.add("hall", 0, {11, 8});
  for (int i = 0; i < workers; ++i) scene.add("worker", 0, {8 + i, 14});
  scene.start();
  std::vector<game::Order> orders;
  for (const auto id : scene.all("worker")) {
    orders.push_back({.kind = OrderKind::harvest,
                      .actors = {id},
                      .tile = Tile{20, 7 + static_cast<int>(orders.size()) % 6}});
    if (resource == game::Resource::gold) orders.back().target = scene.view().mines()[0]->id;
  }
  const int goal = scene.view().me().stock[resource] + amount;
  return scene.run(orders, [&] { return scene.view().me().stock[resource] >= goal; });
}

int making(Scene scene, const std::string& role, const game::Rules& rules) {
  int x = 0;
  for (const char* present : {"hall", "barracks", "mill", "smithy", "tower", "farm", "farm"})
    scene.add(present, 0, {std::exchange(x, x + 4), 0});
  scene.add("worker", 0, {10, 10});
  scene.start();
  const auto product = scene.type(role);
  const int before = scene.view().count(product);
  game::Order order{.kind = *rules[product].made_with,
                    .actors = scene.all(rules[rules.makers(product)[0]].name),
                    .product = product};
  if (order.kind == OrderKind::build) order.tile = {14, 10};
  return scene.run({order}, [&] { return scene.view().count(product) > before; });
}

using Army = std::vector<std::pair<int, std::string>>;

std::string describe(const Army& army) {
  std::string text;
  for (const auto& [count, role] : army)
    text += fmt::format("{}{} {}", text.empty() ? "" : " and ", count, role);
  return text;
}

/// The soldiers and towers of a slot, without its farm.
game::Units fighters(const game::View& view) {
  return game::only(view.own(),
                    [&](const game::Unit& unit) { return view.type(unit).weapon.has_value(); });
}

int health(const game::View& view) {
  int sum = 0;
  for (const auto* unit : fighters(view)) sum += unit->hit_points;
  return sum;
}

/// Each army stands in ranks of six, and attack-moves at the other.
std::pair<int, int> fight(Scene scene, const std::array<Army, 2>& armies, int seed,
                          const game::Rules& rules) {
  // The ships of each side have water, and any others stand on its bank.
  const auto sails = [&](int slot) {
    return rules[scene.type(armies.at(slot)[0].second)].is_ship();
  };
  if (sails(0))
    scene.flood(sails(1) || rules[scene.type(armies[1][0].second)].domain == game::Domain::air
                    ? game::Box{{0, -4}, Scene::side}
                    : game::Box{{-9, -4}, Scene::side});
  for (const int slot : {0, 1}) {
    int rank = 0;
    for (const auto& [count, role] : armies.at(slot)) {
      const int size = rules[scene.type(role)].size;
      for (int i = 0; i < count; ++i) {
        const int depth = rank + i / 6 * size;
        scene.add(role, slot, {slot == 0 ? 6 - depth : 24 + depth, 10 + i % 6 * size});
      }
      rank += (count + 5) / 6 * size;
    }
  }
  scene.start(seed);
  const int total = health(scene.view(0)) + health(scene.view(1));
  const auto over = [&] { return health(scene.view(0)) == 0 || health(scene.view(1)) == 0; };
  constexpr int most_rounds = 40;
  for (int round = 0; round < most_rounds && !over(); ++round) {
    std::vector<game::Order> orders;
    for (const int slot : {0, 1}) {
      const auto view = scene.view(slot);
      const auto idle = game::only(fighters(view), [&](const game::Unit& unit) {
        return unit.idle() && !view.type(unit).is_building();
      });
      if (!idle.empty())
        orders.push_back({.kind = OrderKind::attack,
                          .actors = game::ids(idle),
                          .tile = fighters(scene.view(1 - slot))[0]->tile});
    }
    const Cycle until = scene.view().now() + 10 * game::beat;
    scene.run(orders, [&] { return over() || scene.view().now() >= until; });
  }
  return {health(scene.view(0)) - health(scene.view(1)), total};
}

}  // namespace

std::vector<Figure> measure_conformance(const EngineMaker& make_engine, const game::Rules& rules) {
  std::vector<Figure> figures;
  const auto time = [&](const std::string& name, int cycles) {
    figures.push_back({name, cycles, cycles * time_tolerance_percent / 100});
  };
  for (const std::string role : {"worker", "melee", "cavalry", "siege", "flyer"})
    time("travel: " + role, travel({make_engine, rules}, role));
  for (const int workers : {1, 8}) {
    time(fmt::format("gather: gold, {} workers", workers),
         gathering({make_engine, rules}, game::Resource::gold, workers, 1000 * workers));
    time(fmt::format("gather: wood, {} workers", workers),
         gathering({make_engine, rules}, game::Resource::wood, workers, 300 * workers));
  }
  for (const std::string role : {"farm", "barracks", "hall", "worker", "melee", "siege", "keep",
                                 "guard-tower", "melee-damage-1"}) {
    time("make: " + role, making({make_engine, rules}, role, rules));
  }

  const std::vector<std::array<Army, 2>> battles{
      {{{{1, "melee"}}, {{1, "melee"}}}},
      {{{{6, "melee"}}, {{4, "melee"}}}},
      {{{{18, "melee"}}, {{14, "melee"}}}},
      {{{{6, "ranged"}}, {{4, "ranged"}}}},
      {{{{6, "melee"}}, {{6, "ranged"}}}},
      {{{{12, "ranged"}}, {{6, "melee"}}}},
      {{{{4, "cavalry"}}, {{6, "melee"}}}},
      {{{{6, "melee"}, {6, "ranged"}}, {{6, "cavalry"}}}},
      {{{{6, "melee"}, {2, "siege"}}, {{6, "melee"}, {4, "ranged"}}}},
      {{{{2, "siege"}}, {{3, "melee"}}}},
      {{{{6, "melee"}}, {{2, "guard-tower"}}}},
      {{{{6, "melee"}}, {{2, "cannon-tower"}}}},
      {{{{2, "siege"}}, {{2, "guard-tower"}}}},
      {{{{2, "flyer"}}, {{6, "ranged"}}}},
      {{{{8, "worker"}}, {{2, "melee"}}}},
      {{{{4, "destroyer"}}, {{3, "destroyer"}}}},
      {{{{2, "battleship"}}, {{4, "destroyer"}}}},
      {{{{2, "battleship"}, {3, "destroyer"}}, {{6, "destroyer"}}}},
      {{{{3, "submarine"}}, {{2, "submarine"}}}},
      {{{{1, "submarine"}}, {{2, "destroyer"}}}},
      {{{{3, "destroyer"}}, {{2, "flyer"}}}},
      {{{{3, "destroyer"}}, {{2, "guard-tower"}}}},
      {{{{2, "battleship"}}, {{2, "cannon-tower"}}}},
  };
  const auto battle = [&](const std::string& name, auto&& play) {
    Figure figure{name};
    for (int seed = 1; seed <= battle_seeds; ++seed) {
      const auto [left, total] = play(seed);
      figure.value += left;
      figure.tolerance = total * health_tolerance_percent / 100;
    }
    figure.value /= battle_seeds;
    figures.push_back(std::move(figure));
  };
  for (const auto& armies : battles) {
    battle(fmt::format("battle: {} against {}", describe(armies[0]), describe(armies[1])),
           [&](int seed) {
             return fight({make_engine, rules}, armies, seed, rules);
           });
  }
  for (const auto& scenes :
       {sea_scenes(), rules.data().spells.empty() ? TimedScenes() : spell_times()}) {
    for (const auto& [name, measure] : scenes) {
      Scene scene(make_engine, rules);
      time(name, measure(scene));
    }
  }
  for (const auto& spell :
       rules.data().spells.empty() ? std::vector<std::string>() : spells_in_battle()) {
    battle("battle: with " + spell, [&](int seed) {
      return fight_with_spell({make_engine, rules}, spell, seed);
    });
  }
  return figures;
}

}  // namespace jalad::arena

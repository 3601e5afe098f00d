#include "arena/measures/conformance.h"

#include "game/legality.h"
#include "stratagus_bridge/files/map_file.h"
#include "support/error.h"
#include "support/temporary_folder.h"

namespace jalad::arena {
namespace {

using game::Cycle;
using game::OrderKind;
using game::Tile;
using game::UnitId;

constexpr int side = 32;
constexpr int time_tolerance_percent = 5;
constexpr int health_tolerance_percent = 15;
constexpr int battle_seeds = 6;
constexpr Cycle longest_scene{12'000};

/// A small map that is set up and then played, with humans in slot 0 and orcs in slot 1.
class Scene {
 public:
  Scene(const EngineMaker& make_engine, const game::Rules& rules)
      : make_engine_(make_engine),
        rules_(rules),
        map_{.terrain = std::make_shared<game::Terrain>(game::Grid(side, side, game::Ground::land)),
             .players = {{0, game::Race::human, {20'000, 20'000, 20'000}}, {1, game::Race::orc}}} {}

  [[nodiscard]] game::TypeId type(const std::string& role, int owner = 0) const {
    return rules_.require(role, owner == 1 ? game::Race::orc : game::Race::human);
  }
  void add(const std::string& role, int owner, Tile tile) {
    map_.units.push_back(
        {.type = type(role, owner), .owner = owner, .tile = tile, .amount = 100'000});
  }
  void paint(game::Box box, game::Ground ground) {
    box.for_each([&](Tile tile) { map_.terrain = map_.terrain->with({{tile, ground}}); });
  }
  void start(int seed = 1) {
    add("farm", 0, {0, side - 2});
    add("farm", 1, {side - 2, side - 2});
    wargus_files::write_map(folder_ / "scene.smp", map_, rules_);
    engine_ = make_engine_({folder_ / "scene.smp", {{{0, ""}, {1, ""}}}, seed});
  }

  [[nodiscard]] game::View view(int slot = 0) const { return {engine_->state(), rules_, slot}; }
  [[nodiscard]] std::vector<UnitId> all(const std::string& role) const {
    return game::ids(
        game::only(view().own(), [&](const game::Unit& unit) { return unit.type == type(role); }));
  }
  /// Gives the orders, and then the cycles until `over` holds.
  int run(std::vector<game::Order> orders, const std::function<bool()>& over) {
    for (auto& order : orders) {
      const auto refusal =
          game::Referee(view(engine_->state().find(order.actors.at(0))->owner)).refusal(order);
      if (refusal)
        throw support::InputError("the conformance suite does not fit these rules: {}", *refusal);
    }
    const Cycle begun = engine_->state().cycle;
    do {
      engine_->advance(std::exchange(orders, {}));
    } while (!over() && engine_->state().cycle - begun < longest_scene);
    return (engine_->state().cycle - begun).count();
  }

 private:
  const EngineMaker& make_engine_;
  const game::Rules& rules_;
  game::State map_;
  support::TemporaryFolder folder_;
  std::unique_ptr<game::Engine> engine_;
};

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
  };
  for (const auto& armies : battles) {
    Figure figure{fmt::format("battle: {} against {}", describe(armies[0]), describe(armies[1]))};
    for (int seed = 1; seed <= battle_seeds; ++seed) {
      const auto [left, total] = fight({make_engine, rules}, armies, seed, rules);
      figure.value += left;
      figure.tolerance = total * health_tolerance_percent / 100;
    }
    figure.value /= battle_seeds;
    figures.push_back(std::move(figure));
  }
  return figures;
}

}  // namespace jalad::arena

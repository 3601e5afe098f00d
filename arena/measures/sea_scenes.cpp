#include "arena/measures/sea_scenes.h"

#include <fmt/format.h>

namespace jalad::arena {
namespace {

using game::OrderKind;
using game::Tile;

constexpr Tile oil_field{20, 14};

/// Water from x = 7 to 26 and y = 5 to 24.
void add_lake(Scene& scene) { scene.flood({{7, 5}, 20}); }

void add_harbor(Scene& scene) {
  add_lake(scene);
  scene.add("shipyard", 0, {6, 8});
  scene.add("foundry", 0, {6, 20});
  scene.add("mill", 0, {0, 0});
  for (const int x : {4, 6, 8}) scene.add("farm", 0, {x, 0});
  scene.add("unit-oil-patch", game::neutral_slot, oil_field);
}

/// There and back twice, round an island.
int voyage(Scene& scene, const std::string& role) {
  add_lake(scene);
  scene.paint({{14, 10}, 7}, game::Ground::coast);
  scene.paint({{15, 11}, 5}, game::Ground::land);
  scene.add(role, 0, {8, 12});
  scene.start();
  const auto ship = scene.all(role);
  int time = 0;
  for (const Tile goal : {Tile{24, 13}, Tile{8, 12}, Tile{22, 22}, Tile{8, 6}}) {
    time += scene.run({{.kind = OrderKind::move, .actors = ship, .tile = goal}},
                      [&] { return scene.view().find(ship[0])->idle(); });
  }
  return time;
}

int making_at_sea(Scene& scene, const std::string& role) {
  add_harbor(scene);
  scene.add("worker", 0, {2, 14});
  scene.add("tanker", 0, {12, 12});
  scene.start();
  const auto& rules = scene.rules();
  const auto product = scene.type(role);
  const int before = scene.view().count(product);
  game::Order order{.kind = *rules[product].made_with,
                    .actors = scene.all(rules[rules.makers(product)[0]].name),
                    .product = product};
  if (order.kind == OrderKind::build) order.tile = rules[product].shore ? Tile{6, 14} : oil_field;
  return scene.run({order}, [&] { return scene.view().count(product) > before; });
}

/// From the order for a platform, until each tanker has brought in eight loads.
int hauling(Scene& scene, int tankers) {
  add_harbor(scene);
  for (int i = 0; i < tankers; ++i) scene.add("tanker", 0, {12, 8 + 3 * i});
  scene.start();
  auto ships = scene.all("tanker");
  const int goal = scene.view().me().stock.oil + 800 * tankers;
  int time = scene.run({{.kind = OrderKind::build,
                         .actors = {ships[0]},
                         .tile = oil_field,
                         .product = scene.type("platform")}},
                       [&] { return scene.view().count(scene.type("platform")) > 0; });
  ships.erase(ships.begin());
  std::vector<game::Order> orders;
  if (!ships.empty())
    orders.push_back(
        {.kind = OrderKind::harvest, .actors = ships, .target = scene.all("platform")[0]});
  return time + scene.run(orders, [&] { return scene.view().me().stock.oil >= goal; });
}

/// Six soldiers board, cross the lake and land, and then the same way back.
int ferrying(Scene& scene) {
  add_lake(scene);
  scene.add("transport", 0, {6, 14});
  for (int i = 0; i < 6; ++i) scene.add("melee", 0, {1, 12 + i});
  scene.start();
  const auto ship = scene.all("transport");
  const auto aboard = [&] { return scene.view().passengers(*scene.view().find(ship[0])).size(); };
  int time = 0;
  for (const Tile goal : {Tile{26, 8}, Tile{6, 20}, Tile{26, 20}, Tile{6, 8}}) {
    time += scene.run({{.kind = OrderKind::board, .actors = scene.all("melee"), .target = ship[0]}},
                      [&] { return aboard() == 6; });
    time += scene.run({{.kind = OrderKind::unload, .actors = ship, .tile = goal}},
                      [&] { return aboard() == 0; });
  }
  return time;
}

}  // namespace

TimedScenes sea_scenes() {
  TimedScenes all;
  for (const std::string role : {"tanker", "transport", "destroyer", "battleship", "submarine"})
    all.emplace_back("travel: " + role, [=](Scene& scene) { return voyage(scene, role); });
  for (const std::string role :
       {"shipyard", "refinery", "platform", "tanker", "transport", "destroyer", "battleship"})
    all.emplace_back("make: " + role, [=](Scene& scene) { return making_at_sea(scene, role); });
  for (const int tankers : {1, 3}) {
    all.emplace_back(fmt::format("gather: oil, {} tankers", tankers),
                     [=](Scene& scene) { return hauling(scene, tankers); });
  }
  all.emplace_back("ferry: 6 melee", ferrying);
  return all;
}

}  // namespace jalad::arena

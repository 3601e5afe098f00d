#include "arena/measures/scene.h"

#include "game/legality.h"
#include "stratagus_bridge/files/map_file.h"
#include "support/error.h"

namespace jalad::arena {
namespace {

constexpr game::Cycle longest_scene{12'000};
constexpr game::Resources plenty{20'000, 20'000, 20'000};

}  // namespace

Scene::Scene(const EngineMaker& make_engine, const game::Rules& rules)
    : make_engine_(make_engine),
      rules_(rules),
      map_{.terrain = std::make_shared<game::Terrain>(game::Grid(side, side, game::Ground::land)),
           .players = {{0, game::Race::human, plenty}, {1, game::Race::orc, plenty}}} {}

void Scene::add(const std::string& role, int owner, game::Tile tile) {
  map_.units.push_back(
      {.type = type(role, owner), .owner = owner, .tile = tile, .amount = 100'000});
}

void Scene::paint(game::Box box, game::Ground ground) {
  std::vector<game::GroundChange> changes;
  box.for_each([&](game::Tile tile) { changes.push_back({tile, ground}); });
  map_.terrain = map_.terrain->with(changes);
}

void Scene::flood(game::Box box) {
  paint(box.grown(1), game::Ground::coast);
  paint(box, game::Ground::water);
}

void Scene::start(int seed) {
  add("farm", 0, {0, side - 2});
  add("farm", 1, {side - 2, side - 2});
  wargus_files::write_map(folder_ / "scene.smp", map_, rules_);
  engine_ = make_engine_({folder_ / "scene.smp", {{{0, ""}, {1, ""}}}, seed});
}

std::vector<game::UnitId> Scene::all(const std::string& role, int slot) const {
  return game::ids(game::only(
      view(slot).own(), [&](const game::Unit& unit) { return unit.type == type(role, slot); }));
}

int Scene::run(std::vector<game::Order> orders, const std::function<bool()>& over) {
  for (auto& order : orders) {
    const auto refusal =
        game::Referee(view(engine_->state().find(order.actors.at(0))->owner)).refusal(order);
    if (refusal)
      throw support::InputError("the conformance suite does not fit these rules: {}", *refusal);
  }
  const game::Cycle begun = engine_->state().cycle;
  do {
    engine_->advance(std::exchange(orders, {}));
  } while (!over() && engine_->state().cycle - begun < longest_scene);
  return (engine_->state().cycle - begun).count();
}

void Scene::research(const std::string& role, int slot) {
  const auto upgrade = type(role, slot);
  run({{.kind = game::OrderKind::research,
        .actors = all(rules_[rules_.makers(upgrade).at(0)].name, slot),
        .product = upgrade}},
      [&] { return view(slot).count(upgrade) > 0; });
}

}  // namespace jalad::arena

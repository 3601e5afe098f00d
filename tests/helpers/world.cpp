#include "tests/helpers/world.h"

#include "behaviors/parse.h"
#include "support/error.h"

namespace jalad::tests {

const game::Rules& rules() {
  static const auto bundled = game::Rules::bundled();
  return bundled;
}

const behaviors::Vocabulary& vocabulary() {
  static const behaviors::Vocabulary standard(rules());
  return standard;
}

World::World(int side)
    : state{
          game::Cycle(1),
          std::make_shared<game::Terrain>(game::Grid(side, side, game::Ground::land)),
          {{0, game::Race::human, {2000, 1000, 1000}}, {1, game::Race::orc, {2000, 1000, 1000}}}} {
  state.units.reserve(1000);  // So that the references that add() gives stay good.
}

game::Unit& World::add(std::string_view role, int owner, game::Tile tile) {
  const auto id = type(role, owner < 2 ? state.players[owner].race : game::Race::human);
  state.units.push_back({.id = game::UnitId{++last_id},
                         .type = id,
                         .owner = owner,
                         .tile = tile,
                         .hit_points = rules()[id].hit_points,
                         .amount = rules()[id].gives ? 50'000 : 0});
  count_food();
  return state.units.back();
}

void World::paint(game::Box box, game::Ground ground) {
  std::vector<game::GroundChange> changes;
  box.for_each([&](game::Tile tile) { changes.push_back({tile, ground}); });
  state.terrain = state.terrain->with(changes);
}

void World::add_strait(int west, int east) {
  for (int y = 0; y < state.terrain->height(); ++y) {
    for (int x = west - 1; x <= east + 1; ++x)
      paint({{x, y}}, x < west || x > east ? game::Ground::coast : game::Ground::water);
  }
}

void World::add_bases(int workers) {
  paint({{0, 14}, 4}, game::Ground::forest);
  add("unit-gold-mine", game::neutral_slot, {0, 0});
  add("hall", 0, {6, 5});
  add("farm", 0, {12, 0});
  add("farm", 0, {15, 0});
  for (int i = 0; i < workers; ++i) add("worker", 0, {4 + i, 10});
  add("hall", 1, {26, 26});
}

void World::count_food() {
  for (auto& player : state.players) {
    player.supply = player.demand = 0;
    for (const auto& unit : state.units) {
      if (unit.owner != player.slot || !unit.complete()) continue;
      player.supply += rules()[unit.type].supply;
      player.demand += rules()[unit.type].demand;
    }
  }
}

std::string input_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const support::InputError& error) {
    return error.what();
  }
  return "no error";
}

arena::Venue quick_venue(arena::Venue venue) {
  venue.config.rehearsal = {.enabled = false, .trials = false};
  return venue;
}

behaviors::Library parse(const std::string& text) {
  auto words = vocabulary();
  return behaviors::parse_library(text, "text", words);
}

}  // namespace jalad::tests

#pragma once

#include <map>

#include "game/engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// Just enough of a game to close the loop: units walk a tile a beat through anything, work takes a
/// fifth of its time, and gatherers earn where they stand. It says nothing about Wargus.
class FakeEngine : public game::Engine {
 public:
  explicit FakeEngine(World start) : world(std::move(start)) {}

  [[nodiscard]] std::string name() const override { return "fake"; }
  [[nodiscard]] const game::State& state() const override { return world.state; }
  void advance(const std::vector<game::Order>& orders) override;
  void kill(game::UnitId unit) override { find(unit)->hit_points = 0; }

  World world;
  int sites_to_block = 0;  ///< So many builders will give up on arrival.

 private:
  game::Unit* find(game::UnitId id) { return const_cast<game::Unit*>(world.state.find(id)); }
  void start(game::Unit& unit, const game::Order& order);
  /// These are true once the order is over.
  bool carry_out(game::Unit& unit, const game::Order& order);
  bool work(game::Unit& unit, game::TypeId product);
  bool build(game::Unit& worker, const game::Order& order);
  bool harvest(game::Unit& worker, const game::Order& order);
  bool fight(game::Unit& unit, const game::Order& order);

  std::map<game::UnitId, game::Order> orders_;
};

}  // namespace jalad::tests

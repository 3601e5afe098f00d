#pragma once

#include "simulator/simulator.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// The built-in engine on a world that can be changed up to the first advance(), and shows the game
/// from then on. To keep scenes short, making and gathering take a fifth of their time.
class Stage : public game::Engine {
 public:
  explicit Stage(World start) : world(std::move(start)) {}

  [[nodiscard]] std::string name() const override { return "builtin"; }
  [[nodiscard]] const game::State& state() const override { return world.state; }
  void advance(const std::vector<game::Order>& orders) override;
  void kill(game::UnitId unit) override;

  World world;
  int sites_to_block = 0;  ///< So many orders to build will come to nothing.

 private:
  simulator::Simulator& engine();

  std::optional<simulator::Simulator> engine_;
};

}  // namespace jalad::tests

#pragma once

#include "simulator/simulator.h"
#include "stratagus_bridge/files/triggers.h"

namespace jalad::arena {

/// The built-in engine on a map with triggers, which are tried after each beat.
class TriggeredGame : public simulator::Simulator {
 public:
  /// `on_left_out` is told once of each thing that a trigger cannot do here.
  TriggeredGame(Simulator game, wargus_files::Triggers triggers,
                std::function<void(const std::string&)> on_left_out)
      : Simulator(std::move(game)),
        triggers_(std::move(triggers)),
        on_left_out_(std::move(on_left_out)) {}

  void advance(const std::vector<game::Order>& orders) override {
    Simulator::advance(orders);
    const auto outcome = triggers_.run(state());
    verdict_ = outcome.verdict;
    for (const auto& what : outcome.left_out) on_left_out_(what);
  }
  [[nodiscard]] std::optional<game::Result> verdict() const override { return verdict_; }
  /// Lua's state cannot be saved, so the game is resumed by giving its orders again.
  [[nodiscard]] std::string save() const override { return {}; }

 private:
  wargus_files::Triggers triggers_;
  std::function<void(const std::string&)> on_left_out_;
  std::optional<game::Result> verdict_;
};

}  // namespace jalad::arena

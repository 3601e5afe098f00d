#pragma once

#include <string>
#include <vector>

#include "game/engine.h"
#include "game/position.h"
#include "simulator/movement.h"

namespace jalad::simulator {

/// The built-in engine. It is deterministic, in integers, and a value: a copy plays on by itself.
/// The rules must outlive it.
class Simulator : public game::Engine {
 public:
  /// Plays two slots of `map`, and closes the others. Throws InputError if the map lacks one.
  Simulator(const game::Rules& rules, const game::State& map, std::array<int, 2> slots, int seed);
  /// The same for a setup's seats, teams, fog and seed.
  Simulator(const game::Rules& rules, const game::State& map, const game::Setup& setup);
  /// Goes on from a moment of any game. What its state does not show is guessed.
  Simulator(const game::Rules& rules, const game::Position& position, int seed);
  /// Goes on from what save() gave under the same rules.
  Simulator(const game::Rules& rules, const std::string& saved);

  /// Gives the first player's enemies what Wargus gives a stock AI at a difficulty, if that is
  /// above `last_fair_difficulty`: free resources, and faster building and gathering.
  void set_difficulty(int level);
  static constexpr int last_fair_difficulty = 3;

  [[nodiscard]] std::string name() const override { return "builtin"; }
  [[nodiscard]] const game::State& state() const override { return state_; }
  void advance(const std::vector<game::Order>& orders) override;
  void reseed(int seed) override { world_.random.state = static_cast<std::uint64_t>(seed); }
  void kill(game::UnitId unit) override { doomed_.push_back(unit); }

  [[nodiscard]] std::string save() const override;
  /// The tiles that its searches for paths have looked at, which is much of its work.
  [[nodiscard]] long searched() const { return movement_.searched(); }

 private:
  void publish();

  game::Resources gifts_;  // To each of the first player's enemies, each minute.
  World world_;
  Movement movement_;
  game::State state_;
  std::vector<game::UnitId> doomed_;
};

/// What the built-in engine leaves out of a game of these slots: the spells that the rules lack.
std::vector<std::string> left_out(const game::State& map, std::array<int, 2> slots,
                                  const game::Rules& rules);

}  // namespace jalad::simulator

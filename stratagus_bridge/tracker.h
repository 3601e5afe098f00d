#pragma once

#include <map>

#include "game/state.h"
#include "support/json.h"

namespace jalad::stratagus_bridge {

/// Builds states from the changes that observe.lua reports. The engine reuses its unit numbers, so
/// each unit gets an id of our own.
class Tracker {
 public:
  explicit Tracker(const game::Rules& rules) : rules_(rules) {}

  void apply(const support::Json& report);
  /// For a game whose reports do not say who is allied.
  void set_allies(int slot, const std::vector<int>& allies) {
    for (auto& player : state_.players) {
      if (player.slot == slot) player.allies = allies;
    }
  }

  [[nodiscard]] const game::State& state() const { return state_; }
  /// The local player's result, once a trigger has ended the game.
  [[nodiscard]] std::optional<game::Result> verdict() const { return verdict_; }
  /// The units of the present state, by the engine's numbers.
  [[nodiscard]] const std::map<int, game::UnitId>& ids() const { return ids_; }
  /// The engine's number for a unit of the present state.
  [[nodiscard]] int number_of(game::UnitId id) const { return numbers_.at(id); }
  /// The unit of the present state that has one of the engine's numbers, or null.
  [[nodiscard]] const game::Unit* unit_numbered(int number) const {
    const auto found = ids_.find(number);
    return found != ids_.end() ? state_.find(found->second) : nullptr;
  }

 private:
  void apply_player(const support::Json& report, game::PlayerState& player) const;
  void apply_unit(const support::Json::Array& row);
  [[nodiscard]] std::vector<game::TypeId> types(const support::Json& names) const;

  const game::Rules& rules_;
  game::State state_;
  std::map<int, game::UnitId> ids_;
  std::map<game::UnitId, int> numbers_;
  int last_id_ = 0;
  int last_patch_ = 0;
  std::optional<game::Result> verdict_;
};

}  // namespace jalad::stratagus_bridge

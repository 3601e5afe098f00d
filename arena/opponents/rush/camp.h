#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/opponents/hands.h"

namespace jalad::opponents {

/// What the three ways of writing one footman rush have in common, for one beat: what is believed,
/// and what a unit can do. Only deciding who does what, and when, is left to them.
class Camp {
 public:
  Camp(Works& works, const game::View& seen);

  [[nodiscard]] bool is_worker(const game::Unit& unit) const { return view.type(unit).is_worker(); }
  [[nodiscard]] bool is_soldier(const game::Unit& unit) const {
    return view.type(unit).is_soldier();
  }
  [[nodiscard]] bool is_building(const game::Unit& unit) const {
    return view.type(unit).is_building();
  }

  [[nodiscard]] bool building_due() const { return due_.has_value(); }
  /// Whether a building is due and this worker could go.
  [[nodiscard]] bool can_build(const game::Unit& worker) const {
    return due_ && hands_.free(worker);
  }
  [[nodiscard]] bool is_building_something(const game::Unit& worker) const {
    return hands_.on_a_job(worker);
  }
  /// The youngest workers cut wood while that is short.
  [[nodiscard]] bool should_cut(const game::Unit& worker) const {
    return first_cutter_ && worker.id >= *first_cutter_;
  }
  [[nodiscard]] bool in_danger(const game::Unit& worker) const;
  [[nodiscard]] bool can_train(const game::Unit& building) const {
    return recruit_for(building).has_value();
  }
  [[nodiscard]] bool raided() const { return !raiders_.empty(); }
  [[nodiscard]] bool wave_ready() const { return wave_ready_; }

  void build(const game::Unit& worker);
  void mine(const game::Unit& worker) { gather(worker, game::Resource::gold); }
  void cut(const game::Unit& worker);
  void escape(const game::Unit& worker);
  void train(const game::Unit& building);
  void defend(const game::Unit& soldier) { strike(soldier, raiders_, "defend"); }
  void attack(const game::Unit& soldier) { strike(soldier, view.enemies(), "destroy(all)"); }

  std::vector<game::Command> commands() { return std::move(hands_.commands); }

  const game::View& view;

 private:
  [[nodiscard]] std::optional<std::string> recruit_for(const game::Unit& building) const;
  /// Whether it is a unit's turn to have a standing order looked at again.
  [[nodiscard]] bool has_turn(const game::Unit& unit) const;
  void gather(const game::Unit& worker, game::Resource resource);
  void strike(const game::Unit& soldier, const game::Units& targets, const char* label);

  Hands hands_;
  std::optional<std::string> due_;  // A building that can be paid for now.
  std::string due_label_;
  game::Resources saving_;  // For the next building.
  std::optional<game::UnitId> first_cutter_;
  std::optional<game::Tile> tree_;  // In the way to the enemy.
  game::Units raiders_;
  bool wave_ready_ = false;
};

}  // namespace jalad::opponents

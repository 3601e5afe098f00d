#pragma once

#include <deque>
#include <functional>

#include "arena/opponents/untidy.h"
#include "game/engine.h"

namespace jalad::bench {

/// A scripted player with a person's untidiness. An untidy sparring player runs its economy, with
/// lapses, stray clicks and cancelled orders, and a script commands the rest by clicking on tiles.
/// Each click takes a moment, selects nine units at most, and lands up to two tiles off. Some go to
/// the wrong place altogether, and are taken back. No order has a label.
class Person : public game::Player {
 public:
  using Ids = std::vector<game::UnitId>;
  /// It is asked whenever no click is waiting.
  using Script = std::function<void(Person& me, const game::View& view)>;

  Person(opponents::Strategy economy, Script script, int seed);
  std::vector<game::Command> act(const game::View& view) override;

  /// The soldiers of a class that the script has not taken.
  [[nodiscard]] Ids spare(const std::string& units) const;
  /// Takes that many of those from the economy's care.
  Ids take(const std::string& units, std::size_t count);
  /// How many of these are alive, and how many of them are near a tile.
  [[nodiscard]] int alive(const Ids& units) const;
  [[nodiscard]] int near(const Ids& units, game::Tile tile) const;

  void click(game::OrderKind kind, const Ids& units, std::optional<game::Tile> tile);
  /// Has a worker put up a building as near to a tile as it can. Nothing else is bought until it
  /// has begun. Gives how many of that role there are, and does nothing if that is `count`.
  int build(const char* role, int count, game::Tile tile);
  void upgrade(const char* role);
  /// Sends the idle among those who have attacked at the nearest enemy, and more `wave` at a time.
  void press_on(const Ids& first, std::size_t wave);

  int stage = 0;
  game::Cycle since{};
  std::array<Ids, 2> groups;
  std::function<bool(const std::string& role)> shuns;  ///< What the economy may not train for now.

 private:
  opponents::UntidyScript economy_;
  Script script_;
  support::Random random_;
  const game::View* view_ = nullptr;
  std::deque<game::Order> clicks_;
  game::Cycle next_click_{};
  Ids taken_;
  Ids attackers_;
  std::optional<game::UnitId> builder_;
  bool saving_ = false;
};

}  // namespace jalad::bench

#pragma once

#include "learning/deeds.h"

namespace jalad::learning {

/// More units than this that go somewhere together are no scouts.
constexpr std::size_t most_scouts = 2;

/// A place that a unit was sent to, and did come to.
struct Stop {
  game::Tile tile;
  std::vector<std::size_t> deeds;  ///< By index: the one that sent it, and any that kept it there.
  game::Cycle ordered{};
  Interval stay;
  bool marched = false;   ///< By an order to move, and not to attack whatever is on the way.
  bool held = false;      ///< It was told to stand its ground, or to patrol.
  bool homeward = false;  ///< It came back from afar.
};

/// One unit's time from its first order to go somewhere until it fell, turned back or went to work.
struct Outing {
  game::UnitId unit{};
  std::vector<Stop> stops;  ///< Before its strike.
  /// By index: the first order to attack outside our own base, and those that followed.
  std::vector<std::size_t> strikes;
  game::Tile aim;                       ///< Of the first.
  std::optional<std::size_t> recall;    ///< The order by which it went home or to work.
  std::optional<std::size_t> building;  ///< Or the one by which it built where it had gone.
  game::Cycle end{};
  /// By index: the orders that sent it to a tile under fog, whether or not it came there.
  std::vector<std::size_t> walks;

  [[nodiscard]] bool empty() const { return stops.empty() && strikes.empty() && walks.empty(); }
};

/// The orders say where units were meant to go, and the states whether they went. So a stray click
/// that was taken back leaves no stop.
std::vector<Outing> find_outings(const std::vector<Deed>& deeds,
                                 const Demonstration& demonstration);

/// Whether a tile is nearer to one of our halls, or to home, than to the enemy's.
bool on_our_side(game::Tile tile, const game::View& view);

}  // namespace jalad::learning

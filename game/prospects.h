#pragma once

#include "game/view.h"

namespace jalad::game {

/// What some units are worth in a war: their price in gold and wood, less their wounds. Buildings
/// that cannot shoot count half.
int worth(const View& view, const Units& units);

/// How well a game stands for a player, from 0 when it is lost to 1 when it is won. It is the
/// player's share of the worth of all that is in the field.
double prospects(const View& view);

/// Follows a game to measure how strong a player's opposition was.
class Opposition {
 public:
  void note(const View& view);
  /// The most worth that the enemy gained, as a share of what the player had gained by then. It is
  /// 0 for an enemy that made nothing, and at most 1.
  [[nodiscard]] double strength() const;

 private:
  struct Worths {
    int own = 0;
    int enemy = 0;
  };
  std::optional<Worths> first_;
  Worths gained_;
};

}  // namespace jalad::game

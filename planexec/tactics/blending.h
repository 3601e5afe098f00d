#pragma once

#include <map>
#include <optional>
#include <vector>

#include "game/view.h"

namespace jalad::tactics {

/// What one part of a squad wants one unit to do.
struct Intent {
  /// The higher wins a unit that two parts want.
  enum class Urgency { travel, position, strike, survive };

  game::UnitId unit{};
  Urgency urgency = Urgency::travel;
  game::OrderKind kind = game::OrderKind::move;
  std::optional<game::Tile> tile;
  std::optional<game::UnitId> target;
  int slack = 0;  ///< An order to a tile that is this near will do as well.
};

/// Turns intents into few orders that do not conflict. It remembers each unit's last one.
struct Blender {
  std::map<game::UnitId, game::Order> standing;

  /// Each unit follows its most urgent intent, the first among equals, unless it is at that
  /// already. Units with the same order share one.
  std::vector<game::Order> blend(std::vector<Intent> intents, const game::View& view);

  [[nodiscard]] const game::Order* last(game::UnitId unit) const {
    const auto found = standing.find(unit);
    return found != standing.end() ? &found->second : nullptr;
  }

  void saved(auto&& keep) { keep("standing", standing); }
};

}  // namespace jalad::tactics

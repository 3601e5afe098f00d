#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/claims.h"
#include "game/view.h"

namespace jalad::reflexes {

/// A unit that the reflexes have taken from the plan.
struct Loan {
  game::Cycle until{};
  std::optional<game::Resource> gathered;  ///< A worker goes back to it.

  void saved(auto&& keep) {
    keep("until", until);
    keep("gathered", gathered);
  }
};

using Loans = std::map<game::UnitId, Loan>;

/// What acts can see and do in one beat.
struct Moment {
  const game::View& view;
  const game::Claims& claims;  ///< The plan's, as of the beat before.
  Loans& loans;
  std::vector<game::Command> commands;
  std::string origin;  ///< Of the act that is running.

  /// Whether an order would reach it, and no earlier act of this beat has given it one.
  [[nodiscard]] bool can_order(const game::Unit& unit) const;
  /// Likewise, and neither the plan nor a reflex has a task for it.
  [[nodiscard]] bool free(const game::Unit& unit) const {
    return claims.free(unit.id) && !loans.contains(unit.id) && can_order(unit);
  }
  /// Without those that the plan has sent to fight.
  [[nodiscard]] game::Units workers() const;

  /// Keeps a unit from the plan for so long. To keep it longer, an act borrows it again.
  void borrow(const game::Unit& unit, game::Cycle time);
  void order(game::Order given) { commands.push_back({std::move(given), "reflex", 0, {}, origin}); }
};

}  // namespace jalad::reflexes

#pragma once

// What the state of a game rules out, whatever the plan is.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/holdup.h"
#include "game/view.h"

namespace jalad::diagnosis {

struct AbstractTrace;

Standing standing_in(const game::View& view);

/// Such as "3 flyer and 1 hall", or "nothing".
std::string roll_call(const game::View& view, const game::Units& units);

/// Why a resource does not come in. If `possible`, just why no order could make it come.
std::optional<Holdup> obstacle_to_income(const game::View& view, game::Resource resource,
                                         bool possible = false);

/// Why there will be no more food to spare.
std::optional<Holdup> obstacle_to_food(const game::View& view);

/// Why one more of a type cannot be made, now or by waiting. It goes through all that the type
/// needs. If `possible`, just why no orders could make it.
std::optional<Holdup> obstacle_to_making(const game::View& view, game::TypeId product,
                                         bool possible = false);

/// Likewise for the first of some counts of one type each that is not met.
std::optional<Holdup> obstacle_to_counts(const game::View& view,
                                         const std::vector<behaviors::Threshold>& needs);

/// If a resource that a type lacks has not come in of late, although workers are sent for it. They
/// can be on their way for ever, as when they are shut in. The trace must have come as far as the
/// view.
std::optional<Holdup> obstacle_to_saving(const game::View& view, game::TypeId product,
                                         const AbstractTrace& trace);

/// If none of our soldiers and warships can hit anything that the enemy has left.
std::optional<Holdup> obstacle_to_hitting(const game::View& view);

/// Whether water is in the way, and the player has a transport or is an agent that could get one.
bool ferry_serves(const AbstractTrace& trace, const game::View& view);

/// Tells a forest that is in the way from water and rock. It is for the states of one game.
class Barriers {
 public:
  /// What keeps soldiers on foot from all of the enemy that does not fly.
  std::optional<Holdup> between(const game::View& view);

 private:
  std::shared_ptr<const game::Terrain> cleared_;  // Without its trees.
};

}  // namespace jalad::diagnosis

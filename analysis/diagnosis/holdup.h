#pragma once

// What kept a player from winning, and how the game stood, as the abstract trace has them.

#include <array>
#include <optional>
#include <string>

#include "behaviors/condition.h"
#include "game/basics.h"

namespace jalad::diagnosis {

/// Patterns hold the names, which docs/diagnosis.md explains.
enum class Obstacle {
  // The plan is getting on, as far as one moment shows.
  work,
  battle,
  // Between the army and the enemy.
  weapon,
  water,
  forest,
  // In the plan.
  attack,
  soldiers,
  behavior,
  precondition,
  // Before an order.
  gold,
  wood,
  gatherers,
  food,
  site,
  impossible,
};
constexpr auto names(Obstacle /*tag*/) {
  return std::array{"work",   "battle",    "weapon",   "water",        "forest",
                    "attack", "soldiers",  "behavior", "precondition", "gold",
                    "wood",   "gatherers", "food",     "site",         "impossible"};
}
/// Whether waiting is all that it takes.
constexpr bool passes(Obstacle obstacle) { return obstacle <= Obstacle::battle; }

/// A stretch of time in which one obstacle stood between the player and a win.
struct Holdup {
  Obstacle obstacle = Obstacle::work;
  std::string reason;   ///< A clause, which stays the same throughout.
  std::string figures;  ///< A sentence, as of `seen`, or nothing.
  /// The sensor that some goal should have seen to, if the fault is not the waiting step's.
  std::optional<behaviors::Call> lacking;
  std::optional<std::string> step;  ///< What the plan waited for.
  std::optional<int> node;          ///< Of that step, or else of the behavior concerned.
  std::optional<int> held;          ///< The node of the first step that had to wait for it.
  game::Cycle from{};
  game::Cycle to{};
  game::Cycle seen{};  ///< When it was last looked at.

  bool operator==(const Holdup&) const = default;
  void fields(auto&& visit) {
    visit("obstacle", obstacle);
    visit("from", from);
    visit("to", to);
    visit("reason", reason);
    visit("figures", figures);
    visit("step", step);
    visit("node", node);
  }
};

/// What one side has.
struct Forces {
  int workers = 0;
  int soldiers = 0;
  int buildings = 0;
  int worth = 0;  ///< The gold and wood that all of it cost.
  int ships = 0;

  bool operator==(const Forces&) const = default;
  void fields(auto&& visit) {
    visit("workers", workers);
    visit("soldiers", soldiers);
    visit("buildings", buildings);
    visit("worth", worth);
    visit("ships", ships);
  }
};

struct Standing {
  game::Cycle cycle{};
  Forces own;
  Forces enemy;

  bool operator==(const Standing&) const = default;
  void fields(auto&& visit) {
    visit("cycle", cycle);
    visit("own", own);
    visit("enemy", enemy);
  }
};

}  // namespace jalad::diagnosis

#pragma once

#include <cstdint>
#include <vector>

#include "game/order.h"
#include "game/view.h"

namespace jalad::agent {

/// Gives each unit at most one order a beat. `commands` come in order of rank, the highest first.
std::vector<game::Command> arbitrate(std::vector<game::Command> commands);

constexpr int most_orders_a_minute = 1'000'000;

struct ArbiterConfig {
  int orders_a_minute = 0;  ///< The most in any game minute, or 0 for no limit.
  int group = 18;  ///< The units that one order can be for. Wargus lets a person select so many.

  void fields(auto&& visit) {
    visit("orders_a_minute", orders_a_minute);
    visit("group", group);
  }
};

/// Holds an agent to a number of orders a minute. What cannot go out at once waits, until its turn
/// comes or a later order to the same unit takes its place.
class Arbiter {
 public:
  /// How many orders can go out in this beat.
  [[nodiscard]] int allowance(game::Cycle now, const ArbiterConfig& config) const;

  /// Gives those of the `commands` and of the waiting ones that go out now. Purchases come first,
  /// and must be within the allowance. Then come the orders that move most units, where those of
  /// the plan and the reflexes count for more than a squad's, and each gains as it waits.
  std::vector<game::Command> ration(std::vector<game::Command> commands, const game::View& view,
                                    const ArbiterConfig& config);

  /// Drops the waiting orders of the goal-tree nodes for which `gone` holds.
  void forget(auto&& gone) {
    std::erase_if(waiting_, [&](const Waiting& one) { return gone(one.command.node); });
  }

  void saved(auto&& keep) {
    keep("given", given_);
    keep("rested", rested_);
    keep("waiting", waiting_);
  }

 private:
  struct Waiting {
    game::Command command;
    game::Cycle since{};  ///< When one of its units first had an order wait.
    game::Cycle made{};

    void saved(auto&& keep) {
      keep("command", command);
      keep("since", since);
      keep("made", made);
    }
  };

  void take_in(std::vector<game::Command> commands, const game::View& view);
  void combine(std::size_t group, bool roughly);

  std::vector<game::Cycle> given_;  // Within the last minute.
  std::int64_t rested_ = 0;  // When the latest burst is made up for, in cycles times the limit.
  std::vector<Waiting> waiting_;
};

/// The most orders that go out in one burst.
int burst_of(const ArbiterConfig& config);

}  // namespace jalad::agent

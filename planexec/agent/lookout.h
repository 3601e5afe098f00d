#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "game/position.h"
#include "planexec/outline.h"
#include "planexec/plan.h"

namespace jalad::agent {

/// A reason to rehearse.
struct Change {
  traces::Occasion occasion = traces::Occasion::opening;
  std::string cause;

  void saved(auto&& keep) {
    keep("occasion", occasion);
    keep("cause", cause);
  }
};

/// Watches a game for the changes that call for a rehearsal, and keeps the enemy's accounts from
/// what can be seen of them.
class Lookout {
 public:
  using Outlines = std::map<std::string, planexec::Outline>;

  /// Call it before the planner's beat, and then note() with that beat's events.
  /// A kind of enemy is news unless most of `plans` make it too.
  void watch(const game::View& view, const planexec::Plan& plan, const Outlines& plans);
  void note(std::span<const traces::Event> events);

  /// The weightiest change since the last clear(), if there was one.
  [[nodiscard]] const std::optional<Change>& change() const { return change_; }
  void clear() { change_.reset(); }

  /// The game as far as a player knows it. The enemy's stock cannot be seen. It is taken to have
  /// begun like ours, and to have changed by the loads that were brought in and the things that
  /// were made. Whatever the enemy has spent beyond that, it is taken to be given at a steady rate.
  /// Of several enemies it has only the one that the plan goes for, and no allies. That one, and
  /// one under fog, is taken to have a stock like ours.
  [[nodiscard]] game::Position position(const game::View& view, const planexec::Plan& plan) const;

  void saved(auto&& keep) {
    keep("change", change_);
    keep("since", since_);
    keep("kinds", kinds_);
    keep("newest", newest_);
    keep("loads", loads_);
    keep("mines", mines_);
    keep("buying", buying_);
    keep("stock", stock_);
    keep("gifts", gifts_);
  }

 private:
  void report(traces::Occasion occasion, std::string cause);
  void watch_the_enemy(const game::View& view, const Outlines& plans);
  void watch_the_purse(const game::View& view, const planexec::Plan& plan);
  void watch_the_mines(const game::View& view);

  std::optional<Change> change_;
  std::optional<game::Cycle> since_;  // Of the first state that it saw.
  std::set<game::TypeId> kinds_;      // The enemy's units and upgrades that have been seen.
  game::UnitId newest_{};
  std::map<game::UnitId, int> loads_;  // Of the enemy's workers.
  std::vector<game::UnitId> mines_;    // Those by our halls.
  std::optional<game::Cycle>
      buying_;  // When the plan last made or wanted anything, until that is reported.
  game::Resources stock_;
  game::Resources gifts_;  // In all.
};

}  // namespace jalad::agent

#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <variant>

#include "behaviors/behavior.h"
#include "game/legality.h"
#include "ide/player_sight.h"
#include "support/json.h"
#include "traces/traced_player.h"

namespace jalad::ide {

/// The place of a person who plays in the browser. The game's thread waits in act(), while the
/// server's threads show the state and take orders.
class Desk : public traces::TracedPlayer {
 public:
  /// `wait` returns when the next beat is due.
  Desk(const game::Rules& rules, std::function<void()> wait)
      : rules_(rules), wait_(std::move(wait)) {}

  std::vector<game::Command> act(const game::View& view) override;
  traces::Events take_events() override { return std::exchange(events_, {}); }
  void conclude(const game::View& view) override { show(view); }

  /// The present `frame`, as a trace's key frame, with the `goal` that was last set and how many
  /// orders are `waiting`. It waits a moment for one that is later than `seen`, and otherwise
  /// leaves the frame out. Under fog the frame is a line of PlayerSight.
  [[nodiscard]] support::Json look(game::Cycle seen);
  /// Whether nobody has looked for some seconds, as when the page was closed.
  [[nodiscard]] bool deserted() const;

  /// Keeps an order for the next beat. Throws InputError with the reason if the game would refuse.
  void give(game::Order order);
  /// `goal` is the definition of an author's own goal, if the mark names one.
  void mark(traces::Mark mark, const std::optional<behaviors::Goal>& goal = {});
  /// Those that the marks have named.
  [[nodiscard]] std::vector<behaviors::Goal> own_goals() const;

 private:
  using Clock = std::chrono::steady_clock;

  void show(const game::View& view);
  [[nodiscard]] support::Json frame() const;

  const game::Rules& rules_;
  std::function<void()> wait_;
  traces::Events events_;

  mutable std::mutex mutex_;
  std::condition_variable shown_;
  game::State state_;
  PlayerSight sight_;  // Only under fog.
  int slot_ = 0;
  std::string goal_;
  std::map<std::string, behaviors::Goal> own_goals_;
  game::ResearchOrders research_;
  std::deque<std::variant<game::Order, traces::Mark>> waiting_;
  Clock::time_point looked_ = Clock::now();
};

}  // namespace jalad::ide

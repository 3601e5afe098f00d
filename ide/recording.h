#pragma once

#include <mutex>
#include <shared_mutex>

#include "ide/sight_index.h"
#include "support/json.h"
#include "traces/trace.h"

namespace jalad::ide {

/// A game in memory, which threads can read while it is still being played.
class Recording : public traces::Sink {
 public:
  void begin(const traces::Header& header) override;
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& ending) override;

  /// Unless the agent played it, whose trace has every order that it gave.
  void infer_missing_orders(const game::Rules& rules);

  /// Tells it from any other game, whatever its file is called and however it is labeled.
  [[nodiscard]] std::string identity(const game::Rules& rules) const;

  /// Gives what `look` makes of the game so far, which stands still meanwhile.
  auto read(auto&& look) const {
    const std::shared_lock lock(mutex_);
    return look(trace_);
  }
  /// Hands the game so far to a sink.
  void replay(traces::Sink& sink) const;

  /// All but the states, from frame `first` on: the `header`, the `cycles` of the frames, each
  /// player's `series` of figures, the `events` with their `cycle`, and the `ending`. A node's
  /// event also has its `head`, which is its text without clauses. The other players' orders are
  /// left out, and if it is `confined`, so are their series.
  [[nodiscard]] support::Json log(std::size_t first, const game::Rules& rules,
                                  bool confined = false) const;

  /// As the lines of a trace, of which the first is a key frame. They are the truth, or else
  /// what the player in the slot `sight` knew. Throws InputError if nobody plays there.
  [[nodiscard]] support::Json frames(std::size_t first, std::size_t count, const game::Rules& rules,
                                     std::optional<int> sight = {}) const;

 private:
  mutable std::shared_mutex mutex_;
  traces::Trace trace_;
  mutable SightIndex sights_;
};

}  // namespace jalad::ide

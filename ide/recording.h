#pragma once

#include <mutex>
#include <shared_mutex>

#include "support/json.h"
#include "traces/trace.h"

namespace jalad::ide {

/// A game in memory, which threads can read while it is still being played.
class Recording : public traces::Sink {
 public:
  void begin(const traces::Header& header) override;
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& ending) override;

  /// Gives what `look` makes of the game so far, which stands still meanwhile.
  auto read(auto&& look) const {
    const std::shared_lock lock(mutex_);
    return look(trace_);
  }
  /// Hands the game so far to a sink.
  void replay(traces::Sink& sink) const;

  /// All but the states, from frame `first` on: the `header`, the `cycles` of the frames, each
  /// player's `series` of figures, the `events` with their `cycle`, and the `ending`. The other
  /// player's orders are left out.
  [[nodiscard]] support::Json log(std::size_t first, const game::Rules& rules) const;

  /// As the lines of a trace, of which the first is a key frame.
  [[nodiscard]] support::Json frames(std::size_t first, std::size_t count,
                                     const game::Rules& rules) const;

 private:
  mutable std::shared_mutex mutex_;
  traces::Trace trace_;
};

}  // namespace jalad::ide

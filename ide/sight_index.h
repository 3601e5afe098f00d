#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "ide/player_sight.h"
#include "traces/perspective.h"

namespace jalad::ide {

/// Gives any frame of one game as a player under fog knew it. Beliefs rest on all the frames
/// before, so it keeps them at intervals, and a seek goes on from the last that it kept. Threads
/// can share one.
class SightIndex {
 public:
  /// As PlayerSight's lines, of which the first is a key frame. `seat` is the player's place in the
  /// header. The trace may have grown since the last call, and the rules must outlive this.
  support::Json frames(const traces::Trace& trace, std::size_t seat, std::size_t first,
                       std::size_t count, const game::Rules& rules);

 private:
  struct Bookmark {
    traces::Perspective perspective;
    PlayerSight sight;
  };

  std::mutex mutex_;
  std::map<std::size_t, std::vector<Bookmark>> bookmarks_;  // By seat. Each is before its frame.
};

}  // namespace jalad::ide

#pragma once

#include <map>

#include "arena/teaching/importing.h"
#include "game/legality.h"
#include "stratagus_bridge/files/replay_reader.h"

namespace jalad::arena {

/// Makes one slot's trace of a logged game, from the states and orders as it is played again. The
/// replay, rules and options must outlive it.
class Transcription {
 public:
  Transcription(const wargus_files::Replay& replay, const game::Rules& rules,
                const ImportOptions& options, int slot);

  /// Takes a state, the orders that ran there, each with one actor, and what the map's triggers
  /// have decided for the log's local player.
  void take(const game::State& state, const std::vector<game::Order>& orders,
            std::optional<game::Result> verdict);
  /// Notes that orders are still to come, although the log's last cycle may have passed.
  void expect_orders(game::Cycle now) { last_sign_ = std::max(last_sign_, now); }
  [[nodiscard]] bool ended() const { return imported_.trace.ending.has_value(); }

  /// Once it has ended. `orders` counts those that were taken, and `ran` those that the rules
  /// allow.
  Imported finish(const std::string& engine, const support::Path& map);

 private:
  void check_start(const game::State& state) const;
  void note_orders(const game::State& state, std::vector<game::Order> orders, int slot);
  [[nodiscard]] std::optional<game::Result> result_in(const game::State& state,
                                                      std::optional<game::Result> verdict) const;
  void describe_players(traces::Header& header) const;
  void add_marks();

  const wargus_files::Replay& replay_;
  const game::Rules& rules_;
  const ImportOptions& options_;
  int slot_;
  game::Cycle last_sign_;  // That the game was still going on.
  std::optional<game::Cycle> quit_at_;
  int enemy_buildings_ = 0;
  std::optional<game::PlayerState> sides_;  // The slot's, once the game has begun.
  std::map<int, game::ResearchOrders> research_;
  Imported imported_;
};

}  // namespace jalad::arena

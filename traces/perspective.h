#pragma once

#include <optional>

#include "game/beliefs.h"
#include "traces/trace.h"

namespace jalad::traces {

/// Whose sight one of a header's players has. Without fog, that is everybody's.
inline game::Eyes eyes_of(const Header& header, const Participant& player) {
  return header.fog.value_or(false) ? player.eyes.value_or(game::Eyes::team) : game::Eyes::all;
}

/// Turns the states of a game into those that one of its players knew. A match gives its players
/// these, and whoever reads the trace gets the very same again. The rules must outlive it.
class Perspective {
 public:
  /// `seat` is the player's place in the header.
  Perspective(const Header& header, const game::Rules& rules, std::size_t seat = 0) {
    const auto& player = header.players.at(seat);
    if (const auto eyes = eyes_of(header, player); eyes != game::Eyes::all)
      beliefs_.emplace(rules, player.slot, header.starts, eyes);
  }

  [[nodiscard]] bool fogged() const { return beliefs_.has_value(); }

  /// Takes each state in turn. The result is `truth` itself, or is valid until the next call.
  const game::State& of(const game::State& truth) {
    return beliefs_ ? beliefs_->update(truth) : truth;
  }

 private:
  std::optional<game::Beliefs> beliefs_;
};

}  // namespace jalad::traces

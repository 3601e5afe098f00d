#include "analysis/exports/game_digest.h"

namespace jalad::exports {

void GameDigest::begin(const traces::Header& header) {
  Detector::begin(header);
  series_.begin(header);
}

void GameDigest::record(const game::State& state, const traces::Events& events) {
  Detector::record(state, events);
  series_.record(state, events);
  for (const auto& unit : state.units) {
    if (!seat_of(unit.owner) && !vocabulary().rules()[unit.type].is_building()) continue;
    auto& latest = latest_lives_.try_emplace(unit.id, lives_.size()).first->second;
    if (latest < lives_.size() && lives_[latest].type != unit.type)
      lives_[std::exchange(latest, lives_.size())].changed = state.cycle;
    if (latest == lives_.size()) lives_.push_back({.from = state.cycle});
    lives_[latest] = {unit.type, unit.owner, unit.tile, lives_[latest].from};
  }
  for (const auto& deaths = trace().kills; deaths_ < deaths.size(); ++deaths_) {
    if (const auto latest = latest_lives_.extract(deaths[deaths_].unit))
      lives_[latest.mapped()].fell = state.cycle;
  }
  for (const auto& event : events) {
    if (const auto* choice = std::get_if<traces::Retrieval>(&event);
        choice != nullptr && choice->rehearsal)
      rehearsals_.push_back({state.cycle, choice->chosen, *choice->rehearsal});
  }
}

std::optional<std::size_t> GameDigest::seat_of(int slot) const {
  const auto& players = trace().header.players;
  const auto found = std::ranges::find(players, slot, &traces::Participant::slot);
  if (found == players.end()) return std::nullopt;
  return found - players.begin();
}

}  // namespace jalad::exports

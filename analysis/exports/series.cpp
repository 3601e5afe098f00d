#include "analysis/exports/series.h"

#include "support/error.h"
#include "support/warnings.h"

namespace jalad::exports {
namespace {

/// Between two states. It keeps a damaged cycle from asking for millions of samples.
constexpr game::Cycle longest_leap = std::chrono::hours(2);

}  // namespace

Side side_of(const traces::Header& header, const traces::Participant& player) {
  return player.slot == header.slot()  ? Side::own
         : player.ally.value_or(false) ? Side::ally
                                       : Side::enemy;
}

std::string class_of(const game::Type& type) {
  if (type.kind == game::Kind::upgrade) return "upgrade";
  if (type.is_building()) return type.weapon ? "tower" : "building";
  if (type.is_ship()) return type.is_warship() ? "warship" : "ship";
  return type.is_worker() ? "worker" : type.is_soldier() ? "soldier" : "other";
}

void Series::begin(const traces::Header& header) {
  if (header.rules != rules_.hash()) {
    support::warn_once("costs under " + header.rules,
                       fmt::format("a game on {} was played with other rules; give them with "
                                   "--rules for its own costs and values",
                                   header.map));
  }
  for (const auto& player : header.players) slots_.push_back(player.slot);
}

void Series::record(const game::State& state, const traces::Events& /*events*/) {
  if (state.cycle > last_.cycle + longest_leap) {
    throw support::InputError("the game leaps from cycle {} to {}", last_.cycle.count(),
                              state.cycle.count());
  }
  for (const auto& unit : last_.units) {
    if (state.find(unit.id) == nullptr) lost_[unit.owner] += value_of(rules_[unit.type]);
  }
  last_ = state;
  while (std::ssize(moments_) * series_period <= state.cycle) moments_.push_back(sample());
}

Series::Moment Series::sample() const {
  Moment moment;
  for (const int slot : slots_) {
    auto& one = moment.emplace_back();
    if (const auto player = std::ranges::find(last_.players, slot, &game::PlayerState::slot);
        player != last_.players.end())
      one = {player->stock, player->supply, player->demand};
    if (const auto lost = lost_.find(slot); lost != lost_.end()) one.lost_value = lost->second;
    for (const auto& unit : last_.units) {
      if (unit.owner != slot) continue;
      const auto& type = rules_[unit.type];
      one.workers += type.is_worker() ? 1 : 0;
      one.soldiers += type.is_soldier() ? 1 : 0;
      one.ships += type.is_ship() ? 1 : 0;
      one.buildings += type.is_building() ? 1 : 0;
      one.army_value += type.is_soldier() || type.is_warship() ? value_of(type) : 0;
      one.total_value += value_of(type);
    }
  }
  return moment;
}

std::vector<Series::Moment> Series::moments() const {
  auto all = moments_;
  if (!all.empty()) all.push_back(sample());
  return all;
}

}  // namespace jalad::exports

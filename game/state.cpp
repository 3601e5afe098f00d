#include "game/state.h"

#include "support/error.h"
#include "support/hash.h"

namespace jalad::game {

const Unit* State::find(UnitId id) const {
  if (units.empty()) return nullptr;
  // Unlike std::lower_bound, this compiles to no branch that could be mispredicted.
  const Unit* found = units.data();
  for (auto left = units.size(); left > 1; left -= left / 2)
    found += found[left / 2].id <= id ? left / 2 : 0;
  return found->id == id ? found : nullptr;
}

const PlayerState& State::player(int slot) const {
  for (const auto& candidate : players) {
    if (candidate.slot == slot) return candidate;
  }
  throw support::InputError("nobody plays in slot {}", slot);
}

bool State::operator==(const State& other) const {
  return cycle == other.cycle && players == other.players && units == other.units &&
         terrain->ground() == other.terrain->ground();
}

bool is_recorded_as(State state, State recorded) {
  for (State* one : {&state, &recorded}) {
    std::erase_if(one->units, [](const Unit& unit) { return unit.id < UnitId(); });
    for (auto& unit : one->units) std::tie(unit.mana, unit.charms) = std::pair(0, Charms());
    for (auto& player : one->players) player.forbidden.clear();
  }
  return state == recorded;
}

std::string state_hash(const State& state, const Rules& rules) {
  support::Hash hash;
  hash.add(state.cycle.count());
  for (const auto& row : state.terrain->rows()) hash.add(row);
  for (const auto& player : state.players) {
    hash.add(player.slot).add(player.stock.gold).add(player.stock.wood).add(player.stock.oil);
    hash.add(static_cast<int>(player.researched.size()));
  }
  for (const auto& unit : state.units) {
    if (unit.id < UnitId()) continue;
    hash.add(rules[unit.type].name).add(unit.owner).add(unit.tile.x).add(unit.tile.y);
    hash.add(unit.hit_points).add(unit.amount);
  }
  return hash.hex();
}

std::optional<Result> result_for(int slot, const State& state, const Rules& /*rules*/) {
  const auto listed = std::find_if(state.players.begin(), state.players.end(),
                                   [&](const PlayerState& one) { return one.slot == slot; });
  const PlayerState alone{slot};
  const auto& player = listed != state.players.end() ? *listed : alone;
  bool ours = false;
  bool theirs = false;
  for (const auto& unit : state.units) {
    ours = ours || unit.owner == slot;
    theirs = theirs || player.fights(unit.owner);
    if (ours && theirs) return std::nullopt;
  }
  return ours ? Result::win : theirs ? Result::loss : Result::draw;
}

}  // namespace jalad::game

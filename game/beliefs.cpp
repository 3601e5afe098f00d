#include "game/beliefs.h"

#include <algorithm>

#include "support/error.h"

namespace jalad::game {
namespace {

using namespace std::chrono_literals;

constexpr Cycle time_to_revelation = 30s;
/// A unit that has just slipped out of sight is taken to be within so many steps, for so long.
constexpr int slip_distance = 3;
constexpr Cycle slip_time = 6s;
/// One that was on its way is no longer taken to be where it was after this.
constexpr Cycle passing_time = 60s;
/// One that is missing may well have fallen to somebody else by then.
constexpr Cycle longest_memory = 300s;
/// A unit on its way is taken to be heading for the tile so many steps on.
constexpr int heading_steps = 6;
/// Presumptions numbers its own units from 0.
constexpr int first_dot = 2 * neutral_slot;

/// The nearest tile out of sight that a unit could have gone to, by preference straight on.
std::optional<Tile> slipped_to(const Unit& unit, const Type& type, Tile heading,
                               const Terrain& terrain, const TileSet& in_sight) {
  std::optional<std::pair<int, Tile>> best;
  Box{unit.tile}.grown(slip_distance).for_each([&](Tile tile) {
    const Ground ground = terrain[tile];
    const bool possible = type.walks() ? walkable(ground) : type.is_ship() ? wet(ground) : true;
    if (!possible || !terrain.ground().contains(tile) || in_sight.has_some_of({tile, type.size}))
      return;
    const Tile off = tile - unit.tile - heading;
    if (!best || dot(off, off) < best->first) best = {dot(off, off), tile};
  });
  return best ? std::optional(best->second) : std::nullopt;
}

/// The plainest thing that a dot of a building's or a unit's size could be on some ground.
std::string role_of_a_dot(const Type& type, Ground ground) {
  if (type.is_building()) return ground == Ground::water ? "platform" : "farm";
  return wet(ground) ? "tanker" : walkable(ground) ? "worker" : "scout";
}

}  // namespace

void Beliefs::learn_the_map(const State& truth) {
  state_.terrain = (true_terrain_ = truth.terrain)->with({});
  looks_ = {truth.terrain->width(), truth.terrain->height()};
  for (const auto& unit : truth.units) {
    if (unit.owner == neutral_slot && (*rules_)[unit.type].is_building())
      memories_[unit.id] = {unit};
  }
}

void Beliefs::hear_announcements(const State& truth) {
  for (const auto& player : truth.players) {
    auto& standing = standings_[player.slot];
    const bool had_hall = std::exchange(standing.has_hall, false);
    standing.in_the_game = false;
    for (const auto& unit : truth.units) {
      standing.in_the_game |= unit.owner == player.slot;
      standing.has_hall |= unit.owner == player.slot && (*rules_)[unit.type].is_hall();
    }
    if (standing.has_hall) {
      standing.revealed_from.reset();
    } else if (had_hall) {
      standing.revealed_from = truth.cycle + time_to_revelation;
    }
  }
}

bool Beliefs::revealed(int slot) const {
  const auto found = standings_.find(slot);
  return found != standings_.end() && found->second.revealed_from &&
         state_.cycle > *found->second.revealed_from;
}

void Beliefs::see_the_ground(const State& truth, const TileSet& in_sight) {
  if (std::exchange(true_terrain_, truth.terrain) != truth.terrain) {
    unseen_changes_.clear();
    const auto& ground = truth.terrain->ground();
    ground.for_each([&](Tile tile) {
      if (ground[tile] != state_.terrain->ground()[tile])
        unseen_changes_.push_back({tile, ground[tile]});
    });
  }
  std::vector<GroundChange> seen;
  std::erase_if(unseen_changes_, [&](const GroundChange& change) {
    if (in_sight.has(change.tile)) seen.push_back(change);
    return in_sight.has(change.tile);
  });
  if (!seen.empty()) state_.terrain = state_.terrain->with(seen);
}

/// Another player is taken to be of our race until one of its units shows.
void Beliefs::see_the_players(const State& truth, const Sight& sight) {
  const auto& me = truth.player(slot_);
  state_.players.resize(truth.players.size(), {.race = me.race});
  for (std::size_t i = 0; i < truth.players.size(); ++i) {
    const auto& real = truth.players[i];
    const bool shown = std::ranges::count(sight.units, real.slot, &Unit::owner) > 0;
    state_.players[i] = real.slot == slot_
                            ? me
                            : PlayerState{.slot = real.slot,
                                          .race = shown ? real.race : state_.players[i].race,
                                          .allies = real.allies,
                                          .at_peace = real.at_peace};
  }
}

bool Beliefs::recall(Memory& memory, const State& truth, const TileSet& in_sight) const {
  Unit& unit = memory.unit;
  const auto& type = (*rules_)[unit.type];
  const bool just_seen = unit.known == Known::seen && memory.seen > Cycle();
  unit.known = Known::remembered;
  const auto standing = standings_.find(unit.owner);
  if ((just_seen && truth.find(unit.id) == nullptr) ||
      (standing != standings_.end() && !standing->second.in_the_game))
    return false;
  const bool contradicted = in_sight.has_some_of({unit.tile, type.size});
  // The minimap has no dot where a building has gone.
  if (type.is_building())
    return !contradicted && !(revealed(unit.owner) && truth.find(unit.id) == nullptr);
  const Cycle age = truth.cycle - memory.seen;
  if (unit.owner == neutral_slot || age > longest_memory || revealed(unit.owner)) return false;
  if (memory.missing) return true;
  unit.target.reset();
  const auto slipped = contradicted && age <= slip_time
                           ? slipped_to(unit, type, memory.heading, *state_.terrain, in_sight)
                           : std::nullopt;
  unit.tile = slipped.value_or(unit.tile);
  memory.missing = (contradicted && !slipped) || (!unit.idle() && age > passing_time);
  return true;
}

void Beliefs::see_the_units(const State& truth, Sight& sight) {
  const auto& me = truth.player(slot_);
  const auto& ground = truth.terrain->ground();
  for (auto& unit : sight.units) {
    if (unit.owner == slot_ || contains(me.allies, unit.owner)) {
      memories_.erase(unit.id);
      continue;
    }
    auto& memory = memories_.try_emplace(unit.id, Memory{unit}).first->second;
    const Tile step = memory.unit.known == Known::seen ? unit.tile - memory.unit.tile : Tile();
    const Tile heading = unit.idle() ? Tile()
                         : step == Tile()
                             ? memory.heading
                             : Tile{std::clamp(step.x, -1, 1), std::clamp(step.y, -1, 1)};
    if (!unit.target && heading != Tile()) {
      unit.target = {std::clamp(unit.tile.x + heading_steps * heading.x, 0, ground.width() - 1),
                     std::clamp(unit.tile.y + heading_steps * heading.y, 0, ground.height() - 1)};
    }
    memory = {unit, std::max(truth.cycle, Cycle(1)), heading};
  }
  state_.units = std::move(sight.units);
  for (auto entry = memories_.begin(); entry != memories_.end();) {
    const bool kept =
        state_.find(entry->first) != nullptr || recall(entry->second, truth, sight.tiles);
    entry = kept ? std::next(entry) : memories_.erase(entry);
  }
}

std::vector<Unit> Beliefs::dots(const State& truth, const View& known, const TileSet& in_sight) {
  std::vector<Unit> found;
  for (const auto& unit : truth.units) {
    if (!revealed(unit.owner) || !known.me().fights(unit.owner) || unit.charms[Charm::invisible])
      continue;
    if (const Unit* shown = known.find(unit.id)) {
      identified_[unit.id] = shown->type;
      continue;
    }
    const auto& type = known.type(unit);
    // A dot on water that is in plain sight, with no ship there, is under it.
    if (rules_->has(unit.type, Trait::cloaked) && in_sight.has(unit.tile))
      identified_[unit.id] = unit.type;
    const auto identity = identified_.find(unit.id);
    auto dot = presumed_unit(
        known,
        identity != identified_.end() ? (*rules_)[identity->second].name
                                      : role_of_a_dot(type, known.terrain()[unit.tile]),
        unit.owner, unit.tile, first_dot + std::abs(static_cast<int>(unit.id)));
    if (!dot) continue;
    if (known.type(*dot).size <= type.size) dot->tile = unit.tile;
    found.push_back(*dot);
  }
  return found;
}

const State& Beliefs::update(const State& truth) {
  if (!state_.terrain) learn_the_map(truth);
  if (truth.terrain->width() != state_.terrain->width() ||
      truth.terrain->height() != state_.terrain->height())
    throw support::InputError("the map changes its size at cycle {}", truth.cycle.count());
  auto sight = observe(truth, *rules_, slot_, eyes_);
  state_.cycle = truth.cycle;
  hear_announcements(truth);
  see_the_ground(truth, sight.tiles);
  see_the_players(truth, sight);
  see_the_units(truth, sight);
  looks_.note(sight.tiles, truth.cycle);

  auto fog = std::make_shared<Fog>(Fog{std::move(sight.tiles), looks_});
  for (const auto& [id, memory] : memories_) {
    if (memory.unit.known != Known::seen)
      (memory.missing ? fog->missing : state_.units).push_back(memory.unit);
  }
  std::ranges::sort(state_.units, {}, &Unit::id);

  state_.fog.reset();
  const View known(state_, *rules_, slot_);
  std::vector<int> hidden;
  for (const auto& [slot, standing] : standings_) {
    if (known.me().fights(slot) && standing.in_the_game && !revealed(slot)) hidden.push_back(slot);
  }
  auto presumed = presumptions_.revise(known, hidden, *fog);
  std::ranges::copy(dots(truth, known, fog->in_sight), std::back_inserter(presumed));
  std::ranges::sort(presumed, {}, &Unit::id);
  state_.units.insert(state_.units.begin(), presumed.begin(), presumed.end());
  state_.fog = std::move(fog);
  return state_;
}

}  // namespace jalad::game

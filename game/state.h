#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/rules.h"
#include "game/terrain.h"

namespace jalad::game {

/// What a unit is seen to be doing. The engine does not say what order it has, nor what it makes.
enum class Activity { idle, busy, constructing, training, researching, upgrading };
constexpr auto names(Activity /*tag*/) {
  return std::array{"idle", "busy", "constructing", "training", "researching", "upgrading"};
}

struct Unit {
  UnitId id{};
  TypeId type{};
  int owner = neutral_slot;
  Tile tile;  ///< The top left corner. A worker inside something has that thing's tile.
  int hit_points = 0;
  Activity activity = Activity::idle;
  Cycle progress{};               ///< Of construction, training, research or an upgrade.
  std::optional<Tile> target;     ///< The site, mine, tree, depot or victim it is heading for.
  std::optional<Resource> cargo;  ///< What a worker gathers or last gathered.
  int amount = 0;                 ///< What a worker carries, or a mine holds.

  bool operator==(const Unit&) const = default;
  [[nodiscard]] bool idle() const { return activity == Activity::idle; }
  [[nodiscard]] bool complete() const { return activity != Activity::constructing; }

  void saved(auto&& keep) {
    keep("id", id);
    keep("type", type);
    keep("owner", owner);
    keep("tile", tile);
    keep("hit_points", hit_points);
    keep("activity", activity);
    keep("progress", progress);
    keep("target", target);
    keep("cargo", cargo);
    keep("amount", amount);
  }
};

struct PlayerState {
  int slot = 0;
  Race race = Race::human;
  Resources stock;
  int supply = 0;
  int demand = 0;
  std::vector<TypeId> researched;
  std::vector<TypeId> forbidden;  ///< By the map.

  bool operator==(const PlayerState&) const = default;

  void saved(auto&& keep) {
    keep("slot", slot);
    keep("race", race);
    keep("stock", stock);
    keep("supply", supply);
    keep("demand", demand);
    keep("researched", researched);
    keep("forbidden", forbidden);
  }
};

/// Everything that Stratagus can report about one moment of a game.
struct State {
  Cycle cycle{};
  std::shared_ptr<const Terrain> terrain;
  std::vector<PlayerState> players;
  std::vector<Unit> units;  ///< In order of id.

  [[nodiscard]] const Unit* find(UnitId id) const;
  /// Throws InputError if nobody plays in `slot`.
  [[nodiscard]] const PlayerState& player(int slot) const;
  bool operator==(const State& other) const;
};

/// Tells games apart: equal states have equal hashes, whichever rules file numbered their types.
std::string state_hash(const State& state, const Rules& rules);

enum class Result { win, loss, draw };
constexpr auto names(Result /*tag*/) { return std::array{"win", "loss", "draw"}; }

/// Wargus's own rule: a player with nothing left but walls has lost. Empty while the game goes on.
std::optional<Result> result_for(int slot, const State& state, const Rules& rules);

}  // namespace jalad::game

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "game/rules.h"
#include "game/terrain.h"
#include "support/released_members.h"

namespace jalad::game {

using support::get;

/// What a unit is seen to be doing. The engine does not say what order it has, nor what it makes.
enum class Activity { idle, busy, constructing, training, researching, upgrading };
constexpr auto names(Activity /*tag*/) {
  return std::array{"idle", "busy", "constructing", "training", "researching", "upgrading"};
}

/// How a player knows of a unit. Only under fog is any not `seen`.
enum class Known : char {
  seen,
  remembered,  ///< As it was when it was last in sight.
  presumed     ///< It stands for what must be somewhere, at the likeliest place.
};
constexpr auto names(Known /*tag*/) { return std::array{"seen", "remembered", "presumed"}; }

struct Unit {
  UnitId id{};
  TypeId type{};
  int owner = neutral_slot;
  Tile tile;  ///< The top left corner. One that is inside something has that thing's tile.
  int hit_points = 0;
  Activity activity = Activity::idle;
  Cycle progress{};               ///< Of construction, training, research or an upgrade.
  std::optional<Tile> target;     ///< The site, mine, tree, depot or victim it is heading for.
  std::optional<Resource> cargo;  ///< What a worker gathers or last gathered.
  int amount = 0;                 ///< What a worker carries, or a mine holds.
  int mana = 0;
  Charms charms;
  Known known = Known::seen;

  static constexpr std::tuple released{
      &Unit::id,       &Unit::type,     &Unit::owner,  &Unit::tile,  &Unit::hit_points,
      &Unit::activity, &Unit::progress, &Unit::target, &Unit::cargo, &Unit::amount};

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
    keep("mana", mana);
    keep("charms", charms);
    keep("known", known);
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
  /// The slots on its side, and those that it is merely at peace with, as after they have quit.
  /// A game of two has none, unless it was imported.
  std::vector<int> allies;
  std::vector<int> at_peace;

  static constexpr std::tuple released{
      &PlayerState::slot,   &PlayerState::race,       &PlayerState::stock,    &PlayerState::supply,
      &PlayerState::demand, &PlayerState::researched, &PlayerState::forbidden};

  bool operator==(const PlayerState&) const = default;
  [[nodiscard]] bool fights(int other) const {
    return other != slot && other != neutral_slot && !contains(allies, other) &&
           !contains(at_peace, other);
  }

  void saved(auto&& keep) {
    keep("slot", slot);
    keep("race", race);
    keep("stock", stock);
    keep("supply", supply);
    keep("demand", demand);
    keep("researched", researched);
    keep("forbidden", forbidden);
    keep("allies", allies);
  }
};

struct Fog;

/// Everything that Stratagus can report about one moment of a game, or what one player believes of
/// it.
struct State {
  Cycle cycle{};
  std::shared_ptr<const Terrain> terrain;
  std::vector<PlayerState> players;
  std::vector<Unit> units;         ///< In order of id.
  std::shared_ptr<const Fog> fog;  ///< Only a state that beliefs.h has made has this.

  static constexpr std::tuple released{&State::cycle, &State::terrain, &State::players,
                                       &State::units};

  [[nodiscard]] const Unit* find(UnitId id) const;
  /// Throws InputError if nobody plays in `slot`.
  [[nodiscard]] const PlayerState& player(int slot) const;
  bool operator==(const State& other) const;
};

/// Whether a trace has this state, apart from what release 1 did not record or recorded otherwise:
/// mana, charms, Stratagus's oil patches, and the ships that the built-in engine forbade.
bool is_recorded_as(State state, State recorded);

/// Tells games apart: equal states have equal hashes, whichever rules file numbered their types.
std::string state_hash(const State& state, const Rules& rules);

enum class Result { win, loss, draw };
constexpr auto names(Result /*tag*/) { return std::array{"win", "loss", "draw"}; }

/// The result for the other side of a game of two.
constexpr Result opposite(Result result) {
  return result == Result::win ? Result::loss : result == Result::loss ? Result::win : result;
}

/// Wargus's own rule: a player has won when no enemy has a unit, and lost when it has none itself.
/// A wall that a map placed as a unit counts. Empty while the game goes on.
std::optional<Result> result_for(int slot, const State& state, const Rules& rules);

}  // namespace jalad::game

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "game/order.h"
#include "game/view.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::game {

/// Plays one slot.
class Player {
 public:
  virtual ~Player() = default;

  /// Called once a beat. Illegal orders are refused, and noted in the trace.
  virtual std::vector<Command> act(const View& view) = 0;

  /// Its state between two beats, for a checkpoint. restore() gives it to a player that was made in
  /// the same way.
  [[nodiscard]] virtual std::string save() const {
    throw support::InputError("this player cannot be saved in a checkpoint");
  }
  virtual void restore(const std::string& /*saved*/) {
    throw support::InputError("this player cannot be resumed from a checkpoint");
  }
};

using support::get;

struct Seat {
  int slot = 0;
  /// One of the engine's own AIs. If empty, the slot takes our orders.
  std::string stock_ai;
  bool person = false;       ///< Played with the mouse, in the engine's own window.
  std::optional<Race> race;  ///< In place of the map's. Only Stratagus can change it.
  std::vector<int> allies;   ///< The other slots of its team.

  static constexpr std::tuple released{&Seat::slot, &Seat::stock_ai, &Seat::person, &Seat::race};
};

/// The levels of Wargus's menu for what every player starts with. Its numbers for them begin at 1.
enum class StartingStock { low, medium, high, quick };
constexpr auto names(StartingStock /*tag*/) { return std::array{"low", "medium", "high", "quick"}; }
constexpr Resources amounts(StartingStock level) {
  constexpr std::array<Resources, 4> all{
      {{2000, 1000, 1000}, {5000, 2000, 2000}, {10000, 5000, 5000}, {30000, 15000, 10000}}};
  return all.at(static_cast<std::size_t>(level));
}

constexpr int highest_difficulty = 5;

/// With the rules and the players, this decides a game completely.
struct Setup {
  support::Path map;
  std::array<Seat, 2> seats;  ///< All slots but these and the `others` are closed.
  int seed = 1;
  std::optional<int> difficulty;           ///< From 0 to `highest_difficulty`.
  std::optional<StartingStock> resources;  ///< In place of the map's.
  std::vector<Seat> others;                ///< Of a game of more than two.
  bool fog = false;

  static constexpr std::tuple released{&Setup::map, &Setup::seats, &Setup::seed,
                                       &Setup::difficulty};

  [[nodiscard]] std::vector<Seat> all_seats() const {
    std::vector all(seats.begin(), seats.end());
    all.insert(all.end(), others.begin(), others.end());
    return all;
  }

  [[nodiscard]] std::vector<int> slots() const {
    std::vector<int> all;
    for (const auto& seat : all_seats()) all.push_back(seat.slot);
    return all;
  }
};

/// One game in progress. It is constructed at its first beat. Failures throw EngineError.
class Engine {
 public:
  virtual ~Engine() = default;

  /// For traces and figures: the name that it is registered by, in any case, and then its version.
  [[nodiscard]] virtual std::string name() const = 0;

  /// The state at the present beat, valid until the next advance().
  [[nodiscard]] virtual const State& state() const = 0;

  /// Carries out the orders, which must be legal, and runs to the next beat.
  virtual void advance(const std::vector<Order>& orders) = 0;

  /// Whether a person left the game during the last advance(). The state is then the one before.
  [[nodiscard]] virtual bool abandoned() const { return false; }
  /// What a person typed to mark a goal during the last advance(), without the word "goal".
  [[nodiscard]] virtual std::vector<std::string> marks() const { return {}; }
  /// The first seat's result, once one of the map's triggers has ended the game.
  [[nodiscard]] virtual std::optional<Result> verdict() const { return std::nullopt; }
  /// Starts the random numbers anew, so that one position can be played on in several ways.
  virtual void reseed(int /*seed*/) {
    throw support::InputError("this engine cannot change its seed");
  }
  /// Kills a unit at the start of the next advance(). For scenarios: no Player can reach it.
  virtual void kill(UnitId unit) = 0;

  // An engine says which of the rest it can do when it is registered.

  /// The whole game between two beats, for a checkpoint. If it is empty, the game is resumed by
  /// giving a new engine the same orders.
  [[nodiscard]] virtual std::string save() const { return {}; }
  /// The game so far as a native replay, which Wargus plays without Jalad.
  [[nodiscard]] virtual const std::string& replay() const {
    throw support::InputError("this engine writes no replays");
  }
  /// The names that a seat's `stock_ai` can have.
  [[nodiscard]] virtual const std::vector<std::string>& stock_ais() const {
    static const std::vector<std::string> none;
    return none;
  }
  /// Shows a person that the game is over. Nothing can follow.
  virtual void show_ending(bool /*person_won*/) {}
};

/// The registered name of the engine that a trace's header names, as "stratagus" for
/// "Stratagus 3.3.2".
inline std::string registered_name(const std::string& engine) {
  return support::lowercase(engine.substr(0, engine.find(' ')));
}

}  // namespace jalad::game

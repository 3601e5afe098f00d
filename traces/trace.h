#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/engine.h"
#include "game/sight.h"
#include "support/json.h"
#include "traces/event.h"

namespace jalad::traces {

constexpr int format_version = 1;

struct Participant {
  int slot = 0;
  std::string player;
  std::optional<bool> ally;        ///< Of the first player, at the start.
  std::optional<game::Eyes> eyes;  ///< Under fog, unless it has its team's.

  static constexpr std::tuple released{&Participant::slot, &Participant::player};

  bool operator==(const Participant&) const = default;
  void fields(auto&& visit) {
    visit("slot", slot);
    visit("player", player);
    visit("ally", ally);
    visit("eyes", eyes);
  }
};

struct Header {
  static constexpr auto tag = "jalad-trace";
  int version = format_version;
  std::string engine;
  std::string map;
  std::string rules;  ///< The hash.
  int seed = 0;
  std::optional<int> difficulty;
  std::vector<Participant> players;  ///< The trace is the first one's. Its enemies come next.
  std::optional<std::string> note;   ///< How it was played and labeled.
  std::optional<std::string> goals;  ///< Definitions of the author's own goals, as text.
  std::optional<support::Json> config;
  std::optional<bool> annotated;  ///< The labels are complete: an order without one serves no goal.
  /// Of the agent that played. Agents of two editions play the same cases differently. Release 1's
  /// traces have none.
  std::optional<int> edition;
  std::optional<game::StartingStock> resources;
  /// Of an imported game: whether it is the very game that was logged, or only comes near it.
  std::optional<bool> exact;
  std::optional<bool> fog;         ///< The states are the truth all the same; see perspective.h.
  std::vector<game::Tile> starts;  ///< Under fog, the map's start places.
  /// That the agent began with: its file's name without the folder, or "bundled". The hash is of
  /// its goals, behaviors and episodes, so the same cases give the same trace on any machine.
  std::optional<std::string> case_base;
  std::optional<std::string> case_base_hash;

  static constexpr std::tuple released{&Header::version, &Header::engine,   &Header::map,
                                       &Header::rules,   &Header::seed,     &Header::difficulty,
                                       &Header::players, &Header::note,     &Header::goals,
                                       &Header::config,  &Header::annotated};

  bool operator==(const Header&) const = default;
  [[nodiscard]] int slot() const { return players.at(0).slot; }
  void add_note(const std::string& sentence) { note = note ? *note + " " + sentence : sentence; }
  void fields(auto&& visit) {
    visit("version", version);
    visit("engine", engine);
    visit("map", map);
    visit("rules", rules);
    visit("seed", seed);
    visit("difficulty", difficulty);
    visit("players", players);
    visit("note", note);
    visit("goals", goals);
    visit("config", config);
    visit("annotated", annotated);
    visit("edition", edition);
    visit("resources", resources);
    visit("exact", exact);
    visit("fog", fog);
    visit("starts", starts);
    visit("casebase", case_base);
    visit("casebase_hash", case_base_hash);
  }
};

struct Ending {
  static constexpr auto tag = "end";
  std::optional<game::Result> result;  ///< Absent when the game broke off.
  game::Cycle cycles{};
  std::string state_hash;
  std::optional<std::string> error;
  std::optional<bool> abandoned;  ///< A person left it undecided, which counts as a draw.

  bool operator==(const Ending&) const = default;
  void fields(auto&& visit) {
    visit("result", result);
    visit("cycles", cycles);
    visit("state_hash", state_hash);
    visit("error", error);
    visit("abandoned", abandoned);
  }
};

/// One beat: the state, and what was decided on seeing it.
struct Frame {
  game::State state;
  Events events;

  bool operator==(const Frame&) const = default;
};

/// Receives a game as it is played.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void begin(const Header& header) = 0;
  virtual void record(const game::State& state, const Events& events) = 0;
  virtual void end(const Ending& ending) = 0;
};

/// A demonstration or an execution trace, whole in memory.
struct Trace : Sink {
  Header header;
  std::vector<Frame> frames;
  std::optional<Ending> ending;  ///< Absent if the file was cut off.

  void begin(const Header& given) override { header = given; }
  void record(const game::State& state, const Events& events) override {
    frames.push_back({state, events});
  }
  void end(const Ending& given) override { ending = given; }
};

/// Visits the frame and event of each order of a trace's own player. They are numbered from 1 in
/// this order.
void for_each_order(auto& trace, auto&& visit) {
  for (auto& frame : trace.frames) {
    for (auto& event : frame.events) {
      auto* given = std::get_if<OrderGiven>(&event);
      if (given != nullptr && given->slot == trace.header.slot()) visit(frame, *given);
    }
  }
}

/// Such as "build unit-farm at 3,7 by [4]".
std::string describe(const OrderGiven& given, const game::Rules& rules);

/// The goal tree as the events describe it, by node number.
struct TreeView {
  std::map<int, TreeNode> nodes;

  void apply(const Event& event);
};

/// The goal tree after the last beat that is not later than `cycle`.
TreeView tree_at(const Trace& trace, game::Cycle cycle);

}  // namespace jalad::traces

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "arena/engines.h"
#include "arena/match/checkpoint.h"
#include "arena/match/lineup.h"
#include "arena/match/match.h"
#include "arena/match/outside_terms.h"
#include "planexec/agent/config.h"
#include "stratagus_bridge/session.h"

namespace jalad::agent {
class Stage;
}

namespace jalad::opponents {
struct Model;
}

namespace jalad::reflexes {
struct Program;
}

namespace jalad::arena {

using support::get;

/// The player that is the agent with the arena's own case base.
constexpr auto agent_name = "jalad";
/// The player that is a person, in the real game's window.
constexpr auto human_name = "human";
/// Before a file's name, it makes the agent with that case base.
constexpr std::string_view case_base_prefix = "casebase:";

constexpr game::Cycle usual_checkpoint_period{9000};

/// What all the games of one run have in common.
struct Venue {
  std::string engine = builtin_engine;  ///< One of known_engines().
  stratagus_bridge::Installation stratagus;
  support::Path case_base;  ///< Empty for the bundled demonstrations.
  agent::Config config;
  planexec::Methods methods = planexec::known_methods();
  std::function<void(const std::string&)> warn;  ///< Called once for each warning.
  /// The agent explores, and each report has the game's episodes, for Arena::remember().
  bool learn = false;
  std::stop_token stop;  ///< Once it is requested, games throw support::Cancelled.
  support::Path cache;   ///< Where rehearsed openings are kept between runs, if anywhere.
  OutsideTerms outside;

  static constexpr std::tuple released{&Venue::engine, &Venue::stratagus, &Venue::case_base,
                                       &Venue::config, &Venue::methods,   &Venue::warn,
                                       &Venue::learn,  &Venue::stop};

  /// Those that the configuration names.
  [[nodiscard]] std::shared_ptr<const casebase::Features> features() const {
    return features_for(config.planner.retrieval, methods.features);
  }
};

/// A point from which a game goes on in another way.
struct Branch {
  game::Cycle cycle{};     ///< Of a beat.
  std::string state_hash;  ///< That the game must have there, if one is given.
  std::shared_ptr<const planexec::Knowledge> knowledge;  ///< The agent's from then on.
  std::vector<std::string> restarted;                    ///< The behaviors that it starts anew.
  std::optional<int> seed;                               ///< A new one for agent and engine.
  std::optional<reflexes::ReflexConfig> reflexes;        ///< New ones for the agent.
};

/// One game. A player is `agent_name`, "casebase:FILE", a scripted player, a stock AI,
/// "model:NAME", "script:FILE", "exec:COMMAND", or `human_name`.
struct Fixture {
  std::string map;
  std::string player = agent_name;
  std::string opponent;
  std::array<int, 2> slots{0, 1};
  int seed = 1;
  std::optional<int> difficulty;
  game::Cycle max_cycles = usual_length;
  support::Path trace;   ///< Not written if empty.
  support::Path replay;  ///< Likewise.
  std::function<void(game::Engine&)> on_beat;
  support::Path checkpoint;  ///< If named, it is rewritten every so often, and at max_cycles.
  game::Cycle checkpoint_period = usual_checkpoint_period;
  std::optional<game::Race> race;                        ///< A person's, in place of the map's.
  std::shared_ptr<const planexec::Knowledge> knowledge;  ///< The agent's, in place of the venue's.
  std::vector<Branch> branches;                          ///< In order of cycle.
  std::vector<traces::Sink*> sinks;
  std::shared_ptr<const planexec::Knowledge> opponent_knowledge;  ///< In place of its file's.
  std::shared_ptr<game::Player> stand_in;  ///< Plays in place of the one that `player` names.
  std::function<bool()> left;              ///< As Match::left.
  std::optional<std::string> note;         ///< For the trace's header.
  /// The first beats of the game, as an agent of another edition played them. Their orders are
  /// given again, and the agent then takes over.
  std::shared_ptr<const traces::Trace> past;
  std::optional<game::StartingStock> resources;
  /// Otherwise slots 0 and 1 stand for the map's usual two, as Arena::slots_for() gives them.
  bool exact_slots = false;
  std::vector<SeatedPlayer> others;  ///< Of a game of more than two, whose slots are always exact.
  Teams teams;
  bool fog = false;

  static constexpr std::tuple released{&Fixture::map,
                                       &Fixture::player,
                                       &Fixture::opponent,
                                       &Fixture::slots,
                                       &Fixture::seed,
                                       &Fixture::difficulty,
                                       &Fixture::max_cycles,
                                       &Fixture::trace,
                                       &Fixture::replay,
                                       &Fixture::on_beat,
                                       &Fixture::checkpoint,
                                       &Fixture::checkpoint_period,
                                       &Fixture::race,
                                       &Fixture::knowledge,
                                       &Fixture::branches,
                                       &Fixture::sinks,
                                       &Fixture::opponent_knowledge,
                                       &Fixture::stand_in,
                                       &Fixture::left,
                                       &Fixture::note};

  [[nodiscard]] Lineup lineup() const;
  /// Its first seat becomes `player`, that one's first enemy `opponent`, and the rest `others`.
  void seat(Lineup lineup);
  /// Takes the settings and the seats of a game that has been played.
  void repeat(const traces::Header& header, Teams sides);
};

/// Sets up games by name and plays them. Threads can share one. The rules must outlive it.
class Arena {
 public:
  Arena(const game::Rules& rules, Venue venue);

  Report play(const Fixture& fixture);

  /// The slots that play on a map. They are the `wanted` ones, unless those are 0 and 1 and one of
  /// these is empty. Then they are the first two that have a worker, in the same order.
  [[nodiscard]] std::array<int, 2> slots_for(const std::string& map,
                                             const std::array<int, 2>& wanted) const;

  /// Plays on from a checkpoint, whose rules, engine, configuration, map and players take the place
  /// of those given. So do its cases, unless the venue names a case base.
  static Report resume(const Checkpoint& checkpoint, Venue venue, Fixture fixture);

  [[nodiscard]] const game::Rules& rules() const { return rules_; }
  [[nodiscard]] const Venue& venue() const { return venue_; }
  /// The cases that a player has, as they were first read; null for one that is no agent.
  std::shared_ptr<const planexec::Knowledge> knowledge(const std::string& player);
  /// The model that "model:NAME" follows, as it was first read. One that is `given` takes its
  /// place.
  std::shared_ptr<const opponents::Model> model(
      const std::string& player, std::shared_ptr<const opponents::Model> given = nullptr);

  /// Cases with the venue's configuration and methods.
  [[nodiscard]] std::shared_ptr<const planexec::Knowledge> prepare(casebase::Snapshot cases) const {
    return std::make_shared<planexec::Knowledge>(std::move(cases), venue_.config.planner,
                                                 venue_.methods);
  }
  /// Adds episodes to the venue's case base, which later games read anew. Those with a `batch` name
  /// are added only if that name is new to it.
  void remember(const std::vector<casebase::NewEpisode>& episodes, const std::string& batch = "");
  [[nodiscard]] const EngineKind& engine_kind() const { return *engine_; }
  /// With its version. An engine that is a program of its own is started to ask it.
  [[nodiscard]] std::string engine_name() const;
  /// The engine is started to ask it.
  [[nodiscard]] std::vector<std::string> stock_ais() const;
  /// The venue's engine, at the first beat of a game.
  [[nodiscard]] std::unique_ptr<game::Engine> make_engine(const game::Setup& setup) const;

 private:
  struct Table;

  /// Null for a stock AI or a person.
  std::unique_ptr<game::Player> make_player(const std::string& name, int seed,
                                            std::optional<int> difficulty,
                                            const SavedPlayer* saved = nullptr);
  [[nodiscard]] game::Setup seat(const Fixture& fixture, const Table& table) const;
  [[nodiscard]] traces::Header header_for(const Fixture& fixture, const Table& table) const;
  [[nodiscard]] Checkpoint save(const Table& table) const;
  [[nodiscard]] std::unique_ptr<game::Player> make_agent(
      std::shared_ptr<const planexec::Knowledge> known, int seed) const;
  /// The goals of the venue's case base, with which an outside player can label its orders.
  [[nodiscard]] behaviors::Library own_goals() const;
  [[nodiscard]] EngineContext engine_context() const;
  [[nodiscard]] std::unique_ptr<game::Engine> start_engine(const game::Setup& setup,
                                                           const EngineContext& context) const;
  /// Throws InputError, and names an engine that has it, unless the venue's has an ability.
  void require(bool Abilities::*ability, std::string_view need) const;
  void check(const Fixture& fixture) const;
  Report play_seated(const Fixture& fixture);
  void warn_of_start(const Fixture& fixture, const Table& table) const;
  void equip(const Fixture& fixture, const Table& table) const;
  void catch_up(const Fixture& fixture, Table& table) const;
  Report conduct(const Fixture& fixture, Table& table) const;

  const game::Rules& rules_;
  Venue venue_;
  std::shared_ptr<const EngineKind> engine_;
  std::shared_ptr<const reflexes::Program> reflexes_;
  std::shared_ptr<const agent::Stage> stage_;
  mutable wargus_files::MapCache maps_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> warnings_;
  std::map<support::Path, std::shared_ptr<const planexec::Knowledge>> knowledge_;
  std::map<std::string, std::shared_ptr<const opponents::Model>> models_;
};

}  // namespace jalad::arena

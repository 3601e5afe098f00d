#include "arena/arena.h"

#include "arena/match/builtin_stage.h"
#include "arena/match/seating.h"
#include "arena/opponents/players.h"
#include "arena/teaching/lessons.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "learning/experience.h"
#include "learning/inference.h"
#include "planexec/agent/agent.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/greeting.h"
#include "support/clock.h"
#include "support/fields.h"
#include "traces/perspective.h"
#include "traces/reader.h"
#include "traces/writer.h"

namespace jalad::arena {
namespace {

using support::InputError;

/// No output may replace one of `files`, or another output.
void protect_files(std::vector<support::Path> files, const Fixture& fixture) {
  for (const auto& out : {fixture.trace, fixture.replay, fixture.checkpoint}) {
    for (const auto& file : files) support::protect(file, out);
    files.push_back(out);
  }
}

int humans_in(const Fixture& fixture) {
  return static_cast<int>(
      std::ranges::count(fixture.lineup().seats, human_name, &SeatedPlayer::player));
}

/// One who plays in the engine's window, for whom nobody stands in.
bool seats_a_person(const Fixture& fixture) {
  return humans_in(fixture) > (fixture.player == human_name && fixture.stand_in ? 1 : 0);
}

bool person_is_on_the_first_team(const Fixture& fixture) {
  const auto lineup = fixture.lineup();
  const int slot = std::ranges::find(lineup.seats, human_name, &SeatedPlayer::player)->slot;
  return slot == fixture.slots[0] || game::contains(lineup.allies_of(slot), fixture.slots[0]);
}

int seed_of(std::size_t seat, int seed) {
  constexpr int stride = 0x10001;
  return seat == 1 ? ~seed : seed ^ static_cast<int>(seat) * stride;
}

/// Gives each agent what its twins have to say of the last beat.
void pass_notices(const std::vector<std::shared_ptr<game::Player>>& players,
                  const traces::Header& header, const game::State& state) {
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    auto* agent = dynamic_cast<agent::Agent*>(players[seat].get());
    if (agent == nullptr) continue;
    const auto& allies = state.player(header.players[seat].slot).allies;
    std::vector<planexec::Notice> notices;
    for (std::size_t other = 0; other < players.size(); ++other) {
      const int slot = header.players[other].slot;
      const auto* twin = dynamic_cast<const agent::Agent*>(players[other].get());
      if (twin != nullptr && game::contains(allies, slot) &&
          std::ranges::count(state.units, slot, &game::Unit::owner) > 0)
        notices.push_back(twin->notice(slot));
    }
    agent->hear(std::move(notices));
  }
}

/// A game that an engine can be started on, to ask it something.
game::Setup any_setup() {
  return {wargus_files::find_map(wargus_files::bundled_maps().at(0), {}), {{{0, ""}, {1, ""}}}};
}

using support::seconds_since;

[[noreturn]] void went_another_way(game::Cycle cycle) {
  throw InputError(
      "the game went another way than in the trace by cycle {}; give the --casebase that it was "
      "played with, unchanged since",
      cycle.count());
}

std::shared_ptr<const reflexes::Program> compiled(const reflexes::ReflexConfig& config,
                                                  const game::Rules& rules) {
  return config.enabled ? std::make_shared<reflexes::Program>(config, behaviors::Vocabulary(rules))
                        : nullptr;
}

void take_branch(const Branch& branch, game::Engine& engine, agent::Agent& agent,
                 const game::Rules& rules) {
  if (!branch.state_hash.empty() && game::state_hash(engine.state(), rules) != branch.state_hash)
    went_another_way(branch.cycle);
  if (branch.seed) engine.reseed(*branch.seed);
  agent.revise(branch.knowledge, branch.seed, branch.restarted);
  if (branch.reflexes) agent.revise(compiled(*branch.reflexes, rules));
}

/// Brings a new engine to the beat after `past`, by giving it the same orders. `watch` sees each
/// state.
void repeat(const traces::Trace& past, game::Engine& engine,
            const std::function<void(const game::State&)>& watch = {}) {
  for (const auto& [state, events] : past.frames) {
    if (!is_recorded_as(engine.state(), state))
      throw InputError(
          "the game went another way by cycle {}; resume it on {}, with the same map and data",
          state.cycle.count(), past.header.engine);
    if (watch) watch(engine.state());
    engine.advance(traces::accepted_orders(events));
  }
}

}  // namespace

/// A game that is ready for its next beat.
struct Arena::Table {
  support::Clock::time_point start = support::Clock::now();
  std::vector<std::shared_ptr<game::Player>> players;  ///< In the order of the lineup.
  support::Path map;
  std::unique_ptr<game::Engine> engine;
  traces::Trace past;
  Teams teams;
};

Arena::Arena(const game::Rules& rules, Venue venue)
    : rules_(rules),
      venue_(std::move(venue)),
      engine_(known_engines().get(venue_.engine)),
      reflexes_(compiled(venue_.config.reflexes, rules)),
      stage_(std::make_shared<BuiltinStage>(rules, venue_.cache)) {
  venue_.config.planner.retrieval.engine = venue_.engine;
  if (!venue_.learn) return;
  if (venue_.case_base.empty())
    throw InputError("--learn needs --casebase, to say where the episodes go");
  auto& exploration = venue_.config.planner.retrieval.exploration;
  exploration = std::max(exploration, venue_.config.experience.exploration);
}

std::string Arena::engine_name() const {
  return engine_->require_installed ? make_engine(any_setup())->name() : venue_.engine;
}

std::vector<std::string> Arena::stock_ais() const { return make_engine(any_setup())->stock_ais(); }

EngineContext Arena::engine_context() const {
  return {rules_, venue_.stratagus, maps_, [this](const std::string& warning) {
            const std::scoped_lock lock(mutex_);
            if (venue_.warn && warnings_.insert(warning).second) venue_.warn(warning);
          }};
}

void Arena::require(bool Abilities::*ability, std::string_view need) const {
  if (!(engine_->can.*ability)) throw InputError("{} --engine {}", need, engine_that_can(ability));
}

std::unique_ptr<game::Engine> Arena::make_engine(const game::Setup& setup) const {
  return start_engine(setup, engine_context());
}

std::unique_ptr<game::Engine> Arena::start_engine(const game::Setup& setup,
                                                  const EngineContext& context) const {
  const auto unknown_player = [](const std::string& name, const std::vector<std::string>& stock) {
    auto players = opponents::player_names();
    players.insert(players.begin(), {agent_name, human_name});
    players.insert(players.end(), stock.begin(), stock.end());
    return support::unknown("player", name, players);
  };
  for (const auto& seat : setup.all_seats()) {
    if (!seat.stock_ai.empty() && !engine_->can.stock_ais)
      throw InputError("{} (a stock AI needs --engine {})", unknown_player(seat.stock_ai, {}),
                       engine_that_can(&Abilities::stock_ais));
  }
  try {
    return engine_->start(setup, context);
  } catch (const stratagus_bridge::UnknownAi& error) {
    throw InputError("{}", unknown_player(error.name, error.known));
  }
}

std::shared_ptr<const planexec::Knowledge> Arena::knowledge(const std::string& player) {
  if (player != agent_name && !player.starts_with(case_base_prefix)) return nullptr;
  if (player == case_base_prefix) throw InputError("name a file after '{}'", case_base_prefix);
  const support::Path case_base = player == agent_name
                                      ? venue_.case_base
                                      : support::Path(player.substr(case_base_prefix.size()));
  const std::scoped_lock lock(mutex_);
  auto& known = knowledge_[case_base];
  if (!known) known = prepare(load_cases(case_base, rules_, *venue_.features()));
  return known;
}

void Arena::remember(const std::vector<casebase::NewEpisode>& episodes, const std::string& batch) {
  casebase::Store store(venue_.case_base, casebase::Store::Access::write);
  store.transaction([&] {
    if (batch.empty() || store.add_batch(batch))
      store.add_episodes(episodes, venue_.config.experience.most_episodes);
  });
  const std::scoped_lock lock(mutex_);
  knowledge_.erase(venue_.case_base);
}

std::unique_ptr<game::Player> Arena::make_agent(std::shared_ptr<const planexec::Knowledge> known,
                                                int seed) const {
  return std::make_unique<agent::Agent>(std::move(known), venue_.config.tactics, seed, reflexes_);
}

std::unique_ptr<game::Player> Arena::make_player(const std::string& name, int seed,
                                                 const SavedPlayer* saved) {
  if (name.empty()) throw InputError("a player's name is empty");
  auto known = saved != nullptr && !saved->cases.empty() ? prepare(saved->snapshot(rules_))
                                                         : knowledge(name);
  std::unique_ptr<game::Player> player;
  try {
    player = known ? make_agent(std::move(known), seed) : opponents::make_player(name, seed);
  } catch (const InputError& error) {
    if (name == agent_name) throw;
    throw InputError("{}: {}", name, error.what());
  }
  if (player && saved != nullptr) player->restore(saved->state);
  return player;
}

game::Setup Arena::seat(const Fixture& fixture, const Table& table) const {
  const auto lineup = fixture.lineup();
  std::vector<game::Seat> seats;
  for (const auto& [slot, name] : lineup.seats) {
    const bool ours = table.players.at(seats.size()) != nullptr;
    const bool person = name == human_name && !ours;
    seats.push_back({slot, ours || person ? "" : name, person, person ? fixture.race : std::nullopt,
                     lineup.allies_of(slot)});
  }
  return {wargus_files::find_map(fixture.map, venue_.stratagus.data),
          {seats[0], seats[1]},
          fixture.seed,
          fixture.difficulty,
          fixture.resources,
          {seats.begin() + 2, seats.end()},
          fixture.fog};
}

void Arena::check(const Fixture& fixture) const {
  check_slots(fixture.slots);
  std::vector files{venue_.case_base};
  for (const auto& [slot, player] : fixture.lineup().seats) {
    if (player.starts_with(case_base_prefix))
      files.emplace_back(player.substr(case_base_prefix.size()));
  }
  protect_files(std::move(files), fixture);
  if (venue_.learn && fixture.player != agent_name)
    throw InputError("--learn is for the agent's own games; to learn from {}, use 'jalad record'",
                     fixture.player);
  if (!seats_a_person(fixture)) return;
  require(&Abilities::window, "a person plays in the real game; add");
  if (humans_in(fixture) > 1) throw InputError("only one of the players can be a person");
  if (!fixture.checkpoint.empty())
    throw InputError("a game with a person cannot be saved in a checkpoint");
}

traces::Header Arena::header_for(const Fixture& fixture, const Table& table) const {
  traces::Header header{.engine = table.engine->name(),
                        .map = wargus_files::map_name(table.map),
                        .rules = rules_.hash(),
                        .seed = fixture.seed,
                        .difficulty = fixture.difficulty,

                        .note = fixture.note,
                        .resources = fixture.resources};
  const auto lineup = fixture.lineup();
  for (const auto& [slot, name] : lineup.seats) {
    const auto* player = table.players.at(header.players.size()).get();
    auto& one = header.players.emplace_back(traces::Participant{slot, name});
    if (game::contains(lineup.allies_of(slot), fixture.slots[0])) one.ally = true;
    if (!fixture.fog) continue;
    if (player == nullptr && name != human_name) one.eyes = game::Eyes::all;
    if (dynamic_cast<const agent::Agent*>(player) != nullptr &&
        !venue_.config.planner.twins.information)
      one.eyes = game::Eyes::own;
  }
  if (fixture.fog) {
    header.fog = true;
    header.starts =
        start_places(maps_.read_if_possible(table.map, rules_), table.engine->state(), rules_);
  }
  if (const auto* agent = dynamic_cast<agent::Agent*>(table.players[0].get())) {
    header.config = support::to_json(venue_.config);
    header.edition = agent::edition;
    if (const auto& goals = agent->knowledge().cases.goals; !goals.empty())
      header.goals = to_text(behaviors::Library{goals});
  } else if (!fixture.stand_in && opponents::is_bundled(fixture.player)) {
    header.note =
        "Played by a script, which also gave the labels. A model wrote the script: the labels are "
        "model-labelled.";
  }
  return header;
}

void Arena::catch_up(const Fixture& fixture, Table& table) const {
  table.past.frames = fixture.past->frames;
  table.past.header.edition = fixture.past->header.edition;
  // A script comes to the state that it had. An agent would only be misled by orders not its own.
  const auto& header = table.past.header;
  std::map<std::size_t, traces::Perspective> scripts;
  for (std::size_t seat = 1; seat < table.players.size(); ++seat) {
    if (table.players[seat] && dynamic_cast<agent::Agent*>(table.players[seat].get()) == nullptr)
      scripts.try_emplace(seat, header, rules_, seat);
  }
  repeat(table.past, *table.engine, [&](const game::State& state) {
    for (auto& [seat, perspective] : scripts)
      table.players[seat]->act({perspective.of(state), rules_, header.players[seat].slot});
  });
  dynamic_cast<agent::Agent&>(*table.players[0]).succeed(table.past);
}

Slots Arena::slots_for(const std::string& map, const Slots& wanted) const {
  const auto file =
      maps_.read_if_possible(wargus_files::find_map(map, venue_.stratagus.data), rules_);
  return file ? slots_on(file->start, rules_, wanted) : wanted;
}

void Arena::warn_of_start(const Fixture& fixture, const Table& table) const {
  auto doubts = doubts_about(table.engine->state(), rules_, seat(fixture, table).slots());
  if (const auto file = maps_.read_if_possible(table.map, rules_);
      file && !file->unconverted.empty())
    doubts.push_back(unconverted_remark(*file));
  for (const auto& doubt : doubts)
    engine_context().warn(fmt::format("{}: {}", wargus_files::map_name(table.map), doubt));
}

Report Arena::play(const Fixture& fixture) {
  check(fixture);
  auto seated = fixture;
  if (!fixture.others.empty() || !fixture.teams.empty()) seated.seat(fixture.lineup());
  if (!seated.exact_slots) seated.slots = slots_for(fixture.map, fixture.slots);
  return play_seated(seated);
}

Report Arena::play_seated(const Fixture& fixture) {
  Table table;
  const auto player = [&](const std::string& name, const auto& known,
                          int seed) -> std::shared_ptr<game::Player> {
    if (known) return make_agent(known, seed);
    return make_player(name, seed);
  };
  table.players = {
      fixture.stand_in ? fixture.stand_in : player(fixture.player, fixture.knowledge, fixture.seed),
      player(fixture.opponent, fixture.opponent_knowledge, seed_of(1, fixture.seed))};
  for (const auto& other : fixture.others)
    table.players.push_back(make_player(other.player, seed_of(table.players.size(), fixture.seed)));
  table.teams = fixture.teams;
  const auto setup = seat(fixture, table);
  if (fixture.player == human_name &&
      std::ranges::count(table.players, nullptr) == std::ssize(table.players) &&
      engine_->record_natively) {
    auto report = engine_->record_natively(fixture, setup, engine_context());
    report.wall_seconds = seconds_since(table.start);
    return report;
  }
  if (seats_a_person(fixture) && !fixture.replay.empty())
    throw InputError("--replay cannot hold a person's orders unless the others are stock AIs");
  table.map = setup.map;
  auto context = engine_context();
  if (fixture.past && !fixture.past->frames.empty())
    context.first_beat = &fixture.past->frames[0].state;
  table.engine = start_engine(setup, context);
  check_start(table.engine->state(), setup.slots(), fixture.map);
  warn_of_start(fixture, table);
  table.past.header = header_for(fixture, table);
  if (fixture.past) catch_up(fixture, table);
  return conduct(fixture, table);
}

Report Arena::resume(const Checkpoint& checkpoint, Venue venue, Fixture fixture) {
  protect_files({venue.case_base}, fixture);
  const auto rules = checkpoint.load_rules();
  std::vector players(checkpoint.players.begin(), checkpoint.players.end());
  players.insert(players.end(), checkpoint.others.begin(), checkpoint.others.end());
  Table table;
  behaviors::Vocabulary vocabulary(rules);
  traces::parse_trace(checkpoint.trace, "the checkpoint's trace", vocabulary, table.past);
  const auto& header = table.past.header;
  std::string name = header.players.at(0).player;
  if (!venue.case_base.empty()) {
    if (std::exchange(players[0].cases, "").empty())
      throw InputError("{} played this game, and has no use for --casebase", name);
    name = agent_name;
  }
  venue.engine = checkpoint.engine;
  venue.config = support::from_json<agent::Config>(
      support::Json::parse(checkpoint.config, "the checkpoint's configuration"));
  Arena arena(rules, std::move(venue));

  table.map = checkpoint.map;
  fixture.map = std::filesystem::exists(checkpoint.map) ? checkpoint.map : header.map;
  fixture.repeat(header, table.teams = checkpoint.teams);
  for (std::size_t seat = 0; seat < header.players.size(); ++seat) {
    table.players.push_back(arena.make_player(seat == 0 ? name : header.players[seat].player,
                                              seed_of(seat, fixture.seed), &players.at(seat)));
  }
  if (!arena.venue().case_base.empty()) {
    // The rest of the trace can use the goals of the new cases.
    behaviors::Library own;
    if (header.goals) own = behaviors::parse_library(*header.goals, "\"goals\"", vocabulary);
    for (const auto& goal : arena.knowledge(name)->cases.goals) {
      vocabulary.add(goal);
      if (!game::contains(own.goals, goal)) own.goals.push_back(goal);
    }
    if (!own.goals.empty()) table.past.header.goals = to_text(own);
  }
  if (checkpoint.world.empty() || !arena.engine_->resume) {
    table.engine = arena.make_engine(arena.seat(fixture, table));
    repeat(table.past, *table.engine);
  } else {
    table.engine = arena.engine_->resume(checkpoint.world, arena.engine_context());
  }
  return arena.conduct(fixture, table);
}

Checkpoint Arena::save(const Table& table) const {
  Checkpoint checkpoint{venue_.engine, table.map, support::to_json(rules_.data()).dump(),
                        support::to_json(venue_.config).dump()};
  checkpoint.world = table.engine->save();
  checkpoint.teams = table.teams;
  for (std::size_t i = 0; i < table.players.size(); ++i) {
    auto& saved =
        i < checkpoint.players.size() ? checkpoint.players[i] : checkpoint.others.emplace_back();
    if (table.players[i]) saved.state = table.players[i]->save();
    if (const auto* agent = dynamic_cast<const agent::Agent*>(table.players[i].get()))
      saved.keep_cases(agent->knowledge().cases);
  }
  return checkpoint;
}

void Arena::equip(const Fixture& fixture, const Table& table) const {
  for (const auto& player : table.players) {
    auto* agent = dynamic_cast<agent::Agent*>(player.get());
    if (agent == nullptr || player == fixture.stand_in) continue;
    agent->rehearse_on(stage_, venue_.config.rehearsal, humans_in(fixture) > 0);
    agent->limit_orders(venue_.config.arbiter);
  }
}

Report Arena::conduct(const Fixture& fixture, Table& table) const {
  constexpr auto need = "--replay and --watch need";
  if (!fixture.replay.empty()) require(&Abilities::replays, need);
  if (venue_.stratagus.watch) require(&Abilities::window, need);
  if (fixture.difficulty && !engine_->can.handicaps)
    require(&Abilities::stock_ais, "--difficulty needs");
  equip(fixture, table);
  Match match{.header = table.past.header,
              .players = {table.players[0].get(), table.players[1].get()},
              .max_cycles = fixture.max_cycles,
              .sinks = fixture.sinks,
              .on_beat = fixture.on_beat,
              .left = fixture.left,
              .past = table.past.frames};
  for (const auto& other : std::span(table.players).subspan(2)) match.others.push_back(other.get());

  traces::Transcript transcript(rules_);
  game::Cycle due{};  // The first comes at once, to find out early if it cannot be written.
  if (!fixture.checkpoint.empty()) {
    match.sinks.push_back(&transcript);
    match.between_beats = [&](bool last) {
      const auto now = table.engine->state().cycle;
      if (!last && now < due) return;
      due = now + fixture.checkpoint_period;
      auto checkpoint = save(table);
      checkpoint.trace = transcript.text();
      checkpoint.write(fixture.checkpoint);
    };
  }
  auto branch = fixture.branches.begin();
  match.between_beats = [&, save = match.between_beats](bool last) {
    if (venue_.stop.stop_requested()) throw support::Cancelled();
    for (; branch != fixture.branches.end() && table.engine->state().cycle >= branch->cycle;
         ++branch)
      take_branch(*branch, *table.engine, dynamic_cast<agent::Agent&>(*table.players[0]), rules_);
    if (save) save(last);
    if (!table.teams.empty()) pass_notices(table.players, table.past.header, table.engine->state());
  };
  traces::Writer writer(fixture.trace, rules_);
  if (!fixture.trace.empty()) match.sinks.push_back(&writer);
  // The orders of a player that the engine runs are inferred at the end, and the trace rewritten.
  traces::Trace watched;
  const bool watching = !table.players[0] && !fixture.trace.empty();
  if (watching) match.sinks.push_back(&watched);
  learning::Experience experience(venue_.config.experience.episodes_a_game, &rules_);
  if (venue_.learn) match.sinks.push_back(&experience);

  // Written now to find out early if it cannot be, and at the end whether or not the game broke
  // off.
  const auto save_replay = [&] {
    if (!fixture.replay.empty()) support::write_file(fixture.replay, table.engine->replay());
  };
  save_replay();
  try {
    auto report = play_match(*table.engine, rules_, match);
    save_replay();
    if (branch != fixture.branches.end() && !report.abandoned) went_another_way(report.cycles);
    if (seats_a_person(fixture) && !report.abandoned && report.result != game::Result::draw)
      table.engine->show_ending((report.result == game::Result::win) ==
                                person_is_on_the_first_team(fixture));
    if (watching) {
      report.orders = learning::infer_orders(watched, rules_);
      traces::write_trace(fixture.trace, watched, rules_);
    }
    report.episodes = experience.episodes();
    report.wall_seconds = seconds_since(table.start);
    return report;
  } catch (const support::EngineError&) {
    save_replay();
    throw;
  }
}

}  // namespace jalad::arena

#include "arena/match/seating.h"
#include "arena/opponents/players.h"
#include "arena/table.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "planexec/agent/agent.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/script_name.h"
#include "support/fields.h"
#include "traces/perspective.h"
#include "traces/reader.h"

namespace jalad::arena {
namespace {

using support::InputError;
using support::seconds_since;

/// No output may replace one of `files`, or another output.
void protect_files(std::vector<support::Path> files, const Fixture& fixture) {
  for (const auto& out : {fixture.trace, fixture.replay, fixture.checkpoint}) {
    for (const auto& file : files) support::protect(file, out);
    files.push_back(out);
  }
}

/// Only in a game that is kept, since the hash takes printing all the cases. Cases that were handed
/// over in memory have no name.
void name_cases(traces::Header& header, const Fixture& fixture, const Venue& venue,
                const planexec::Knowledge& known) {
  if (fixture.trace.empty() && fixture.checkpoint.empty()) return;
  header.case_base_hash = known.fingerprint();
  if (fixture.knowledge || fixture.stand_in) return;
  const support::Path file = fixture.player.starts_with(case_base_prefix)
                                 ? support::Path(fixture.player.substr(case_base_prefix.size()))
                                 : venue.case_base;
  header.case_base = file.empty() ? "bundled" : file.filename().string();
}

int seed_of(std::size_t seat, int seed) {
  constexpr int stride = 0x10001;
  return seat == 1 ? ~seed : seed ^ static_cast<int>(seat) * stride;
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

int humans_in(const Fixture& fixture) {
  return static_cast<int>(
      std::ranges::count(fixture.lineup().seats, human_name, &SeatedPlayer::player));
}

bool seats_a_person(const Fixture& fixture) {
  return humans_in(fixture) > (fixture.player == human_name && fixture.stand_in ? 1 : 0);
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
    if (const auto script = stratagus_bridge::ScriptName::of(player)) files.push_back(script->file);
  }
  protect_files(std::move(files), fixture);
  if (venue_.learn && fixture.player != agent_name)
    throw InputError("--learn is for the agent's own games; to learn from {}, use 'jalad record'",
                     fixture.player);
  if (std::ranges::count(fixture.lineup().seats, caller_name, &SeatedPlayer::player) > 1)
    throw InputError("only one of the players can be {}", caller_name);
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
    name_cases(header, fixture, venue_, agent->knowledge());
    if (const auto& goals = agent->knowledge().cases.goals; !goals.empty())
      header.goals = to_text(behaviors::Library{goals});
  } else if (!fixture.stand_in && opponents::is_bundled(fixture.player)) {
    header.note =
        "Played by a script, which also gave the labels. A model wrote the script: the labels are "
        "model-labelled.";
  } else if (is_outside(fixture.player)) {
    header.note = "Played by a program, which also gave any labels.";
    if (const auto own = own_goals(); !own.goals.empty()) header.goals = to_text(own);
  }
  return header;
}

void Arena::catch_up(const Fixture& fixture, Table& table) const {
  table.past.frames = fixture.past->frames;
  table.past.header.edition = fixture.past->header.edition;
  // A script comes to the state that it had, as an outside player will in the match. An agent would
  // only be misled by orders not its own.
  const auto& header = table.past.header;
  std::map<std::size_t, traces::Perspective> scripts;
  for (std::size_t seat = 1; seat < table.players.size(); ++seat) {
    if (table.players[seat] && dynamic_cast<agent::Agent*>(table.players[seat].get()) == nullptr &&
        !is_outside(header.players[seat].player))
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
    return make_player(name, seed, fixture.difficulty);
  };
  table.players = {
      fixture.stand_in ? fixture.stand_in : player(fixture.player, fixture.knowledge, fixture.seed),
      player(fixture.opponent, fixture.opponent_knowledge, seed_of(1, fixture.seed))};
  for (const auto& other : fixture.others)
    table.players.push_back(
        make_player(other.player, seed_of(table.players.size(), fixture.seed), fixture.difficulty));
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
                                              seed_of(seat, fixture.seed), fixture.difficulty,
                                              &players.at(seat)));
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

}  // namespace jalad::arena

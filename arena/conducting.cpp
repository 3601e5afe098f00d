#include "arena/match/handicap_stage.h"
#include "arena/table.h"
#include "learning/experience.h"
#include "learning/inference.h"
#include "planexec/agent/agent.h"
#include "simulator/simulator.h"
#include "support/fields.h"
#include "traces/writer.h"

namespace jalad::arena {
namespace {

using support::InputError;
using support::seconds_since;

bool person_is_on_the_first_team(const Fixture& fixture) {
  const auto lineup = fixture.lineup();
  return lineup.on_the_first_team(
      std::ranges::find(lineup.seats, human_name, &SeatedPlayer::player)->slot);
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

[[noreturn]] void went_another_way(game::Cycle cycle) {
  throw InputError(
      "the game went another way than in the trace by cycle {}; give the --casebase that it was "
      "played with, unchanged since",
      cycle.count());
}

void take_branch(const Branch& branch, game::Engine& engine, agent::Agent& agent,
                 const game::Rules& rules) {
  if (!branch.state_hash.empty() && game::state_hash(engine.state(), rules) != branch.state_hash)
    went_another_way(branch.cycle);
  if (branch.seed) engine.reseed(*branch.seed);
  agent.revise(branch.knowledge, branch.seed, branch.restarted);
  if (branch.reflexes) agent.revise(compiled(*branch.reflexes, rules));
}

}  // namespace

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
  const auto lineup = fixture.lineup();
  // An engine that has stock AIs gives its gifts to those alone.
  const bool gifts =
      fixture.difficulty > simulator::Simulator::last_fair_difficulty &&
      (!engine_->can.stock_ais || std::ranges::count(table.players, nullptr) > humans_in(fixture));
  for (std::size_t seat = 0; seat < table.players.size(); ++seat) {
    const auto& player = table.players[seat];
    auto* agent = dynamic_cast<agent::Agent*>(player.get());
    if (agent == nullptr || player == fixture.stand_in) continue;
    agent->rehearse_on(gifts && lineup.on_the_first_team(lineup.seats[seat].slot)
                           ? std::make_shared<HandicapStage>(stage_, rules_, *fixture.difficulty)
                           : stage_,
                       venue_.config.rehearsal, humans_in(fixture) > 0);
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

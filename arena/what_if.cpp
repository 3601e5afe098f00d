#include "arena/what_if.h"

#include "support/parallel.h"
#include "traces/reader.h"

namespace jalad::arena {
namespace {

using support::InputError;

/// Finds the last state, up to a cycle, after which the game went on.
struct Moment : traces::Sink {
  explicit Moment(game::Cycle cycle) : latest(cycle) {}

  void begin(const traces::Header& given) override { header = given; }
  void record(const game::State& state, const traces::Events& /*events*/) override {
    if (last.terrain && (!found.terrain || last.cycle <= latest)) found = last;
    if (!found.terrain || last.cycle <= latest) last = state;
  }
  void end(const traces::Ending& given) override { ending = given; }

  game::Cycle latest;
  traces::Header header;
  traces::Ending ending;
  game::State last;
  game::State found;
};

}  // namespace

behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy) {
  const auto* entry = cases.find(remedy.behavior);
  if (entry == nullptr)
    throw InputError(
        "the case base has no behavior {}; give the --casebase that the game was played with",
        remedy.behavior);
  auto fixed = apply(remedy, entry->behavior, cases.vocabulary);
  if (!fixed) {
    throw InputError(
        "{} has changed since that game, and the fix is made already or no longer fits; play "
        "again, or see 'jalad cases history'",
        remedy.behavior);
  }
  return std::move(*fixed);
}

WhatIf what_if(const Supposition& supposition, const game::Rules& rules, Venue venue) {
  Moment moment(supposition.from);
  behaviors::Vocabulary vocabulary(rules);
  stream_trace(supposition.trace, vocabulary, moment);
  const auto& header = moment.header;
  if (!header.config || header.players.size() != 2 || header.players[1].player == human_name ||
      !moment.found.terrain)
    throw InputError("{}: only a game of the agent against another program can be played again",
                     supposition.trace.string());
  if (header.rules != rules.hash())
    throw InputError("{}: it was played with other rules; give them with --rules",
                     supposition.trace.string());
  venue.engine = header.engine == "builtin" ? "builtin" : "stratagus";
  venue.config = {};
  venue.config.read(*header.config);
  const auto player = venue.case_base.empty() ? header.players[0].player : agent_name;
  Arena arena(rules, std::move(venue));
  const auto original = arena.knowledge(player);
  if (!original) throw InputError("{}: {} is no agent", supposition.trace.string(), player);

  Fixture fixture{.map = supposition.map.empty() ? header.map : supposition.map,
                  .opponent = header.players[1].player,
                  .slots = {header.slot(), header.players[1].slot},
                  .seed = header.seed,
                  .difficulty = header.difficulty,
                  .max_cycles = moment.ending.result == game::Result::draw ? moment.ending.cycles
                                                                           : usual_length,
                  .knowledge = original};
  std::vector<Branch> branches{
      {moment.found.cycle, game::state_hash(moment.found, rules), original}};
  for (const auto& remedy : supposition.remedies) {
    branches.push_back({branches[0].cycle, branches[0].state_hash,
                        arena.prepare(original->cases.with(remedied(original->cases, remedy))),
                        remedy.behavior});
  }

  const std::size_t seeds = supposition.seeds;
  std::vector reports(branches.size(), std::vector<Report>(seeds));
  support::in_parallel(branches.size() * seeds, supposition.jobs, [&](std::size_t index) {
    auto game = fixture;
    game.branch = branches[index / seeds];
    game.branch->seed = static_cast<int>(index % seeds) + 1;
    reports[index / seeds][index % seeds] = arena.play(game);
  });
  return {moment.found.cycle, reports[0], {reports.begin() + 1, reports.end()}};
}

}  // namespace jalad::arena

#include "arena/repair/retake.h"

#include "arena/match/seating.h"
#include "behaviors/manuscript.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "planexec/agent/agent.h"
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
  void end(const traces::Ending& given) override {
    ending = given;
    if (ending.abandoned && !found.terrain) found = last;  // It was left at its first beat.
  }

  game::Cycle latest;
  traces::Header header;
  traces::Ending ending;
  game::State last;
  game::State found;
};

void restore(const traces::BehaviorUsed& used, casebase::Snapshot& cases) {
  auto played = behaviors::parse_library(used.text, used.name, cases.vocabulary).behaviors;
  if (played.empty()) return;
  for (auto& entry : cases.cases) {
    if (entry.behavior.name != used.name) continue;
    played[0].episodes = std::move(entry.behavior.episodes);
    entry = {std::move(played[0]), used.version};
    return;
  }
  cases.cases.push_back({std::move(played[0]), used.version});
}

}  // namespace

Retake::Retake(const PlayedGame& played, game::Cycle from, const game::Rules& rules, Venue venue) {
  Moment moment(from);
  behaviors::Vocabulary vocabulary(rules);
  stream_trace(played.trace, vocabulary, moment);
  const auto& header = moment.header;
  if (!header.config || header.players.size() < 2 ||
      std::ranges::count(header.players, human_name, &traces::Participant::player) > 0 ||
      !moment.found.terrain)
    throw InputError("{}: only a game of the agent with other programs can be played again",
                     played.trace.string());
  if (header.rules != rules.hash())
    throw InputError("{}: it was played with other rules; give them with --rules",
                     played.trace.string());

  venue.engine = game::registered_name(header.engine);
  venue.config = {};
  venue.config.rehearsal.enabled = false;  // Unless the trace says otherwise: release 1 had none.
  venue.config.read(*header.config);
  reflexes_ = venue.config.reflexes;
  const auto player = venue.case_base.empty() ? header.players[0].player : agent_name;
  auto& arena = arena_.emplace(rules, std::move(venue));
  auto known = played.legs.empty() ? arena.knowledge(player) : arena.prepare(played.legs[0].cases);
  if (!known) throw InputError("{}: {} is no agent", played.trace.string(), player);

  const bool timed_out = moment.ending.result == game::Result::draw && !moment.ending.abandoned;
  fixture_ = {
      .map = played.map.empty() ? header.map : played.map,
      .max_cycles = timed_out ? moment.ending.cycles : std::max(usual_length, moment.ending.cycles),
      .knowledge = known};
  fixture_.repeat(header, teams_in(moment.found));
  fixture_.player = agent_name;
  if (header.edition != agent::edition) {
    auto past = traces::read_trace(played.trace, vocabulary);
    std::erase_if(past.frames, [&](const traces::Frame& frame) {
      return frame.state.cycle >= moment.found.cycle;
    });
    fixture_.past = std::make_shared<traces::Trace>(std::move(past));
  }
  if (played.opponent) fixture_.opponent_knowledge = arena.prepare(*played.opponent);
  for (std::size_t i = 1; i < played.legs.size(); ++i) {
    const auto& leg = played.legs[i];
    if (leg.from > moment.found.cycle) break;
    known = arena.prepare(leg.cases);
    fixture_.branches.push_back({leg.from, "", known, leg.restarted, {}, leg.reflexes});
    if (leg.reflexes) reflexes_ = *leg.reflexes;
  }
  fork_ = {moment.found.cycle, game::state_hash(moment.found, rules), known};
}

Fixture Retake::fixture() const {
  auto game = fixture_;
  game.branches.push_back(fork_);
  return game;
}

casebase::Snapshot cases_as_played(const traces::Trace& trace, casebase::Snapshot present) {
  const auto defined = trace.header.goals.value_or("");
  make_room_for(defined, "the trace's goals", present.vocabulary);
  const auto played = behaviors::parse_library(defined, "the trace's goals", present.vocabulary);
  for (const auto& goal : played.goals)
    std::ranges::replace(present.goals, goal.name, goal, &behaviors::Goal::name);
  present.add(played);
  std::set<std::string> restored;
  std::set<std::string> candidates;
  std::set<std::string> goals;
  for (const auto& frame : trace.frames) {
    for (const auto& event : frame.events) {
      const auto* used = std::get_if<traces::BehaviorUsed>(&event);
      if (used != nullptr && !used->derived && restored.insert(used->name).second)
        restore(*used, present);
      if (const auto* retrieval = std::get_if<traces::Retrieval>(&event)) {
        goals.insert(retrieval->goal);
        for (const auto& candidate : retrieval->candidates) candidates.insert(candidate.behavior);
      }
    }
  }
  for (const auto& text : goals) {
    const auto goal = behaviors::parse_goal(text, "the trace's goal", present.vocabulary);
    for (auto& entry : present.cases) {
      if (match(entry.behavior.goal, goal))
        entry.behavior.enabled = candidates.contains(entry.behavior.name);
    }
  }
  return present;
}

std::vector<std::string> changed_behaviors(const casebase::Snapshot& before,
                                           const casebase::Snapshot& after) {
  std::vector<std::string> names;
  for (const auto& entry : before.cases) {
    const auto* now = after.find(entry.behavior.name);
    if (entry.behavior.enabled && (now == nullptr || !now->behavior.enabled ||
                                   wording(now->behavior) != wording(entry.behavior)))
      names.push_back(entry.behavior.name);
  }
  return names;
}

}  // namespace jalad::arena

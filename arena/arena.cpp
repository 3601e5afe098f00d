#include "arena/arena.h"

#include "agent/agent.h"
#include "arena/lessons.h"
#include "opponents/players.h"
#include "simulator/simulator.h"
#include "stratagus_bridge/stratagus.h"
#include "support/fields.h"
#include "traces/writer.h"
#include "wargus_files/map_file.h"
#include "wargus_files/map_paths.h"

namespace jalad::arena {
namespace {

using support::InputError;

constexpr std::string_view case_base_prefix = "casebase:";

void check_slots(const std::array<int, 2>& slots) {
  if (slots[0] == slots[1] || std::min(slots[0], slots[1]) < 0 ||
      std::max(slots[0], slots[1]) >= game::player_slots) {
    throw InputError("--slots takes two different numbers from 0 to {}, such as 1,0",
                     game::player_slots - 1);
  }
}

void check_start(const game::State& state, const Fixture& fixture) {
  for (const int slot : fixture.slots) {
    if (std::none_of(state.units.begin(), state.units.end(),
                     [&](const game::Unit& unit) { return unit.owner == slot; })) {
      throw InputError("{}: slot {} has no units on this map; choose others with --slots",
                       fixture.map, slot);
    }
  }
}

}  // namespace

Arena::Arena(const game::Rules& rules, Venue venue) : rules_(rules), venue_(std::move(venue)) {
  const std::vector<std::string> engines{"builtin", "stratagus"};
  if (!game::contains(engines, venue_.engine))
    throw InputError("{}", support::unknown("engine", venue_.engine, engines));
}

std::unique_ptr<game::Engine> Arena::make_engine(const game::Setup& setup) const {
  auto players = opponents::player_names();
  if (venue_.engine == "stratagus") {
    try {
      return std::make_unique<stratagus_bridge::Stratagus>(venue_.stratagus, rules_, setup);
    } catch (const stratagus_bridge::UnknownAi& error) {
      players.insert(players.end(), error.known.begin(), error.known.end());
      throw InputError("{}", support::unknown("player", error.name, players));
    }
  }
  for (const auto& seat : setup.seats) {
    if (!seat.stock_ai.empty())
      throw InputError("{} (a stock AI needs --engine stratagus)",
                       support::unknown("player", seat.stock_ai, players));
  }
  const std::array slots{setup.seats[0].slot, setup.seats[1].slot};
  const auto [map, has_triggers] = wargus_files::read_map(setup.map, rules_);
  auto missing = simulator::left_out(map, slots, rules_);
  if (has_triggers) missing.emplace_back("the triggers");
  if (!missing.empty() && venue_.warn) {
    const auto warning =
        fmt::format("{}: the built-in engine leaves out {}", wargus_files::map_name(setup.map),
                    support::join(missing, " and "));
    const std::scoped_lock lock(mutex_);
    if (warnings_.insert(warning).second) venue_.warn(warning);
  }
  return std::make_unique<simulator::Simulator>(rules_, map, slots, setup.seed);
}

std::shared_ptr<const planexec::Knowledge> Arena::knowledge(const support::Path& case_base) {
  const std::scoped_lock lock(mutex_);
  auto& known = knowledge_[case_base];
  if (!known) {
    const auto features = venue_.methods.features.get(venue_.config.planner.retrieval.features);
    known = std::make_shared<planexec::Knowledge>(load_cases(case_base, rules_, *features),
                                                  venue_.config.planner, venue_.methods);
  }
  return known;
}

std::unique_ptr<game::Player> Arena::make_player(const std::string& name, int seed) {
  if (name != agent_name && !name.starts_with(case_base_prefix))
    return opponents::make_player(name, seed);
  if (name == case_base_prefix) throw InputError("name a file after '{}'", case_base_prefix);
  const support::Path case_base =
      name == agent_name ? venue_.case_base : support::Path(name.substr(case_base_prefix.size()));
  return std::make_unique<agent::Agent>(knowledge(case_base), venue_.config.tactics, seed);
}

Report Arena::play(const Fixture& fixture) {
  const auto start = std::chrono::steady_clock::now();
  check_slots(fixture.slots);
  const std::array names{fixture.player, fixture.opponent};
  const std::array players{make_player(names[0], fixture.seed),
                           make_player(names[1], ~fixture.seed)};
  game::Setup setup{wargus_files::find_map(fixture.map, venue_.stratagus.data),
                    {},
                    fixture.seed,
                    fixture.difficulty};
  Match match{.players = {players[0].get(), players[1].get()},
              .max_cycles = fixture.max_cycles,
              .on_beat = fixture.on_beat};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) throw InputError("a player's name is empty");
    setup.seats[i] = {fixture.slots[i], players[i] ? "" : names[i]};
    match.header.players.push_back({fixture.slots[i], names[i]});
  }

  const auto engine = make_engine(setup);
  const auto* real = dynamic_cast<const stratagus_bridge::Stratagus*>(engine.get());
  if (real == nullptr &&
      (!fixture.replay.empty() || venue_.stratagus.watch || fixture.difficulty)) {
    throw InputError("--replay, --watch and --difficulty need --engine stratagus");
  }
  check_start(engine->state(), fixture);

  auto& header = match.header;
  header = {.engine = engine->name(),
            .map = wargus_files::map_name(setup.map),
            .rules = rules_.hash(),
            .seed = fixture.seed,
            .difficulty = fixture.difficulty,
            .players = header.players};
  if (dynamic_cast<agent::Agent*>(players[0].get()) != nullptr) {
    header.config = support::to_json(venue_.config);
  } else if (players[0]) {
    header.note =
        "Played by a script, which also gave the labels. A model wrote the script: the labels are "
        "model-labelled.";
  }
  traces::Writer writer(fixture.trace, rules_);
  if (!fixture.trace.empty()) match.sinks.push_back(&writer);

  // Written now to find out early if it cannot be, and at the end whether or not the game broke
  // off.
  const auto save_replay = [&] {
    if (!fixture.replay.empty()) support::write_file(fixture.replay, real->replay());
  };
  save_replay();
  try {
    auto report = play_match(*engine, rules_, match);
    save_replay();
    report.wall_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return report;
  } catch (const support::EngineError&) {
    save_replay();
    throw;
  }
}

}  // namespace jalad::arena

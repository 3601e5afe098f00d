#include "cli/commands.h"
#include "cli/game_files.h"
#include "cli/progress.h"
#include "game/clock.h"
#include "support/counted.h"
#include "support/fields.h"
#include "support/input_guard.h"
#include "support/installation.h"

namespace jalad::cli {
namespace {

using support::name_of;

constexpr game::Cycle progress_period = 20 * game::beat;

/// The parts of a fixture that a resumed game has too.
arena::Fixture fixture_of(const Options& options, const GameFiles& files,
                          const Progress& progress) {
  return {.max_cycles = game::Cycle(options.max_cycles),
          .trace = files.trace(),
          .replay = files.replay(),
          .on_beat =
              [&](const game::Engine& engine) {
                const auto cycle = engine.state().cycle;
                if (cycle % progress_period < game::beat)
                  progress.show(cycle.count(), options.max_cycles,
                                fmt::format("cycle {}", cycle.count()));
              },
          .checkpoint = files.checkpoint(),
          .checkpoint_period = game::Cycle(options.checkpoint_period)};
}

Outcome describe(const arena::Report& report, const Options& options) {
  auto text =
      fmt::format("{} at cycle {} ({} of game time), on {}, seed {}\nstate hash {}\n",
                  report.abandoned ? "abandoned" : name_of(report.result), report.cycles.count(),
                  game::clock_text(report.cycles), report.engine, report.seed, report.state_hash);
  for (const auto& [type, count] : report.produced) text += fmt::format("{:>5} {}\n", count, type);
  if (!options.trace.empty())
    text += fmt::format("To look into it: jalad trace {}\n", support::shell_word(options.trace));
  return {report.json(), text};
}

}  // namespace

Outcome play(const Options& options) {
  const auto rules = options.load_rules();
  const Progress progress;
  GameFiles files(options);
  auto fixture = fixture_of(options, files, progress);
  fixture.map = options.maps.at(0);
  if (options.seats.empty()) {
    fixture.player = options.player;
    fixture.opponent = options.opponents.at(0);
    fixture.slots = {options.slots.at(0), options.slots.at(1)};
    fixture.exact_slots = options.slots_given;
  } else {
    fixture.seat(arena::Lineup::parse(options.seats, options.teams));
  }
  fixture.fog = options.fog;
  fixture.resources = options.starting_stock();
  fixture.seed = options.seed;
  fixture.difficulty = options.difficulty;
  if (!options.race.empty()) fixture.race = support::parse_named<game::Race>(options.race);
  if (fixture.race && std::ranges::count(fixture.lineup().seats, arena::human_name,
                                         &arena::SeatedPlayer::player) == 0)
    throw support::InputError("--race is a person's; the other players keep the map's");

  auto venue = options.venue();
  venue.outside.has_caller = true;
  arena::Arena arena(rules, std::move(venue));
  const auto report = files.write([&] { return arena.play(fixture); });
  auto outcome = describe(report, options);
  if (!options.learn) return outcome;
  arena.remember(report.episodes);
  outcome.json.set("episodes", report.episodes.size());
  outcome.text += fmt::format(
      "Added {} to {}\n", support::counted(report.episodes.size(), "episode"), options.case_base);
  return outcome;
}

Outcome versus(const Options& options) {
  auto chosen = options;
  chosen.engine = arena::engine_that_can(&arena::Abilities::window);
  chosen.opponents = {arena::human_name};
  bool allied = false;  // The person, with the first seat.
  if (!options.seats.empty()) {
    const auto lineup = arena::Lineup::parse(options.seats, options.teams);
    const auto person =
        std::ranges::find(lineup.seats, arena::human_name, &arena::SeatedPlayer::player);
    if (person == lineup.seats.end())
      throw support::InputError("take a seat yourself, as with --seat 1=human");
    chosen.player = lineup.seats[0].player;
    allied = lineup.on_the_first_team(person->slot);
    if (allied) chosen.opponents = {lineup.enemies()};
  }
  auto played = play(chosen);
  const auto result = played.json["result"].string();
  if (result != "draw")
    played.json.set("winner", result == "win" ? chosen.player : chosen.opponents[0]);
  played.text = fmt::format("{} For {}: {}",
                            result == "draw"              ? "Nobody won."
                            : (result == "win") == allied ? "You won."
                                                          : "You lost.",
                            chosen.player, played.text);
  return played;
}

Outcome resume(const Options& options) {
  if (!options.rules.empty() || !options.config.empty())
    throw support::InputError("a resumed game keeps the rules and configuration of its checkpoint");
  for (const auto& out : {options.trace, options.replay}) support::protect(options.source, out);
  support::allow_rewriting(options.source);
  const Progress progress;
  GameFiles files(options);
  const auto report = files.write([&] {
    return arena::Arena::resume(arena::Checkpoint::read(options.source), options.venue(),
                                fixture_of(options, files, progress));
  });
  return describe(report, options);
}

Outcome demo(const Options& options) {
  const support::Path folder = options.out.empty() ? "jalad-demo" : options.out;
  auto chosen = options;
  chosen.arguments = {support::bundled("data/demonstrations")};
  chosen.case_base = folder / "cases.db";
  chosen.trace = folder / "game.jsonl.zst";
  chosen.maps = {"two-fords"};
  chosen.opponents = {"knight-rush"};
  const auto learned = learn(chosen);
  auto played = play(chosen);
  chosen.arguments = {chosen.trace};
  const auto findings = diagnose(chosen).json["findings"];
  played.text += findings.array().empty()
                     ? "Its diagnosis finds no failure.\n"
                     : "Its chief failure: " + findings.array()[0]["description"].string() + "\n";
  played.json.set("findings", findings);
  played.text = fmt::format(R"({0}
Playing {1} against {2}:
{3}
Things to try:
  jalad ide --workspace {6}
  jalad trace {4} --order 40
  jalad trace {4} --cycle 9000
  jalad diagnose {4}
  jalad cases show --casebase {5}
  jalad tournament --map {1} homestead --opponent {2} soldier-rush --games 5
)",
                            learned.text, chosen.maps[0], chosen.opponents[0], played.text,
                            support::shell_word(chosen.trace),
                            support::shell_word(chosen.case_base), support::shell_word(folder));
  played.json.set("casebase", chosen.case_base).set("trace", chosen.trace);
  return played;
}

}  // namespace jalad::cli

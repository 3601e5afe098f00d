#include <iostream>

#include "arena/tournament.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "support/fields.h"
#include "support/installation.h"

namespace jalad::cli {
namespace {

using support::Json;
using support::name_of;

constexpr game::Cycle progress_period = 20 * game::beat;

arena::Fixture fixture_of(const Options& options) {
  return {options.maps.at(0),
          options.player,
          options.opponents.at(0),
          {options.slots.at(0), options.slots.at(1)},
          options.seed,
          options.difficulty,
          game::Cycle(options.max_cycles),
          options.trace,
          options.replay};
}

std::string describe(const arena::Row& row) {
  const auto& fixture = row.fixture;
  return fmt::format("{} against {}, slot {}, seed {}: {}", fixture.map, fixture.opponent,
                     fixture.slots[0], fixture.seed,
                     row.report ? fmt::format("{} at cycle {}", name_of(row.report->result),
                                              row.report->cycles.count())
                                : row.error);
}

Json row_json(const arena::Row& row) {
  auto json =
      row.report
          ? row.report->json()
          : Json::object({{"result", "error"}, {"error", row.error}, {"seed", row.fixture.seed}});
  json.set("map", row.fixture.map)
      .set("opponent", row.fixture.opponent)
      .set("slot", row.fixture.slots[0]);
  if (!row.fixture.trace.empty()) json.set("trace", row.fixture.trace.string());
  return json;
}

struct Tally {
  int wins = 0;
  int losses = 0;
  int draws = 0;
  int errors = 0;

  void add(const arena::Row& row) {
    using enum game::Result;
    ++(!row.report                  ? errors
       : row.report->result == win  ? wins
       : row.report->result == loss ? losses
                                    : draws);
  }
  [[nodiscard]] std::string line(const std::string& label) const {
    return fmt::format("{:>5} {:>6} {:>5} {:>6}  {}\n", wins, losses, draws, errors, label);
  }
  void fields(auto&& visit) {
    visit("wins", wins);
    visit("losses", losses);
    visit("draws", draws);
    visit("errors", errors);
  }
};

}  // namespace

Outcome play(const Options& options) {
  const auto rules = options.load_rules();
  const Progress progress;
  auto fixture = fixture_of(options);
  fixture.on_beat = [&](const game::Engine& engine) {
    const auto cycle = engine.state().cycle;
    if (cycle % progress_period < game::beat)
      progress.show(cycle.count(), options.max_cycles, fmt::format("cycle {}", cycle.count()));
  };
  const auto report = arena::Arena(rules, options.venue()).play(fixture);

  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(report.cycles).count();
  auto text = fmt::format("{} at cycle {} ({}:{:02} of game time), on {}, seed {}\nstate hash {}\n",
                          name_of(report.result), report.cycles.count(), seconds / 60, seconds % 60,
                          report.engine, report.seed, report.state_hash);
  for (const auto& [type, count] : report.produced) text += fmt::format("{:>5} {}\n", count, type);
  if (!options.trace.empty())
    text += fmt::format("To look into it: jalad trace \"{}\"\n", options.trace);
  return {report.json(), text};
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
  played.text = fmt::format(R"({0}
Playing {1} against {2}:
{3}
Things to try:
  jalad trace "{4}" --order 40
  jalad trace "{4}" --cycle 9000
  jalad cases show --casebase "{5}"
  jalad tournament --map {1} homestead --opponent {2} soldier-rush --games 5
)",
                            learned.text, chosen.maps[0], chosen.opponents[0], played.text,
                            chosen.trace, chosen.case_base);
  played.json.set("casebase", chosen.case_base).set("trace", chosen.trace);
  return played;
}

Outcome tournament(const Options& options) {
  const auto kept = options.kept_traces.empty()
                        ? arena::KeptTraces::none
                        : support::parse_named<arena::KeptTraces>(options.kept_traces);
  if (kept != arena::KeptTraces::none && options.out.empty())
    throw support::InputError("--traces needs --out, to say where they go");
  if (!options.out.empty()) std::filesystem::create_directories(options.out);
  const auto rules = options.load_rules();
  arena::Arena arena(rules, options.venue());
  const Progress progress;
  const auto rows = arena::run_tournament(
      arena,
      {fixture_of(options), options.maps, options.opponents, options.games, options.jobs, kept,
       options.out},
      [&](const arena::Row& row, int done, int total) {
        progress.show(done, total, fmt::format("{} of {} games", done, total));
        if (!progress.visible() || !row.report)
          std::cerr << fmt::format("[{}/{}] {}\n", done, total, describe(row));
      });

  Tally total;
  std::map<std::string, Tally> pairings;
  Json::Array games;
  for (const auto& row : rows) {
    total.add(row);
    pairings[row.fixture.map + " against " + row.fixture.opponent].add(row);
    games.push_back(row_json(row));
  }
  std::string text = " wins losses draws errors\n";
  for (const auto& [label, tally] : pairings) text += tally.line(label);
  auto json = support::to_json(total).set("games", rows.size()).set("rows", std::move(games));
  if (!options.out.empty())
    support::write_file(support::Path(options.out) / "results.json", json.pretty(2));
  return {std::move(json), text + total.line("in all")};
}

}  // namespace jalad::cli

#include "arena/experiments/tournament.h"

#include "arena/opponents/model.h"
#include "behaviors/print.h"
#include "learning/learn.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/script_name.h"
#include "support/fields.h"
#include "support/file_lock.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/parallel.h"

namespace jalad::arena {

Tournament::Tournament(const Manifest& given, const Venue& venue)
    : manifest_{.experiment = given.experiment},
      rules_(given.experiment.rules ? game::Rules::load(*given.experiment.rules)
                                    : game::Rules::bundled()) {
  manifest_.experiment.check();
  auto outside = venue.outside;
  if (const auto& folder = manifest_.experiment.exec_folder) outside.folder = *folder;
  for (const auto& player : manifest_.experiment.all_players()) outside.check(player);
  for (auto& configuration : manifest_.experiment.configurations) {
    auto own = venue;
    own.engine = manifest_.experiment.engine;
    own.case_base = configuration.case_base.value_or("");
    own.config = manifest_.experiment.settings_of(configuration);
    own.outside = outside;
    own.learn = configuration.learns();
    // Spelled out, so that the manifest does not depend on the defaults.
    configuration.config = support::to_json(own.config);
    arenas_.emplace_back(rules_, std::move(own));
  }
  take_fingerprints();
  given.require(manifest_.fingerprints);
}

void Tournament::take_fingerprints() {
  const auto& experiment = manifest_.experiment;
  auto& prints = manifest_.fingerprints;
  prints = {{"version of Jalad", std::string(support::version())},
            {"engine", arenas_[0].engine_name()},
            {"hash of the rules", rules_.hash()}};
  for (const auto& name : experiment.maps) {
    const auto file = wargus_files::find_map(name, arenas_[0].venue().stratagus.data);
    prints.push_back(
        {"hash of the map " + wargus_files::map_name(file), wargus_files::map_hash(file)});
  }
  const auto add_cases = [&](Arena& arena, const std::string& player, const std::string& whose) {
    if (const auto known = arena.knowledge(player))
      prints.push_back({"hash of the cases of " + whose,
                        support::Hash().add(to_text(known->cases.library())).hex()});
  };
  for (std::size_t i = 0; i < arenas_.size(); ++i) {
    const auto& configuration = experiment.configurations[i];
    // Cases that are learned into are no longer the same when the run is resumed.
    if (!configuration.learns()) add_cases(arenas_[i], configuration.player, configuration.name);
  }
  const auto changing =
      experiment.configurations[0].learns() ? arenas_[0].knowledge(agent_name) : nullptr;
  const auto others = experiment.other_players();
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (arenas_[0].knowledge(others[i]) != changing)
      add_cases(arenas_[0], others[i], fmt::format("opponent {}", i + 1));
    if (others[i].starts_with(opponents::model_prefix))
      prints.push_back(
          {fmt::format("hash of the model of opponent {}", i + 1),
           support::Hash().add(support::to_json(*arenas_[0].model(others[i])).dump()).hex()});
  }
  int scripts = 0;
  for (const auto& player : experiment.all_players()) {
    if (const auto script = stratagus_bridge::ScriptName::of(player))
      prints.push_back({fmt::format("hash of script {}", ++scripts),
                        support::Hash()
                            .add(support::read_text(script->file, support::largest_small_file))
                            .hex()});
  }
}

Journal Tournament::open(const support::Path& folder) {
  if (!std::filesystem::exists(Journal::manifest_in(folder))) {
    try_out();
    return {folder, manifest_};
  }
  // An earlier release did not spell out the settings that have been added since.
  const auto stored = Manifest::read(Journal::manifest_in(folder));
  auto spelled_out = stored;
  for (auto& configuration : spelled_out.experiment.configurations)
    configuration.config = support::to_json(configuration.settings());
  return {folder, spelled_out.hash() == manifest_.hash() ? stored : manifest_};
}

void Tournament::try_out() {
  auto all = manifest_.experiment;
  all.games = 1;
  const auto schedule = all.schedule();
  const auto opponents = std::max<std::size_t>(1, all.opponents.size());
  for (std::size_t i = 0; i < std::max({all.maps.size(), opponents, arenas_.size()}); ++i) {
    auto [configuration, fixture] = schedule.at(
        (i % all.maps.size() * opponents + i % opponents) * arenas_.size() + i % arenas_.size());
    fixture.max_cycles = game::Cycle(1);
    try {
      arenas_[configuration].play(fixture);
    } catch (const support::EngineError&) {
      // That is for the game's own row to say.
    }
  }
}

Row Tournament::play(std::size_t index, const Pairing& game, const Running& running) {
  auto fixture = game.fixture;
  Row row{index};
  if (!fixture.exact_slots)
    fixture.slots = arenas_[game.configuration].slots_for(fixture.map, fixture.slots);
  if (fixture.slots != game.fixture.slots) row.slots = {fixture.slots[0], fixture.slots[1]};
  if (running.traces != KeptTraces::none) {
    constexpr std::size_t longest_name = 100;  // A command can be longer than a file's name.
    auto opponent = learning::valid_name(support::Path(fixture.opponent).filename());
    if (opponent.size() > longest_name) opponent = support::Hash().add(opponent).hex();
    fixture.trace = running.out / fmt::format("{:04}-{}-{}-slot{}-seed{}.jsonl.zst", index + 1,
                                              wargus_files::map_name(fixture.map), opponent,
                                              fixture.slots[0], fixture.seed);
  }
  try {
    auto report = arenas_[game.configuration].play(fixture);
    row.report = report.json();
    row.episodes = std::move(report.episodes);
  } catch (const support::InputError&) {
    throw;  // It would spoil the other games too.
  } catch (const support::Cancelled&) {
    if (!fixture.trace.empty()) std::filesystem::remove(fixture.trace);
    throw;
  } catch (const std::exception& error) {
    row.error = error.what();
  }
  if (running.traces == KeptTraces::losses && row.result() == "win")
    std::filesystem::remove(fixture.trace);
  if (std::filesystem::exists(fixture.trace)) row.trace = fixture.trace;
  return row;
}

void Tournament::learn(const std::vector<Pairing>& schedule, const Rows& round) {
  for (const auto& [index, row] : round) {
    // The report has the game's times, so the same game played anew is another batch.
    if (!row.episodes.empty()) {
      arenas_[schedule[index].configuration].remember(
          row.episodes,
          support::Hash().add(manifest_.hash()).add(support::to_json(row).dump()).hex());
    }
  }
}

Rows Tournament::run(const Running& running) {
  const auto& experiment = manifest_.experiment;
  const auto schedule = experiment.schedule();
  const bool learns =
      std::any_of(experiment.configurations.begin(), experiment.configurations.end(),
                  [](const Configuration& one) { return one.learns(); });
  if (learns && running.parts > 1)
    throw support::InputError(
        "games that learn depend on each other, so they cannot be split into parts");
  std::optional<Journal> journal;
  if (!running.out.empty()) journal = open(running.out);
  // Two processes would each play a game, and each store its episodes.
  std::optional<support::FileLock> turn_to_learn;
  if (journal && learns) {
    turn_to_learn.emplace(running.out / "learning.lock", [&] {
      if (const auto& warn = arenas_[0].venue().warn)
        warn(running.out.string() + ": another process is learning in this run; waiting for it");
    });
  }
  auto rows = journal ? journal->read() : Rows();
  std::vector<std::size_t> left;
  int total = 0;
  for (std::size_t index = running.part - 1; index < schedule.size();
       index += running.parts, ++total) {
    if (!rows.contains(index) || !rows[index].report) left.push_back(index);
  }
  int done = total - static_cast<int>(left.size());
  std::mutex reporting;
  const auto round_size = learns ? schedule.size() / experiment.games : schedule.size();
  for (std::size_t start = 0; start < schedule.size(); start += round_size) {
    const auto first = std::lower_bound(left.begin(), left.end(), start);
    const std::span round(first, std::lower_bound(first, left.end(), start + round_size));
    support::in_parallel(round.size(), running.jobs, [&](std::size_t turn) {
      const auto index = round[turn];
      const auto row = play(index, schedule[index], running);
      const std::scoped_lock lock(reporting);
      if (journal) journal->add(row);
      rows[index] = row;
      if (running.on_row) running.on_row(schedule[index], row, ++done, total);
    });
    if (learns) learn(schedule, {rows.lower_bound(start), rows.lower_bound(start + round_size)});
  }
  return rows;
}

}  // namespace jalad::arena

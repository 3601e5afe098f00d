#include "arena/teaching/importing.h"

#include "arena/match/seating.h"
#include "arena/teaching/transcription.h"
#include "learning/inference.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/playback.h"
#include "stratagus_bridge/reenactment.h"
#include "stratagus_bridge/stratagus.h"

namespace jalad::arena {
namespace {

using stratagus_bridge::OutOfStep;
using support::InputError;
using wargus_files::Replay;
using wargus_files::SlotType;

/// One log to import, with all that it needs.
struct Import {
  Replay replay;
  const stratagus_bridge::Installation& installation;
  const game::Rules& rules;
  ImportOptions options;
  support::Path map;
  int slot = 0;

  [[nodiscard]] Imported finish(Transcription& transcription,
                                const stratagus_bridge::Greeting& greeting, bool fog) const {
    auto imported = transcription.finish(greeting.engine(), map);
    if (fog) put_under_fog(imported.trace);
    if (auto warning = greeting.difference_from(rules))
      imported.warnings.push_back(std::move(*warning));
    return imported;
  }

  void put_under_fog(traces::Trace& trace) const {
    trace.header.fog = true;
    trace.header.starts = start_places(wargus_files::MapCache().read_if_possible(map, rules),
                                       trace.frames.at(0).state, rules);
    for (auto& player : trace.header.players) {
      if (replay.header.players.at(player.slot).type != SlotType::person)
        player.eyes = game::Eyes::all;
    }
  }

  /// Wargus logs a game as if it had fog when that was switched off in the menu or the preferences.
  /// Its menu switches fog off with a map that is explored, and Jalad's own games do not.
  [[nodiscard]] bool likely_fog() const {
    constexpr int all_explored = 2;
    return replay.header.fog() &&
           (replay.header.setting("RevealMap") < all_explored || options.fog_first ||
            std::ranges::any_of(replay.entries, wargus_files::is_own_lua));
  }
};

std::string version_of(const Replay& replay) {
  const auto& [major, minor, patch] = replay.header.engine;
  return fmt::format("{}.{}.{}", major, minor, patch);
}

/// Why it is no use trying to play a log back, if it is none.
std::optional<std::string> known_obstacle(const Replay& replay) {
  if (!replay.loads.empty()) return "the game was saved and loaded";
  const auto supported = wargus_files::LogHeader().engine;
  if (replay.header.engine[0] != supported[0] || replay.header.engine[1] != supported[1])
    return fmt::format("it is from Stratagus {}", version_of(replay));
  return std::nullopt;
}

/// Logs from before 3.3 leave it to the map who plays.
void fill_in_players(Import& job) {
  auto& header = job.replay.header;
  const auto open = [](const wargus_files::LogPlayer& one) { return one.type < SlotType::neutral; };
  if (std::none_of(header.players.begin(), header.players.end(), open)) return;
  const auto start = wargus_files::read_map(job.map, job.rules).start;
  for (int slot = 0; slot <= game::neutral_slot; ++slot) {
    const bool plays = std::any_of(start.players.begin(), start.players.end(),
                                   [&](const auto& player) { return player.slot == slot; });
    if (auto& player = header.players.at(slot); open(player)) {
      player.type = slot == game::neutral_slot    ? SlotType::neutral
                    : slot == header.local_player ? SlotType::person
                    : plays                       ? SlotType::computer
                                                  : SlotType::nobody;
    }
  }
}

/// `engine` is set to the engine's version as soon as that is known.
Imported play_back(const Import& job, bool fog, std::string& engine) {
  auto replay = job.replay;
  replay.header.set_fog(fog);
  auto options = job.options;
  if (replay.saved_at && !options.left_at) options.left_at = *replay.saved_at + game::beat;
  Transcription transcription(replay, job.rules, options, job.slot);
  stratagus_bridge::Playback playback(job.installation, job.rules, replay, job.map, job.slot);
  engine = playback.greeting().version;
  while (!transcription.ended() || !playback.all_ran()) {
    const auto orders = playback.advance();
    if (!transcription.ended()) transcription.take(playback.state(), orders, playback.verdict());
  }
  return job.finish(transcription, playback.greeting(), fog);
}

/// A log cannot be trusted about fog, so both are tried. Throws OutOfStep with the likeliest cause.
Imported play_back_somehow(const Import& job) {
  const auto& header = job.replay.header;
  const bool fog_first = job.likely_fog();
  std::optional<OutOfStep> furthest;
  std::string engine = version_of(job.replay);
  for (const bool fog : {fog_first, !fog_first}) {
    if (fog && !header.fog()) continue;
    try {
      return play_back(job, fog, engine);
    } catch (const OutOfStep& error) {
      if (!furthest || error.cycle > furthest->cycle) furthest = error;
    }
  }
  const auto* cheat = stratagus_bridge::first_cheat(job.replay);
  const auto reason =
      engine != version_of(job.replay) ? fmt::format("the log is from Stratagus {}, and this is {}",
                                                     version_of(job.replay), engine)
      : cheat != nullptr && cheat->cycle <= furthest->cycle
          ? fmt::format("the line typed at cycle {} was left out, as cheats and Lua are not run",
                        cheat->cycle.count())
          : "the map or the scripts may have changed, or the game was saved and loaded";
  throw OutOfStep(job.replay.file, furthest->cycle, furthest->cause + "; " + reason);
}

/// Each order that the engine is given makes all later ones slower, and a click that is repeated
/// within a beat changes nothing.
std::vector<game::Order> without_repeats(const std::vector<game::Order>& orders) {
  std::vector<game::Order> kept;
  std::map<game::UnitId, game::Order> latest;
  for (const auto& order : orders) {
    const bool repeats = std::exchange(latest[order.actors.at(0)], order) == order;
    if (!repeats || produces(order.kind) || order.queued ||
        order.kind == game::OrderKind::cancel_train)
      kept.push_back(order);
  }
  return kept;
}

Imported reenact(const Import& job) {
  const auto& replay = job.replay;
  stratagus_bridge::Stratagus engine(job.installation, job.rules, replay.header, job.map, job.slot);
  std::vector<int> people;
  for (const auto& player : engine.state().players) {
    if (replay.header.players.at(player.slot).type == SlotType::person)
      people.push_back(player.slot);
  }
  stratagus_bridge::Reenactment reenactment(
      replay, {replay.entries, engine.state(), engine.tracker().ids(), people, job.rules},
      job.rules, engine.greeting().spells);
  Transcription transcription(replay, job.rules, job.options, job.slot);
  for (auto entry = replay.entries.begin(); !transcription.ended();) {
    const auto orders = reenactment.act(engine.state());
    if (!reenactment.finished()) transcription.expect_orders(engine.state().cycle);
    transcription.take(engine.state(), orders, engine.verdict());
    for (; entry != replay.entries.end() && entry->cycle <= engine.state().cycle; ++entry) {
      if (entry->action == "quit" || entry->action == "diplomacy") engine.relay(*entry);
    }
    if (!transcription.ended()) engine.advance(without_repeats(orders));
  }
  auto imported = job.finish(transcription, engine.greeting(), job.likely_fog());
  imported.ran = reenactment.ran(job.slot);
  imported.orders = game::contains(people, job.slot) ? reenactment.logged(job.slot) : 0;
  if (imported.orders > 0 && imported.ran == 0) {
    throw InputError("{}: none of its orders can be carried out on {}; is that its map?",
                     replay.file.string(), job.map.string());
  }
  return imported;
}

Imported play_again(const Import& job) {
  auto obstacle = known_obstacle(job.replay);
  std::optional<Imported> imported;
  try {
    if (!obstacle) imported = play_back_somehow(job);
  } catch (const OutOfStep& error) {
    obstacle = error.cause;
  }
  const auto* cheat = stratagus_bridge::first_cheat(job.replay);
  if (!obstacle && cheat == nullptr) {
    imported->ran = imported->orders;
    return std::move(*imported);
  }
  if (!obstacle)
    obstacle = fmt::format("the cheat typed at cycle {} was left out", cheat->cycle.count());
  if (job.options.only_exact) {
    throw InputError("{}: it cannot be played back exactly: {}. Without --exact, it is re-enacted",
                     job.replay.file.string(), *obstacle);
  }
  if (!imported) imported = reenact(job);
  imported->inexact = obstacle;
  return std::move(*imported);
}

}  // namespace

Imported import_replay(const support::Path& log, const stratagus_bridge::Installation& installation,
                       const game::Rules& rules, const ImportOptions& options) {
  Import job{wargus_files::read_replay(log), installation, rules, options};
  const auto& header = job.replay.header;
  job.slot = options.slot.value_or(header.local_player);
  if (job.slot < 0 || job.slot >= game::neutral_slot ||
      header.players.at(job.slot).type == SlotType::nobody)
    throw InputError("{}: nobody played in slot {}; choose another with --slot", log.string(),
                     job.slot);
  stratagus_bridge::check_entries(job.replay);
  stratagus_bridge::require_installed(installation);
  job.map = options.map.empty() ? find_map(job.replay, installation.data)
                                : wargus_files::find_map(options.map, installation.data);
  fill_in_players(job);
  wargus_files::MapCache().read_if_possible(job.map, rules);

  Imported imported;
  try {
    imported = play_again(job);
  } catch (const support::EngineError& error) {
    throw support::EngineError("{}: {}", log.string(), error.what());
  }
  auto& trace = imported.trace;
  trace.header.exact = !imported.inexact;
  imported.inferred = imported.orders == 0 && job.slot != header.local_player;
  if (imported.inferred) imported.ran = imported.orders = learning::infer_orders(trace, rules);
  if (imported.inexact) {
    trace.header.add_note(fmt::format("It is not exact: {}. Of {} orders, {} ran.",
                                      *imported.inexact, imported.orders, imported.ran));
  }
  return imported;
}

}  // namespace jalad::arena

#include "arena/teaching/recording.h"

#include "arena/teaching/importing.h"
#include "stratagus_bridge/ai_scripts.h"
#include "stratagus_bridge/native_game.h"
#include "support/temporary_folder.h"
#include "traces/writer.h"

namespace jalad::arena {
namespace {

namespace fs = std::filesystem;
using support::Path;

/// A new one, so that the log of an earlier game is neither taken for this one's nor lost.
Path make_log_folder(const Path& trace) {
  if (fs::is_directory(trace))
    throw support::InputError("{}: this is a folder; name a file", trace.string());
  Path folder = trace.string() + ".logs";
  for (int number = 2; !fs::create_directories(folder); ++number)
    folder = fmt::format("{}.logs-{}", trace.string(), number);
  return folder;
}

Path log_in(const Path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".log") continue;
    if (entry.file_size() > 0) return entry.path();
    // The engine writes nothing before the first order.
    fs::remove(entry);
    throw support::InputError("you gave no order, so there is no game to keep");
  }
  throw support::EngineError("Stratagus was closed before the game began");
}

}  // namespace

Report record_natively(const Fixture& fixture, const game::Setup& setup,
                       const stratagus_bridge::Installation& installation,
                       const game::Rules& rules) {
  const support::TemporaryFolder scratch;
  const auto logs = make_log_folder(fixture.trace.empty() ? scratch / "game" : fixture.trace);
  const auto whereabouts = [&] {
    std::error_code not_empty;
    return fs::remove(logs, not_empty) || fixture.trace.empty()
               ? ""
               : fmt::format("\nThe game's log is kept in {}, for 'jalad import'", logs.string());
  };
  try {
    const stratagus_bridge::AiScripts scripts(stratagus_bridge::game_header(setup, ""));
    const auto last =
        stratagus_bridge::play_natively(installation, setup, fixture.max_cycles, logs);
    const auto log = log_in(logs);
    if (!fixture.replay.empty())
      support::write_file(fixture.replay, scripts.preamble() + support::read_bytes(log));
    auto headless = installation;
    headless.watch = false;
    // The last report came up to a beat before the end.
    auto trace = import_replay(log, headless, rules,
                               {fixture.slots[0], fixture.max_cycles, last + game::beat, setup.map,
                                false, setup.fog})
                     .trace;
    trace.header.players[0].player = fixture.player;
    trace.header.note = "Played in the game's own window.";
    if (!fixture.trace.empty()) traces::write_trace(fixture.trace, trace, rules);
    fs::remove_all(logs);
    return report_on(trace, rules);
  } catch (const support::InputError& error) {
    throw support::InputError("{}{}", error.what(), whereabouts());
  } catch (const support::EngineError& error) {
    throw support::EngineError("{}{}", error.what(), whereabouts());
  }
}

}  // namespace jalad::arena

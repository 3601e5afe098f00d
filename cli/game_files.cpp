#include "cli/game_files.h"

#include "support/input_guard.h"
#include "support/warnings.h"
#include "traces/stream.h"

namespace jalad::cli {
namespace {

bool is_written(const support::Path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) &&
         !std::filesystem::is_empty(file, ignored);
}

bool ends_in_error(const support::Path& trace) {
  std::string last;
  try {
    traces::read_stream(trace,
                        [&](std::string_view lines) { last = support::split(lines, '\n').back(); });
    return support::Json::parse(last, trace.string()).find("error") != nullptr;
  } catch (const support::InputError&) {
    return false;
  }
}

}  // namespace

GameFiles::GameFiles(const Options& options) {
  support::protect(options.trace, options.replay);
  support::protect(options.trace, options.checkpoint);
  support::protect(options.replay, options.checkpoint);
  trace_ = place_for(options.trace);
  replay_ = place_for(options.replay);
  // Each save of a resumed game holds all that the checkpoint which it came from did.
  std::error_code ignored;
  checkpoint_ = std::filesystem::equivalent(options.source, options.checkpoint, ignored)
                    ? support::Path(options.checkpoint)
                    : place_for(options.checkpoint);
}

support::Path GameFiles::place_for(const support::Path& file) {
  return is_written(file) ? replacements_.emplace_back(file).draft.path() : file;
}

arena::Report GameFiles::write(const std::function<arena::Report()>& play) {
  for (auto& [file, draft] : replacements_) draft.keep();
  try {
    auto report = play();
    for (auto& [file, draft] : replacements_) {
      // A game that was over at once has no checkpoint.
      if (is_written(draft.path())) draft.finish();
    }
    return report;
  } catch (...) {
    supersede_failure();
    for (const auto& [file, draft] : replacements_) {
      if (is_written(draft.path()))
        support::warn_once(draft.path(),
                           fmt::format("{} is unchanged, and what was played is in {}",
                                       file.string(), draft.path().string()));
    }
    throw;
  }
}

void GameFiles::supersede_failure() {
  if (replacements_.empty() || replacements_[0].draft.path() != trace_ || !ends_in_error(trace_))
    return;
  support::allow_rewriting(replacements_[0].file);
  if (!ends_in_error(replacements_[0].file)) return;
  for (auto& [file, draft] : replacements_) {
    if (!is_written(draft.path())) continue;
    support::Draft aside(file);
    std::filesystem::copy_file(file, aside.path());
    aside.keep();
    draft.finish();
    support::warn_once(aside.path(), fmt::format("what {} held is now in {}", file.string(),
                                                 aside.path().string()));
  }
}

}  // namespace jalad::cli

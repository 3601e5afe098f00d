#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "arena/experiments/manifest.h"

namespace jalad::arena {

/// How one game of an experiment went.
struct Row {
  std::size_t game = 0;  ///< Its place in the schedule.
  /// As Report::json() gives it. Absent if the game broke off.
  std::optional<support::Json> report;
  std::optional<std::string> error;
  std::optional<std::string> trace;
  std::vector<casebase::NewEpisode> episodes;  ///< Kept, so that a run that is killed loses none.
  std::vector<int> slots;  ///< Those that played, if the map lacks one of the schedule's.

  static constexpr std::tuple released{&Row::game, &Row::report, &Row::error, &Row::trace,
                                       &Row::episodes};

  /// "win", "loss", "draw" or "error".
  [[nodiscard]] std::string result() const {
    return report ? (*report)["result"].string() : "error";
  }

  /// Its game of the schedule, as it was played.
  [[nodiscard]] Pairing seated(Pairing scheduled) const {
    if (slots.size() == 2) scheduled.fixture.slots = {slots[0], slots[1]};
    return scheduled;
  }

  void fields(auto&& visit) {
    visit("game", game);
    visit("report", report);
    visit("error", error);
    visit("trace", trace);
    visit("episodes", episodes);
    visit("slots", slots);
  }
};

/// By place in the schedule.
using Rows = std::map<std::size_t, Row>;

/// A name in a run's `games/` that no other process has. It makes that folder.
support::Path new_games_file(const support::Path& run);
/// Hands over each whole line of all the files there.
void read_games_files(const support::Path& run,
                      const std::function<void(const support::Json&)>& take);

/// The folder of a run: its manifest, and files with a line for each finished game. Each process
/// writes a file of its own, so machines can share the folder or copy their files into one.
class Journal {
 public:
  /// Throws InputError if the folder holds another run.
  Journal(support::Path folder, const Manifest& manifest);

  /// The games in all the files. A line that a kill cut short does not count.
  [[nodiscard]] Rows read() const;
  void add(const Row& row);

  /// The manifest's place in a run's folder.
  static support::Path manifest_in(const support::Path& folder) { return folder / "manifest.json"; }

 private:
  support::Path folder_;
  std::string hash_;
  support::Path file_;
};

}  // namespace jalad::arena

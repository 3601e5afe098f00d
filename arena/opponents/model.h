#pragma once

// A model is what watching a player has shown of it. docs/training.md describes the file.

#include <optional>
#include <string>
#include <vector>

#include "game/rules.h"
#include "support/files.h"

namespace jalad::opponents {

/// Before the name of a stock AI or of a file, it makes the player that follows that model.
constexpr std::string_view model_prefix = "model:";

/// When something happened to the first, second, and each further one of a role.
struct Series {
  std::string role;
  std::vector<game::Cycle> at;  ///< In order.

  bool operator==(const Series&) const = default;
  /// To how many it has happened by then.
  [[nodiscard]] int by(game::Cycle cycle) const;
  void fields(auto&& visit) {
    visit("role", role);
    visit("at", at);
  }
};

/// How a player went about a game that began with a lone worker.
struct Timetable {
  int difficulty = 3;
  game::Cycle watched{};  ///< For how long.
  /// Every soldier counts here. Of anything else, only one more than it has ever had at once.
  std::vector<Series> begun;
  std::vector<Series> set_out;  ///< Soldiers, to attack.

  bool operator==(const Timetable&) const = default;
  void fields(auto&& visit) {
    visit("difficulty", difficulty);
    visit("watched", watched);
    visit("begun", begun);
    visit("set_out", set_out);
  }
};

struct Model {
  static constexpr int format_version = 1;

  int version = format_version;
  std::string player;
  std::string engine;  ///< That it was watched on.
  std::vector<Timetable> timetables;

  /// The bundled model of a stock AI, or else a file. Throws InputError.
  static Model load(const std::string& name, const game::Rules& rules);
  /// The timetable whose difficulty is nearest.
  [[nodiscard]] const Timetable& at(std::optional<int> difficulty) const;
  void fields(auto&& visit) {
    visit("version", version);
    visit("player", player);
    visit("engine", engine);
    visit("timetables", timetables);
  }
};

/// The stock AIs that have one.
std::vector<std::string> bundled_models();

}  // namespace jalad::opponents

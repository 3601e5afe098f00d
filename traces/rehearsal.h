#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/state.h"

namespace jalad::traces {

/// Why the agent has tried its plans.
enum class Occasion { opening, new_enemy, lost_wave, stalled_plan, finished_plan, spent_mine };
constexpr auto names(Occasion /*tag*/) {
  return std::array{"opening",      "new_enemy",     "lost_wave",
                    "stalled_plan", "finished_plan", "spent_mine"};
}

/// One plan played forward against one model of the enemy.
struct RehearsedGame {
  std::string against;  ///< The plan that the enemy was given.
  /// A game that one side clearly led is counted for it, and a draw is one that was still open.
  game::Result result = game::Result::draw;
  game::Cycle cycle{};  ///< At which it was judged.
  double score = 0;     ///< From 0 to 1.

  bool operator==(const RehearsedGame&) const = default;
  void fields(auto&& visit) {
    visit("against", against);
    visit("result", result);
    visit("cycle", cycle);
    visit("score", score);
  }
};

struct RehearsedPlan {
  std::string behavior;
  double value = 0;  ///< The mean of its games' scores, moved by what its episodes say.
  std::vector<RehearsedGame> games;

  bool operator==(const RehearsedPlan&) const = default;
  void fields(auto&& visit) {
    visit("behavior", behavior);
    visit("value", value);
    visit("games", games);
  }
};

/// What was tried before a plan for `win` was chosen, and how it came out.
struct Rehearsal {
  Occasion occasion = Occasion::opening;
  std::string cause;                 ///< The same for people, with the particulars.
  game::Cycle from{};                ///< The cycle of the state that was played forward.
  int work = 0;                      ///< In thousands of units played for a beat.
  std::vector<RehearsedPlan> plans;  ///< The best first. Those that dropped out have fewer games.

  bool operator==(const Rehearsal&) const = default;
  void fields(auto&& visit) {
    visit("occasion", occasion);
    visit("cause", cause);
    visit("from", from);
    visit("work", work);
    visit("plans", plans);
  }
};

/// A line that says why, and below it one for each plan, which begins with `margin`.
std::string describe(const Rehearsal& rehearsal, const std::string& margin);

}  // namespace jalad::traces

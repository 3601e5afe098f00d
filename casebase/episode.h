#pragma once

#include <optional>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "game/engine.h"

namespace jalad::casebase {

using support::get;

/// A behaviors::Episode on its way from a game to a case base.
struct NewEpisode {
  std::string behavior;
  std::string goal;
  double outcome = 0;
  std::vector<behaviors::Feature> situation;
  std::string demonstration;
  std::string engine;
  std::optional<double> opposition;
  std::string trial_against;

  static constexpr std::tuple released{&NewEpisode::behavior, &NewEpisode::goal,
                                       &NewEpisode::outcome, &NewEpisode::situation};

  bool operator==(const NewEpisode&) const = default;
  void fields(auto&& visit) {
    visit("behavior", behavior);
    visit("goal", goal);
    visit("outcome", outcome);
    visit("situation", situation);
    visit("demonstration", demonstration);
    visit("engine", engine);
    visit("opposition", opposition);
    visit("trial_against", trial_against);
  }
};

/// An episode's outcome, from 0 to 1. A behavior that was cancelled has not failed.
double outcome(bool failed, game::Cycle duration, std::optional<game::Result> game_result);

/// The outcome of a behavior that the agent ran, from how the game's prospects changed meanwhile.
/// One that merely did its job gets little more than 0.5, so that being used often earns nothing.
double credit(bool failed, game::Cycle duration, double change_in_prospects);

/// How a case base grows.
struct LearningConfig {
  /// With this much more than the demonstrator had, a purchase need not wait for its cue.
  int plenty_gold = 1000;
  int plenty_wood = 300;

  void fields(auto&& visit) {
    visit("plenty_gold", plenty_gold);
    visit("plenty_wood", plenty_wood);
  }
};

struct ExperienceConfig {
  double exploration = 0.5;  ///< Retrieval's, while the agent learns.
  int episodes_a_game = 3;   ///< For each behavior, except those for win.
  /// For each behavior, besides its trials. The first stays, and the oldest others go.
  int most_episodes = 500;
  bool merge = true;  ///< Whether a behavior that is nearly a known one only adds an episode.

  void fields(auto&& visit) {
    visit("exploration", exploration);
    visit("episodes_a_game", episodes_a_game);
    visit("most_episodes", most_episodes);
    visit("merge", merge);
  }
};

}  // namespace jalad::casebase

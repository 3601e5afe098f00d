#pragma once

#include <string>
#include <vector>

#include "analysis/diagnosis/blame.h"
#include "analysis/diagnosis/detector.h"
#include "analysis/diagnosis/editing.h"

namespace jalad::diagnosis {

struct Proposal {
  Remedy remedy;
  double share = 0;  ///< Of the finding's blame, that of the step that it changes.
  std::string before;
  std::string after;
};

/// A fix for a finding's pattern that is not offered.
struct Withheld {
  std::string name;
  std::string description;
  std::string reason;
  bool own = false;  ///< It is not a bundled one.

  void fields(auto&& visit) {
    visit("name", name);
    visit("description", description);
    visit("reason", reason);
    visit("own", own);
  }
};

/// The occurrences of one pattern that have the same chief suspect.
struct Finding {
  std::string pattern;
  std::string description;
  game::Cycle from{};  ///< The start of the first.
  game::Cycle to{};    ///< The end of the last.
  int times = 0;
  double weight = 0;
  std::vector<Suspect> blamed;  ///< One for each behavior, the likeliest first.
  std::vector<Proposal> fixes;
  std::string account;  ///< What happened, if it rests on a holdup or on the game's ending.
  std::optional<std::size_t> cause;  ///< The place of the earlier finding that it follows from.
  std::vector<Withheld> withheld;
  double stake = 0;  ///< The share of the whole game's blame that goes by it.

  static constexpr std::tuple released{&Finding::pattern, &Finding::description, &Finding::from,
                                       &Finding::to,      &Finding::times,       &Finding::weight,
                                       &Finding::blamed,  &Finding::fixes};
};

struct Diagnosis {
  std::vector<Finding> findings;  ///< The weightiest first.
  std::vector<Suspect> blamed;    ///< For the game as a whole, the likeliest first.
  std::string summary;  ///< How the game ended and stood, and what the plan was waiting for.

  static constexpr std::tuple released{&Diagnosis::findings, &Diagnosis::blamed};
};

/// Of the game that a detector has seen. It depends on nothing but the trace and the catalog.
Diagnosis diagnose(const Detector& detector);

/// How often a pattern occurs in the games that were won, and in the others.
struct Prevalence {
  std::string pattern;
  int in_wins = 0;
  int in_losses = 0;
  double excess = 0;  ///< The share of the losses that have it, less that of the wins.

  void fields(auto&& visit) {
    visit("pattern", pattern);
    visit("in_wins", in_wins);
    visit("in_losses", in_losses);
    visit("excess", excess);
  }
};

/// Counts patterns over many games. A draw counts as a loss.
struct Census {
  int wins = 0;
  int losses = 0;
  std::map<std::string, Prevalence> counts;

  void add(const Diagnosis& diagnosis, bool won);
  /// The greatest excess first.
  [[nodiscard]] std::vector<Prevalence> ranking() const;
};

}  // namespace jalad::diagnosis

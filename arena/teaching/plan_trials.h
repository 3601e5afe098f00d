#pragma once

// A demonstration shows that a plan is possible. Games against the other plans show how good it is.

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "casebase/episode.h"
#include "planexec/agent/config.h"
#include "support/json.h"

namespace jalad::arena {

/// A plan for `win`, and how its trials went.
struct PlanRecord {
  std::string name;
  bool enabled = true;
  bool sound = false;
  std::string reason;
  int wins = 0;
  int losses = 0;
  int draws = 0;

  [[nodiscard]] int trials() const { return wins + losses + draws; }
  /// Such as "won 5 of 8 trials, and lost 2".
  [[nodiscard]] std::string summary() const;
  void fields(auto&& visit) {
    visit("name", name);
    visit("enabled", enabled);
    visit("sound", sound);
    visit("reason", reason);
    visit("wins", wins);
    visit("losses", losses);
    visit("draws", draws);
  }
};

std::vector<PlanRecord> judge_plans(const casebase::Snapshot& cases);

struct TrialOptions {
  agent::Config config;
  planexec::Methods methods = planexec::known_methods();
  int jobs = 1;
  /// Called after each plan, by one thread at a time.
  std::function<void(const std::string& plan, int done, int total)> on_plan;
  std::stop_token stop;
};

/// Plays each of some plans once on every bundled map, on the built-in engine, against one of the
/// other plans that are rated best there, or against itself if there is no other. Each game is an
/// episode, which takes the place of the plan's earlier trials in `cases`. A plan that is not sound
/// or is switched off is not tried.
void try_plans(casebase::Snapshot& cases, const std::vector<std::string>& plans,
               const TrialOptions& options);

/// The same in a case base, for every plan that `wanted` picks. Each plan's trials are
/// stored when they end, so a kill loses little. Gives the records of those plans.
std::vector<PlanRecord> try_plans_in(const support::Path& case_base, const game::Rules& rules,
                                     const std::function<bool(const PlanRecord&)>& wanted,
                                     const TrialOptions& options);

}  // namespace jalad::arena

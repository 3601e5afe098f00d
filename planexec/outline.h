#pragma once

#include <map>
#include <string>
#include <vector>

#include "casebase/snapshot.h"

namespace jalad::planexec {

/// What a plan for `win` leads to, with the behaviors for its subgoals. A subgoal that the plan's
/// own demonstration showed is followed into that behavior alone, and any other into all that
/// match.
struct Outline {
  std::string plan;
  std::map<std::string, int> makes;  ///< The most that it asks for of each role.
  int wave = 0;                      ///< The size of the first group that attacks the enemy's base.
  int workers_first = 0;             ///< How many workers it waits for before its army.
  bool sound = false;                ///< Some step of it can destroy the enemy.
  bool trains = false;               ///< It trains soldiers, or fights with workers.
  bool flies = false;                ///< Some of those can fly.
  bool sails = false;                ///< It trains warships or transports.
  std::vector<std::string> missing;  ///< Its subgoals that have no behavior.

  /// Why it is sound, or why not.
  [[nodiscard]] std::string verdict() const;
};

/// For each behavior for `win`, switched on or not, in the order of the cases.
std::vector<Outline> outline_plans(const casebase::Snapshot& cases);

/// From 0 for two plans that make the same and attack alike, toward 1.
double difference(const Outline& a, const Outline& b, const game::Rules& rules);

/// How badly a plan explains that a player owns so many of each role. It is 0 if the plan asks for
/// all of them, and has its soldiers in that proportion.
double misfit(const Outline& outline, const std::map<std::string, int>& owned,
              const game::Rules& rules);

}  // namespace jalad::planexec

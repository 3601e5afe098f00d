#pragma once

#include <string>
#include <vector>

#include "support/released_members.h"

namespace jalad::opponents {

using support::get;

/// A building, upgrade or research, begun once there are so many workers and soldiers, or
/// plenty to spare.
struct Project {
  int workers = 0;
  int soldiers = 0;
  std::string role;
  int count = 1;
  std::string goal;  ///< The label, if not the usual have() or research().
};

struct Troops {
  std::string role;
  int count = 0;
};

/// What a scripted player does. Roles make it fit either race.
struct Strategy {
  std::string name;
  int first_workers = 4;  ///< The opening, in which nothing else is bought.
  int miners = 14;
  int cutters = 7;
  int spare_food = 3;
  int reserves = 10'000;  ///< With less gold in its mines, it settles by another.
  std::vector<Project> projects;
  std::vector<Troops> army;       ///< Trained in proportion.
  std::string strikers = "army";  ///< The class that attacks. The others stay at home.
  int first_wave = 6;
  int reinforcements = 3;
  int path_cutters = 3;  ///< Sent at a forest that bars the way, once half the first wave is ready.
  int tankers = 0;
  int transports = 0;         ///< With any, its waves go by sea where they cannot walk.
  std::vector<Troops> fleet;  ///< It sails once half of it is ready.
  int soldiers_first =
      0;  ///< That it has before it sees to a fleet, or to oil that it can do without.
  bool casts = false;
  int scout_at = 9;  ///< Under fog, one of so many workers goes to find the enemy.

  static constexpr std::tuple released{
      &Strategy::name,       &Strategy::first_workers,  &Strategy::miners,
      &Strategy::cutters,    &Strategy::spare_food,     &Strategy::reserves,
      &Strategy::projects,   &Strategy::army,           &Strategy::strikers,
      &Strategy::first_wave, &Strategy::reinforcements, &Strategy::path_cutters};
};

const std::vector<Strategy>& strategies();

}  // namespace jalad::opponents

#pragma once

#include <vector>

#include "game/basics.h"

namespace jalad::lookahead {

/// After so many steps of search, a plan took so much longer than the best, on average.
struct ProfilePoint {
  int steps = 0;
  double excess = 0;  ///< In percent.

  bool operator==(const ProfilePoint&) const = default;

  void fields(auto&& visit) {
    visit("steps", steps);
    visit("excess", excess);
  }
};

/// How plans improve with search, in order of steps. No search goes beyond the last point.
using Profile = std::vector<ProfilePoint>;

/// As it was measured by bench/planning.
Profile bundled_profile();

/// Throws InputError unless the steps rise from 0 and are within reason.
void check_profile(const Profile& profile);

/// Whether a search that has taken `steps`, and takes `steps_a_beat` more each beat, can expect to
/// shorten a plan of `duration` by more than the wait.
bool more_pays(const Profile& profile, int steps, int steps_a_beat, game::Cycle duration);

}  // namespace jalad::lookahead

#include "planexec/lookahead/profile.h"

#include <algorithm>

#include "support/error.h"
#include "support/fields.h"
#include "support/installation.h"

namespace jalad::lookahead {

namespace {

/// A search of this many steps takes some hundred megabytes.
constexpr int most_steps = 100'000;

}  // namespace

Profile bundled_profile() {
  Profile profile;
  support::read_file_into(support::bundled("data/profile.json"), profile);
  return profile;
}

void check_profile(const Profile& profile) {
  const auto disordered = [](const ProfilePoint& a, const ProfilePoint& b) {
    return a.steps >= b.steps;
  };
  if (profile.empty() || profile[0].steps != 0 || profile.back().steps > most_steps ||
      std::adjacent_find(profile.begin(), profile.end(), disordered) != profile.end())
    throw support::InputError("the steps of a performance profile must rise from 0 to at most {}",
                              most_steps);
}

bool more_pays(const Profile& profile, int steps, int steps_a_beat, game::Cycle duration) {
  const auto ahead =
      std::partition_point(profile.begin(), profile.end(),
                           [&](const ProfilePoint& point) { return point.steps <= steps; });
  const double present = std::prev(ahead)->excess;
  return steps_a_beat > 0 && std::any_of(ahead, profile.end(), [&](const ProfilePoint& point) {
           const int beats = (point.steps - steps + steps_a_beat - 1) / steps_a_beat;
           return (present - point.excess) / 100 * duration.count() > beats * game::beat.count();
         });
}

}  // namespace jalad::lookahead

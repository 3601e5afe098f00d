#include "arena/experiments/statistics.h"

#include <algorithm>
#include <cmath>

namespace jalad::arena {
namespace {

constexpr double z = z_95;

double rounded_share(double share) {
  return std::round(std::clamp(share, -1.0, 1.0) * 10'000) / 10'000 + 0.0;
}

}  // namespace

Estimate win_rate(int wins, int games) {
  if (games == 0) return {0, 0, 1};
  const double rate = static_cast<double>(wins) / games;
  const double middle = (wins + z * z / 2) / (games + z * z);
  const double margin = z * std::sqrt(games * rate * (1 - rate) + z * z / 4) / (games + z * z);
  return {rounded_share(rate), rounded_share(middle - margin), rounded_share(middle + margin)};
}

Estimate paired_difference(int gained, int lost, int pairs) {
  if (pairs == 0) return {0, -1, 1};
  // Half a game is added to each of the four kinds of pair.
  const double all = pairs + 2;
  const double lead = gained - lost;
  const double margin = z * std::sqrt(gained + lost + 1 - lead * lead / all) / all;
  return {rounded_share(lead / pairs), rounded_share(lead / all - margin),
          rounded_share(lead / all + margin)};
}

}  // namespace jalad::arena

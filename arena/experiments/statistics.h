#pragma once

namespace jalad::arena {

/// The standard deviations on each side of a 95% interval.
constexpr double z_95 = 1.959964;

/// A share of games, a difference of two, or a rating, with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  void fields(auto&& visit) {
    visit("value", value);
    visit("low", low);
    visit("high", high);
  }
};

/// With Wilson's interval.
Estimate win_rate(int wins, int games);

/// Of `pairs` games that two players each played, `gained` were won only by the second, and `lost`
/// only by the first. The interval is Agresti and Min's, which holds for few games too.
Estimate paired_difference(int gained, int lost, int pairs);

}  // namespace jalad::arena

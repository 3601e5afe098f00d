#pragma once

#include <vector>

#include "arena/experiments/statistics.h"

namespace jalad::arena {

/// For each two players, the points that the first took from the second: 1 a win, and half a draw.
using Points = std::vector<std::vector<double>>;

/// Elo ratings around a mean of 1500, with their 95% intervals.
///
/// They are the most likely ones for all the games together (Bradley and Terry's model), so the
/// order of the games does not matter. A normal prior with a deviation of 600 keeps the rating of
/// an unbeaten player finite. The intervals are from the curvature of the likelihood.
std::vector<Estimate> elo_ratings(const Points& points);

}  // namespace jalad::arena

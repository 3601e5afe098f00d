#include "arena/experiments/ratings.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace jalad::arena {

namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr double mean_rating = 1500;
constexpr double elo_per_logit = 400 / std::numbers::ln10;
constexpr double prior_deviation = 600 / elo_per_logit;
constexpr int newton_steps = 100;

/// By Gauss and Jordan. A positive definite matrix needs no pivoting.
Matrix inverse(Matrix matrix) {
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    const double pivot = std::exchange(matrix[k][k], 1);
    for (double& value : matrix[k]) value /= pivot;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == k) continue;
      const double factor = std::exchange(matrix[row][k], 0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[k][column];
    }
  }
  return matrix;
}

}  // namespace

std::vector<Estimate> elo_ratings(const Points& points) {
  const auto size = points.size();
  const double prior = 1 / (prior_deviation * prior_deviation);
  std::vector<double> strength(size);
  Matrix covariance;
  for (int step = 0; step < newton_steps; ++step) {
    Matrix curvature(size, std::vector<double>(size));
    std::vector<double> slope(size);
    for (std::size_t i = 0; i < size; ++i) {
      slope[i] = -prior * strength[i];
      curvature[i][i] = prior;
      for (std::size_t j = 0; j < size; ++j) {
        const double games = i == j ? 0 : points[i][j] + points[j][i];
        const double expected = 1 / (1 + std::exp(strength[j] - strength[i]));
        slope[i] += games > 0 ? points[i][j] - games * expected : 0;
        curvature[i][i] += games * expected * (1 - expected);
        curvature[i][j] -= games * expected * (1 - expected);
      }
    }
    covariance = inverse(std::move(curvature));
    // Half steps, since whole ones can overshoot where one player wins every game.
    for (std::size_t i = 0; i < size; ++i)
      strength[i] += std::inner_product(slope.begin(), slope.end(), covariance[i].begin(), 0.0) / 2;
  }

  std::vector<Estimate> ratings;
  ratings.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    // The games say nothing of the mean, and that part of the variance is the prior's alone.
    const double variance = covariance[i][i] - 1 / (prior * static_cast<double>(size));
    const double value = mean_rating + elo_per_logit * strength[i];
    const double margin = z_95 * elo_per_logit * std::sqrt(std::max(0.0, variance));
    ratings.push_back({std::round(value), std::round(value - margin), std::round(value + margin)});
  }
  return ratings;
}

}  // namespace jalad::arena

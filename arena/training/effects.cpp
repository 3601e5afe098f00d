#include "arena/training/effects.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace jalad::training {
namespace {

/// The variance among the effects of new variations, as a share of the noise.
constexpr double spread_of_effects = 0.12;

constexpr double least_noise = 1e-6;

}  // namespace

void Effects::add() {
  means_.push_back(0);
  squares_.emplace_back();
  for (auto& row : covariances_) row.push_back(0);
  covariances_.emplace_back(means_.size()).back() = spread_of_effects * noise_;
}

void Effects::remove(std::size_t index) {
  const auto erase = [&](auto& all) { all.erase(all.begin() + static_cast<long>(index)); };
  erase(means_);
  erase(squares_);
  erase(covariances_);
  for (auto& row : covariances_) erase(row);
}

void Effects::observe(const std::vector<Sample>& games) {
  const auto before = means_;
  std::vector<double> weights(means_.size());
  std::vector<double> surprises(means_.size());
  // Each game against the mean of those before it. These differences are independent (Helmert's).
  for (std::size_t last = 1; last < games.size(); ++last) {
    const auto earlier = static_cast<double>(last);
    const double scale = 1 / std::sqrt(earlier * (earlier + 1));
    std::vector<double> contrast(means_.size());
    double difference = 0;
    for (std::size_t game = 0; game <= last; ++game) {
      const double weight = scale * (game == last ? -earlier : 1);
      difference += weight * games[game].score;
      for (std::size_t i = 0; i < contrast.size(); ++i)
        contrast[i] += games[game].has[i] ? weight : 0;
    }
    for (std::size_t i = 0; i < contrast.size(); ++i) {
      weights[i] += contrast[i] * contrast[i];
      surprises[i] +=
          contrast[i] *
          (difference - std::inner_product(contrast.begin(), contrast.end(), before.begin(), 0.0));
    }
    update(contrast, difference);
  }
  for (std::size_t i = 0; i < squares_.size(); ++i) {
    squares_[i].expected += weights[i] * noise_;
    squares_[i].found += surprises[i] * surprises[i];
  }
}

/// Kalman's.
void Effects::update(const std::vector<double>& contrast, double difference) {
  std::vector<double> gain(means_.size());
  double variance = noise_;
  double surprise = difference;
  for (std::size_t i = 0; i < gain.size(); ++i) {
    for (std::size_t j = 0; j < gain.size(); ++j) gain[i] += covariances_[i][j] * contrast[j];
    variance += contrast[i] * gain[i];
    surprise -= contrast[i] * means_[i];
  }
  for (std::size_t i = 0; i < gain.size(); ++i) {
    means_[i] += gain[i] * surprise / variance;
    for (std::size_t j = 0; j < gain.size(); ++j)
      covariances_[i][j] -= gain[i] * gain[j] / variance;
  }
  noise_ = std::max(least_noise, noise_ * (1 + (surprise * surprise / variance - 1) / memory_));
}

double Effects::certainty(std::size_t index) const {
  const auto [expected, found] = squares_[index];
  return means_[index] /
         std::sqrt(covariances_[index][index] * (found > expected ? found / expected : 1));
}

}  // namespace jalad::training

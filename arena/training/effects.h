#pragma once

#include <cstddef>
#include <vector>

namespace jalad::training {

/// Estimates what each of some variations adds to a game's score. A game has several of them at
/// once, and so tells of all those. It is a linear regression that is updated as the games come in.
class Effects {
 public:
  /// One game: which of the variations it had, and its score.
  struct Sample {
    std::vector<bool> has;
    double score = 0;
  };

  /// The noise is a running mean over about so many games.
  explicit Effects(double memory) : memory_(memory) {}

  /// A further variation, of which nothing is known.
  void add();
  void remove(std::size_t index);
  /// Games of one map, opponent and seed. Only their differences count.
  void observe(const std::vector<Sample>& games);

  [[nodiscard]] double mean(std::size_t index) const { return means_[index]; }
  /// The mean, in standard errors. Those are wider for one whose games were noisier than most, so
  /// that one lucky win among many losses counts for little.
  [[nodiscard]] double certainty(std::size_t index) const;

 private:
  void update(const std::vector<double>& contrast, double difference);

  /// Sums over a variation's games.
  struct Squares {
    double expected = 0;
    double found = 0;
  };

  double memory_;
  std::vector<Squares> squares_;
  std::vector<double> means_;
  std::vector<std::vector<double>> covariances_;
  double noise_ = 0.02;  // The variance of a score that the variations do not explain.
};

}  // namespace jalad::training

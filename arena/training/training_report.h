#pragma once

#include <string>

#include "arena/training/training.h"

namespace jalad::training {

/// What a training came to, for programs and for people.
struct TrainingReport {
  TrainingReport(const TrainingResult& result, const Regimen& regimen);

  /// As results.json, and what was kept as trained.jalad.
  void write(const support::Path& folder) const;

  support::Json json;
  std::string text;
  std::string cases;
};

/// The running mean of a line's scores, over a tenth of its batches.
std::vector<double> smoothed(const std::vector<double>& scores);

/// The score of each line against its games, as SVG.
std::string plot(const TrainingProgress& progress);

}  // namespace jalad::training

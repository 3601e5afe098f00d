#pragma once

#include <functional>

#include "analysis/diagnosis/report.h"
#include "cli/options.h"

namespace jalad::cli {

/// What is needed to diagnose traces.
struct Clinic {
  explicit Clinic(const Options& options);

  diagnosis::Diagnosis examine(
      const support::Path& file,
      const std::function<void(const diagnosis::AbstractTrace&)>& look = {}) const;

  game::Rules rules;
  behaviors::Vocabulary vocabulary;
  diagnosis::Catalog catalog;
};

}  // namespace jalad::cli

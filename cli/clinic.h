#pragma once

#include <functional>

#include "cli/options.h"
#include "diagnosis/diagnosis.h"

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

std::string diff_of(const diagnosis::Proposal& proposal);
support::Json fix_json(const diagnosis::Proposal& proposal, int number);

}  // namespace jalad::cli

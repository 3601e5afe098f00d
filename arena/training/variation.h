#pragma once

#include <functional>
#include <string>

#include "analysis/diagnosis/editing.h"
#include "arena/training/strain.h"
#include "support/random.h"

namespace jalad::training {

/// One change that can be made to a strain, whichever others have been made to it meanwhile. It
/// does nothing where its step has gone.
struct Variation {
  std::string kind;  ///< "number", "order", "place", "part" or "fix".
  std::function<void(Strain&)> make;
  bool simplifies = false;
};

/// A change by chance. Parts come from `donors`, which must outlive it. It may change nothing, or
/// leave text that is not valid.
Variation vary(const Strain& strain, const casebase::Snapshot& donors, support::Random& random);

/// The vocabulary must outlive it.
Variation by_fix(diagnosis::Remedy remedy, const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::training

#pragma once

#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "support/files.h"

namespace jalad::casebase {

struct Salvage {
  int goals = 0;
  int behaviors = 0;
  int episodes = 0;
  /// Whether checksums vouch for what was saved. Otherwise it is only known to be readable.
  bool verified = false;
  std::vector<std::string> losses;  ///< A sentence for each.
  /// What can be read of the behaviors and goals that were left out, for an author to mend.
  std::vector<std::string> remains;

  void fields(auto&& visit) {
    visit("goals", goals);
    visit("behaviors", behaviors);
    visit("episodes", episodes);
    visit("verified", verified);
    visit("losses", losses);
    visit("remains", remains);
  }
};

/// Makes the case base `saved`, which must not exist, of all that is whole in `damaged`, which
/// stays as it is. `vocabulary` is as for Store::snapshot(). Throws InputError if nothing can be
/// read.
Salvage salvage(const support::Path& damaged, const support::Path& saved,
                const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::casebase

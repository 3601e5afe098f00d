#pragma once

#include <memory>
#include <vector>

#include "behaviors/behavior.h"
#include "support/registry.h"

namespace jalad::casebase {

using Situation = std::vector<behaviors::Feature>;

/// Describes states for episodes, and says how alike two descriptions are.
class Features {
 public:
  virtual ~Features() = default;

  [[nodiscard]] virtual Situation describe(const game::View& view) const = 0;
  /// From 0 to 1. Either may have been described by another set of features.
  [[nodiscard]] virtual double similarity(const Situation& a, const Situation& b) const = 0;
};

/// "darmok" has troops, buildings, resources and the map; "standard" adds the way to the enemy.
support::Registry<Features> standard_features();

}  // namespace jalad::casebase

#pragma once

#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "support/registry.h"

namespace jalad::casebase {

using Situation = std::vector<behaviors::Feature>;

/// How one feature is compared.
struct Scale {
  std::string name;
  /// A value of this size counts as half: small differences matter most among small values.
  double half = 1;
  double weight = 1;  ///< Until episodes show better.

  /// From 0 to 1.
  [[nodiscard]] double of(int value) const { return value / (value + half); }
};

struct RetrievalConfig;

/// Describes states for episodes. A feature that one of two descriptions lacks is not compared.
class Features {
 public:
  virtual ~Features() = default;
  /// No value is negative.
  [[nodiscard]] virtual Situation describe(const game::View& view) const = 0;
  [[nodiscard]] virtual std::vector<Scale> scales() const = 0;
  /// The phase of the game that a description is of, from 0. The two must agree: the second is
  /// asked every beat, and is there to be quicker.
  [[nodiscard]] virtual int phase(const Situation& /*situation*/) const { return 0; }
  [[nodiscard]] virtual int present_phase(const game::View& view) const {
    return phase(describe(view));
  }
  /// The same features with a configuration's numbers, or null if it has none for them.
  [[nodiscard]] virtual std::shared_ptr<const Features> with(
      const RetrievalConfig& /*config*/) const {
    return nullptr;
  }
};

/// "darmok" has troops, buildings, resources and the map. "standard" adds the way to the enemy and
/// what the enemy is made of, and has phases, by the number of our workers and soldiers.
support::Registry<Features> standard_features();

/// Those that a configuration names, with its numbers.
std::shared_ptr<const Features> features_for(const RetrievalConfig& config,
                                             const support::Registry<Features>& known);

}  // namespace jalad::casebase

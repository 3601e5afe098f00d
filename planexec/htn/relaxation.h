#pragma once

#include <vector>

namespace jalad::htn {

/// A fact. The domain numbers them from 0.
using Atom = int;

/// A domain's primitive actions without what they undo, for the additive heuristic of Bonet and
/// Geffner's HSP.
struct Relaxation {
  static constexpr int unreachable = 1 << 20;

  struct Operator {
    std::vector<Atom> needs;
    std::vector<Atom> adds;
  };

  int atoms = 0;
  std::vector<Operator> operators;  ///< It is fastest with each after those that it needs.

  /// For each atom, 0 if it is among `facts`, and otherwise one more than the least sum over the
  /// needs of an operator that adds it.
  [[nodiscard]] std::vector<int> costs(const std::vector<Atom>& facts) const;
};

}  // namespace jalad::htn

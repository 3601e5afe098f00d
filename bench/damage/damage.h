#pragma once

#include <optional>
#include <string>

#include "behaviors/behavior.h"
#include "support/random.h"

namespace jalad::bench {

enum class Damage { drop, shrink, misorder, mistarget };
constexpr auto names(Damage /*tag*/) {
  return std::array{"drop", "shrink", "misorder", "mistarget"};
}

/// The behavior with one step, chosen at random, damaged in that way. Nothing if none can be.
std::optional<behaviors::Behavior> damaged(behaviors::Behavior behavior, Damage damage,
                                           support::Random& random);

}  // namespace jalad::bench

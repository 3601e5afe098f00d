#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/engine.h"

namespace jalad::arena {

/// One measurement of an engine.
struct Figure {
  std::string name;
  int value = 0;
  /// Another engine conforms if its value is within this of the real engine's: 5% of a time, or 15%
  /// of the health that a battle starts with.
  int tolerance = 0;

  bool operator==(const Figure&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("value", value);
    visit("tolerance", tolerance);
  }
};

using EngineMaker = std::function<std::unique_ptr<game::Engine>(const game::Setup&)>;

/// Runs the conformance suite. Times are in cycles. A battle's figure is the first side's surviving
/// health less the second's, as a mean over several seeds.
std::vector<Figure> measure_conformance(const EngineMaker& make_engine, const game::Rules& rules);

}  // namespace jalad::arena

#pragma once

#include <optional>

#include "game/basics.h"

namespace jalad::planexec {

/// Measures lack of progress, by how long a number has stayed the same.
struct Watch {
  std::optional<int> mark;
  game::Cycle changed{};

  bool stalled(int present, game::Cycle now, game::Cycle patience) {
    if (std::exchange(mark, present) != present) changed = now;
    return now - changed > patience;
  }
  /// As stalled(), for a number that has to rise above its best.
  bool stopped_rising(int present, game::Cycle now, game::Cycle patience) {
    return stalled(std::max(present, mark.value_or(present)), now, patience);
  }

  void saved(auto&& keep) {
    keep("mark", mark);
    keep("changed", changed);
  }
};

}  // namespace jalad::planexec

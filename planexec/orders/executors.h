#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Carries out the orders of one verb.
struct Executor {
  /// Advances an order by one beat.
  void (*update)(Turn& turn, Node& node);
  /// Whether an order that is no longer needed has done its work all the same. Null for never.
  bool (*reached)(const Turn& turn, const Node& node) = nullptr;
};

const Executor& executor_of(behaviors::Verb verb);

}  // namespace jalad::planexec

#pragma once

#include <string>
#include <vector>

#include "game/basics.h"

namespace jalad::learning {

/// A label that was taken off an order.
struct Overruling {
  int order = 0;  ///< Its number, as in the text of labels.
  game::Cycle cycle{};
  std::string description;  ///< Of the order.
  std::string label;
  std::string reason;
  std::vector<std::string> now;  ///< The order's labels afterwards.

  void fields(auto&& visit) {
    visit("order", order);
    visit("cycle", cycle);
    visit("description", description);
    visit("label", label);
    visit("reason", reason);
    visit("now", now);
  }
};

/// A line for each label and reason, such as "orders 12, 14-16 lost army(10): the goal already
/// held".
std::vector<std::string> summarize(const std::vector<Overruling>& overruled);

}  // namespace jalad::learning

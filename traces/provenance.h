#pragma once

#include <vector>

#include "traces/trace.h"

namespace jalad::traces {

/// One goal above an order, and how it came to be pursued that way.
struct Link {
  std::string goal;
  Retrieval retrieval;
  BehaviorUsed behavior;
  std::vector<std::string> changes;  ///< By adaptation.
};

struct Provenance {
  game::Cycle cycle{};
  OrderGiven order;
  std::string step;                  ///< Empty for an order that no plan gave.
  std::vector<std::string> changes;  ///< How the step's actor and place were chosen.
  std::vector<Link> links;           ///< From the order's own behavior upward.
};

/// Where each order of the trace's own player came from, in the order they were given.
std::vector<Provenance> provenance(const Trace& trace);

}  // namespace jalad::traces

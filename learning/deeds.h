#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "learning/allen.h"
#include "traces/trace.h"

namespace jalad::learning {

/// A demonstration as its player saw it. The trace and vocabulary must outlive it.
class Demonstration {
 public:
  Demonstration(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary);

  [[nodiscard]] const traces::Trace& trace() const { return trace_; }
  [[nodiscard]] const behaviors::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::vector<game::View>& views() const { return views_; }
  /// The last view that is not later than `cycle`.
  [[nodiscard]] const game::View& at(game::Cycle cycle) const;
  /// Just after the last state, so that whatever never ended has an interval.
  [[nodiscard]] game::Cycle end() const { return views_.back().now() + game::Cycle(1); }
  [[nodiscard]] bool holds(const behaviors::Call& goal, game::Cycle cycle) const {
    return vocabulary_.holds(vocabulary_.success(goal), at(cycle));
  }

 private:
  const traces::Trace& trace_;
  const behaviors::Vocabulary& vocabulary_;
  std::vector<game::View> views_;
};

/// An order that took effect.
struct Deed {
  game::Order order;
  behaviors::Aim aim;
  std::vector<behaviors::Call> labels;
  Interval when;  ///< Until the product was complete; for other orders, a moment.
  int count = 0;  ///< How many of the product, or of that resource's gatherers, this made it.
  std::optional<game::UnitId> made;
};

/// How many orders could not be used, for each reason.
using Omissions = std::map<std::string, int>;

/// The player's orders in time order, without those that were refused, cancelled or came to
/// nothing.
std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions);

}  // namespace jalad::learning

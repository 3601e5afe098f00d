#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "learning/allen.h"
#include "traces/trace.h"

namespace jalad::learning {

/// A demonstration as its player saw it. The trace must outlive it.
class Demonstration {
 public:
  Demonstration(const traces::Trace& trace, behaviors::Vocabulary vocabulary);

  [[nodiscard]] const traces::Trace& trace() const { return trace_; }
  /// With the goals that the trace defines, which goals() lists.
  [[nodiscard]] const behaviors::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::vector<behaviors::Goal>& goals() const { return goals_; }
  [[nodiscard]] const std::vector<game::View>& views() const { return views_; }
  /// The last view that is not later than `cycle`.
  [[nodiscard]] const game::View& at(game::Cycle cycle) const;
  /// Just after the last state, so that whatever never ended has an interval.
  [[nodiscard]] game::Cycle end() const { return views_.back().now() + game::Cycle(1); }
  [[nodiscard]] bool holds(const behaviors::Call& goal, game::Cycle cycle) const {
    return vocabulary_.holds(vocabulary_.success(goal), at(cycle));
  }
  /// When a goal first holds after `from`.
  [[nodiscard]] std::optional<game::Cycle> next_success(const behaviors::Call& goal,
                                                        game::Cycle from) const;

 private:
  const traces::Trace& trace_;
  behaviors::Vocabulary vocabulary_;
  std::vector<behaviors::Goal> goals_;
  std::vector<game::View> views_;
};

/// An order that took effect.
struct Deed {
  int number = 0;  ///< Among the player's orders.
  game::Order order;
  behaviors::Aim aim;
  std::vector<behaviors::Call> labels;
  Interval when;  ///< Until the product was complete; for other orders, a moment.
  int count = 0;  ///< How many of the product, or of that resource's gatherers, this made it.
  std::optional<game::UnitId> made;

  /// Sets the labels. Harvesting wood becomes cutting a way if that is what one of them measures.
  void label(std::vector<behaviors::Call> goals, const behaviors::Vocabulary& vocabulary);
};

/// How many orders could not be used, for each reason.
using Omissions = std::map<std::string, int>;

/// The player's orders in time order, without those that were refused, cancelled or came to
/// nothing.
std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions);

}  // namespace jalad::learning

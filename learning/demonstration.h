#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "behaviors/vocabulary.h"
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
  /// The views from that one on.
  [[nodiscard]] std::span<const game::View> from(game::Cycle cycle) const {
    return {&at(cycle), views_.data() + views_.size()};
  }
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
  // Under fog, the states of the views.
  std::shared_ptr<std::deque<game::State>> beliefs_ = std::make_shared<std::deque<game::State>>();
  std::vector<game::View> views_;
};

}  // namespace jalad::learning

#pragma once

// Which steps of a goal tree wait for which, at one moment of its history.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/history.h"
#include "behaviors/vocabulary.h"

namespace jalad::diagnosis {

/// Reads the steps back from the nodes' texts, each once. The vocabulary must outlive it.
class StepReader {
 public:
  explicit StepReader(const behaviors::Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  /// A block comes without its steps. A behavior, or a text that is no step, is an empty block.
  const behaviors::Step& operator()(const History::Node& node);

 private:
  const behaviors::Vocabulary& vocabulary_;
  std::map<std::string, behaviors::Step> steps_;
};

constexpr bool needs_nothing(traces::Status status) {
  return status == traces::Status::done || status == traces::Status::holding;
}

/// Whether a goal was raised by an order or by the planner, and is no behavior's step.
bool raised(const History& tree, const History::Node& node);

/// Whether a behavior's step has shown no sign of having started.
bool unstarted(const History& tree, const History::Node& node, game::Cycle now);

/// When a node was first met, done, failed or let go, after which later steps do not wait for it.
std::optional<game::Cycle> passed_at(const History& tree, const History::Node& node);

/// The earlier steps of its block that a step has to wait for.
std::vector<const History::Node*> blockers(const History& tree, const History::Node& node,
                                           game::Cycle now, StepReader& step_of);

}  // namespace jalad::diagnosis

#pragma once

#include <string>
#include <vector>

#include "analysis/diagnosis/abstract_trace.h"
#include "analysis/diagnosis/editing.h"

namespace jalad::diagnosis {

/// Tells the fixes that could not have changed a game. What it is given must outlive it.
class Futility {
 public:
  explicit Futility(const Abstractor& game)
      : game_(game), tree_(game.trace().tree), step_of_(game.vocabulary()) {}

  /// Why a remedy, which makes `after` of `before`, is not worth trying: it would leave play as it
  /// was, adds only what this game cannot give, or takes away the attack. Null if it is worth it.
  /// `when` is when the failure began that it is for.
  const char* operator()(const Remedy& remedy, const behaviors::Behavior& before,
                         const behaviors::Behavior& after, game::Cycle when);

 private:
  using Node = History::Node;

  /// The steps of a behavior, each time that it ran.
  [[nodiscard]] std::vector<const Node*> nodes_of(const std::string& behavior) const;
  /// When nothing came before a step any more, if that ever was.
  std::optional<game::Cycle> turn_of(const Node& node);
  bool idle(const Edit& edit, const Remedy& remedy, const behaviors::Behavior& behavior);
  bool bound_by_goal(const Node& node, const behaviors::Behavior& behavior);
  [[nodiscard]] bool impossible(const behaviors::Step& step);
  [[nodiscard]] bool impossible(const behaviors::Threshold& need);
  /// Whether a step is an attack with units that the player never had.
  [[nodiscard]] bool unmanned(const behaviors::Step& step) const;
  bool present(const behaviors::Step& step, const std::string& behavior, game::Cycle when);

  const Abstractor& game_;
  const History& tree_;
  StepReader step_of_;
  Barriers barriers_;
};

}  // namespace jalad::diagnosis

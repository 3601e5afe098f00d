#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "analysis/diagnosis/precedence.h"
#include "analysis/diagnosis/timeline.h"

namespace jalad::diagnosis {

/// A behavior that is held responsible for something.
struct Suspect {
  std::string behavior;
  int version = 0;
  double share = 0;
  std::string evidence;                  ///< A sentence.
  std::optional<std::string> step;       ///< The one at fault, as it ran.
  std::optional<std::string> condition;  ///< Its own condition that did not hold.

  void fields(auto&& visit) {
    visit("behavior", behavior);
    visit("version", version);
    visit("share", share);
    visit("evidence", evidence);
    visit("step", step);
    visit("condition", condition);
  }
};

/// Traces an occurrence of a pattern back to behaviors, through the goal tree as it then stood.
///
/// A failure is its own behavior's. For a lack, it finds the steps that should supply the sensor.
/// Having none, or only one that asks for too little, is the fault of the behavior above. Otherwise
/// it follows what the step waits for: an earlier step, a cue, its own behavior, or the units that
/// it needs. A behavior whose steps cannot meet its goal takes the blame wherever it is reached.
/// The rules' own behaviors pass theirs up. A holdup is mostly the waiting step's, and in part that
/// of the plan, which had no other way.
class Blamer {
 public:
  Blamer(const AbstractTrace& trace, const behaviors::Vocabulary& vocabulary)
      : tree_(trace.tree),
        behaviors_(trace.behaviors),
        vocabulary_(vocabulary),
        step_of_(vocabulary) {}

  /// The shares add up to at most 1. A behavior can be there for several steps. Empty if no plan
  /// played the game.
  std::vector<Suspect> blame(const Pattern& pattern, const Span& span);

 private:
  using Node = History::Node;

  [[nodiscard]] traces::Status status(const Node& node) const { return node.at(now_).status; }
  /// Accuses the case that `node` belongs to.
  void accuse(const Node& node, double share, const std::string& evidence);
  /// False if the behavior's steps could meet its goal.
  bool accuse_of_shortfall(const Node& behavior, double share);

  void explain_failure(const Failure& failure, double share);
  void explain_holdup(const Holdup& holdup);
  void explain_lack(const behaviors::Call& sensor, double share);
  void find_suppliers(const Node& node, const behaviors::Call& sensor,
                      std::vector<const Node*>& found);
  /// Why a node has not delivered.
  void explain_delay(const Node& node, double share);
  /// For a node that the search for its own delay has come back to.
  void explain_return(const Node& node, double share);
  /// False if it has started.
  bool explain_wait(const Node& node, double share);
  void explain_goal(const Node& goal, double share);
  void explain_order(const Node& order, double share);

  const History& tree_;
  const std::vector<behaviors::Behavior>& behaviors_;
  const behaviors::Vocabulary& vocabulary_;
  StepReader step_of_;
  // Of the present question.
  game::Cycle now_{};
  std::vector<const Node*> path_;
  std::vector<Suspect> suspects_;
};

}  // namespace jalad::diagnosis

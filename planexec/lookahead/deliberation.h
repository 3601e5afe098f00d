#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "planexec/lookahead/problem.h"

namespace jalad::lookahead {

/// Before the name of a behavior that was planned.
constexpr std::string_view planned_prefix = "planned/";

/// The search for one goal's plan, which goes on over as many beats as it is given.
///
/// It is saved as its problem and its number of steps, and takes those again when next used.
class Deliberation {
 public:
  struct Progress {
    int steps = 0;
    int abstractness = 0;  ///< Of the best plan, as is the duration.
    game::Cycle duration{};
    bool exhausted = false;
  };

  Deliberation();
  /// `weight` is the cycles that the search would give for one less of abstractness.
  Deliberation(Problem problem, int weight);
  Deliberation(const Deliberation& other);
  Deliberation(Deliberation&& other) noexcept;
  Deliberation& operator=(Deliberation other) noexcept;
  ~Deliberation();

  /// Whether the forecast sees a way to the goal. Without one, nothing else may be called.
  bool feasible();
  /// Takes up to so many steps, and gives how many it took.
  int run(int budget);
  Progress progress();

  /// The best plan as a behavior with one queue. Steps that are still abstract are subgoals in it.
  /// `notes` gets a sentence for each case that it took steps from.
  behaviors::Behavior plan(std::vector<std::string>& notes);

  void saved(auto&& keep) {
    keep("problem", problem_);
    keep("weight", weight_);
    keep("steps", steps_);
  }

 private:
  struct Running;
  Running& running();

  Problem problem_;
  int weight_ = 0;
  int steps_ = 0;
  std::unique_ptr<Running> running_;
};

}  // namespace jalad::lookahead

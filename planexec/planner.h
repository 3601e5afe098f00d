#pragma once

#include <memory>

#include "planexec/turn.h"
#include "traces/trace.h"

namespace jalad::planexec {

/// Expands and executes a tree of goals rooted at win. It is a value: a copy plays on by itself.
class Planner {
 public:
  /// Throws InputError if there is no case for winning.
  Planner(std::shared_ptr<const Knowledge> knowledge, int seed);

  /// It finds no new task for the `borrowed` units.
  Decisions act(const game::View& view, traces::Events& events,
                std::set<game::UnitId> borrowed = {});
  /// Goes on with other cases, and with another seed if one is given. At the next beat, the
  /// `restarted` behaviors begin anew wherever they run, if they are still there and feasible.
  void revise(std::shared_ptr<const Knowledge> knowledge, std::optional<int> seed,
              const std::vector<std::string>& restarted);
  /// Takes over a game that another planner has played. That one's tree is wound up, and its plan
  /// for `win` starts anew with what stands.
  void succeed(const traces::Trace& past, traces::Events& events);
  /// Says how the plan for `win` is to be chosen from the next beat on.
  Steering& steering() { return plan_.steering; }
  [[nodiscard]] const std::shared_ptr<const Knowledge>& shared_knowledge() const {
    return knowledge_;
  }
  /// Closes the tree on the game's last state.
  void conclude(const game::View& view, traces::Events& events);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Knowledge& knowledge() const { return *knowledge_; }

  void saved(auto&& keep) { keep("plan", plan_); }

 private:
  std::shared_ptr<const Knowledge> knowledge_;
  Plan plan_;
};

}  // namespace jalad::planexec

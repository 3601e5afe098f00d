#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace jalad::opponents {

/// What a plan says after a step.
enum class Outcome {
  done,
  failed,   ///< Another plan for the goal is tried at once.
  running,  ///< It goes on at the next step.
  busy,     ///< Likewise, and the goals that rank lower have to wait.
};

/// A goal that has been raised, and how it is being pursued.
struct Intention {
  std::optional<int> plan;
  std::uint64_t failed = 0;  ///< A bit for each plan.

  void saved(auto&& keep) {
    keep("plan", plan);
    keep("failed", failed);
  }
};

/// One agent's intentions, by goal.
using Mind = std::vector<std::optional<Intention>>;

/// What a kind of belief-desire-intention agent can want and do. `Goal` is an enum, in order of
/// rank. Like a tactics::Chart it holds no state: an agent is a Mind, and so stays a value.
template <class Goal, class Beliefs>
class Repertoire {
 public:
  /// Raises a goal, unless the agent has that already.
  struct Event {
    Goal raises;
    bool (*happens)(Beliefs&);
  };

  struct Plan {
    Goal goal;
    Outcome (*run)(Beliefs&);
    bool (*suits)(Beliefs&) = nullptr;  ///< Asked when it is chosen. Without this, it always does.
  };

  /// Of a goal's plans, the first that suits is chosen. With none left, the goal is dropped.
  Repertoire(const std::vector<Event>& events, const std::vector<Plan>& plans) {
    for (const auto& event : events) desire(event.raises).events.push_back(event);
    for (const auto& plan : plans) {
      desire(plan.goal).plans.push_back(plan);
      if (desire(plan.goal).plans.size() > most_plans)
        throw std::logic_error("a goal has too many plans");
    }
  }

  /// Takes the goals in order of rank, so each sees what those before it have done to the beliefs.
  void step(Mind& mind, Beliefs& beliefs) const {
    mind.resize(desires_.size());
    for (std::size_t goal = 0; goal < desires_.size(); ++goal) {
      const auto& [events, plans] = desires_[goal];
      auto& intention = mind[goal];
      if (!intention && std::any_of(events.begin(), events.end(),
                                    [&](const Event& event) { return event.happens(beliefs); }))
        intention.emplace();
      if (!intention) continue;
      const auto outcome = pursue(*intention, plans, beliefs);
      if (outcome == Outcome::busy) return;
      if (outcome != Outcome::running) intention.reset();
    }
  }

 private:
  static constexpr std::size_t most_plans = 64;

  struct Desire {
    std::vector<Event> events;
    std::vector<Plan> plans;
  };

  Desire& desire(Goal goal) {
    const auto index = static_cast<std::size_t>(goal);
    desires_.resize(std::max(desires_.size(), index + 1));
    return desires_[index];
  }

  static Outcome pursue(Intention& intention, const std::vector<Plan>& plans, Beliefs& beliefs) {
    for (;;) {
      for (int i = 0; !intention.plan && i < std::ssize(plans); ++i) {
        if ((intention.failed >> i & 1) == 0 &&
            (plans[i].suits == nullptr || plans[i].suits(beliefs)))
          intention.plan = i;
      }
      if (!intention.plan) return Outcome::failed;
      if (const auto outcome = plans.at(*intention.plan).run(beliefs); outcome != Outcome::failed)
        return outcome;
      intention.failed |= std::uint64_t{1} << *intention.plan;
      intention.plan.reset();
    }
  }

  std::vector<Desire> desires_;
};

}  // namespace jalad::opponents

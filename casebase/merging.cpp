#include "casebase/merging.h"

#include <algorithm>
#include <cstdlib>

namespace jalad::casebase {
namespace {

using namespace behaviors;

/// Two numbers are near if they differ by at most this much, or by this share of the larger.
constexpr int near_difference = 2;
constexpr int near_percent = 20;

bool near(int a, int b) {
  const long apart = std::labs(long{a} - b);
  return apart <= near_difference ||
         100 * apart <= near_percent * std::max(std::labs(a), std::labs(b));
}

/// A behavior in two parts: what has to be equal, and the numbers that only have to be near.
struct Shape {
  explicit Shape(const Behavior& behavior)
      : exact{.goal = behavior.goal,
              .preconditions = behavior.preconditions,
              .alive = behavior.alive,
              .constraints = behavior.constraints,
              .body = behavior.body} {
    for_each_step(exact.body, [&](Step& step) {
      if (step.cue) take_numbers(*step.cue);
      auto* action = std::get_if<Action>(&step.what);
      if (action == nullptr) return;
      for (auto& place : action->route) take_numbers(place);
      if (action->place) take_numbers(*action->place);
      if (!action->site) return;
      action->site->fields([&](const char* /*key*/, std::optional<int>& measure) {
        if (measure) loose.push_back(std::exchange(*measure, 0));
      });
    });
  }

  void take_numbers(game::Place& place) {
    for (int* offset : {&place.ahead, &place.left}) loose.push_back(std::exchange(*offset, 0));
  }

  void take_numbers(Condition& cue) {
    for (auto& alternative : cue.alternatives) {
      for (auto& comparison : alternative) {
        if (auto* number = std::get_if<int>(std::get_if<Term>(&comparison.right)))
          loose.push_back(std::exchange(*number, 0));
      }
    }
  }

  [[nodiscard]] bool resembles(const Shape& other) const {
    return exact == other.exact &&
           std::equal(loose.begin(), loose.end(), other.loose.begin(), near);
  }

  Behavior exact;
  std::vector<int> loose;
};

/// Whether each subgoal has one behavior that both demonstrations showed. Two plans that read alike
/// are still two strategies if, say, their armies differ.
bool share_subgoals(const Behavior& fresh, const Behavior& old, const Snapshot& known) {
  bool shared = true;
  for_each_step(fresh.body, [&](const Step& step) {
    const auto* subgoal = std::get_if<Subgoal>(&step.what);
    if (subgoal == nullptr) return;
    shared = shared && std::any_of(known.cases.begin(), known.cases.end(), [&](const Case& entry) {
               return entry.behavior.goal == subgoal->goal &&
                      entry.behavior.shown_in(fresh.demonstration) &&
                      entry.behavior.shown_in(old.demonstration);
             });
  });
  return shared;
}

Behavior* twin_of(const Behavior& fresh, Snapshot& known) {
  const Shape shape(fresh);
  for (auto& [old, version] : known.cases) {
    if (old.enabled && old.goal == fresh.goal && shape.resembles(Shape(old)) &&
        share_subgoals(fresh, old, known))
      return &old;
  }
  return nullptr;
}

/// As Store::add_episodes() does.
void trim(std::vector<Episode>& episodes, int most) {
  const auto counts = [](const Episode& episode) { return episode.trial_against.empty(); };
  const auto extra = std::count_if(episodes.begin(), episodes.end(), counts) - std::max(1, most);
  long place = -1;
  std::erase_if(episodes, [&](const Episode& episode) {
    return counts(episode) && ++place > 0 && place <= extra;
  });
}

}  // namespace

bool nearly_same(const Behavior& a, const Behavior& b) { return Shape(a).resembles(Shape(b)); }

Library merge(const Library& lesson, Snapshot& known, const ExperienceConfig& config) {
  Library changed{lesson.goals};
  Library added{lesson.goals};
  auto left = lesson.behaviors;
  // A behavior can merge only after those for its subgoals have, so go round until none does.
  for (bool any = config.merge; any;) {
    any = std::erase_if(left, [&](const Behavior& fresh) {
            auto* twin = twin_of(fresh, known);
            if (twin == nullptr) return false;
            twin->also_shown.push_back(fresh.demonstration);
            auto& episodes = twin->episodes;
            episodes.insert(episodes.end(), fresh.episodes.begin(), fresh.episodes.end());
            trim(episodes, config.most_episodes);
            changed.behaviors.push_back(*twin);
            return true;
          }) > 0;
  }
  changed.behaviors.insert(changed.behaviors.end(), left.begin(), left.end());
  added.behaviors = std::move(left);
  known.add(added);
  return changed;
}

}  // namespace jalad::casebase

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "behaviors/vocabulary.h"

namespace jalad::casebase {

struct Case {
  behaviors::Behavior behavior;
  int version = 1;
};

/// A case base as it stood at one moment. A game reads one of these, whatever is stored meanwhile.
struct Snapshot {
  behaviors::Vocabulary vocabulary;
  std::vector<behaviors::Goal> goals;  ///< Those that authors added.
  std::vector<Case> cases;

  /// Takes in goals and behaviors without storing them.
  void add(const behaviors::Library& library) {
    for (const auto& goal : library.goals) {
      vocabulary.add(goal);
      if (!game::contains(goals, goal)) goals.push_back(goal);
    }
    for (const auto& behavior : library.behaviors) cases.push_back({behavior});
  }

  /// Null if there is none of that name.
  [[nodiscard]] const Case* find(const std::string& name) const {
    const auto found = std::find_if(cases.begin(), cases.end(),
                                    [&](const Case& entry) { return entry.behavior.name == name; });
    return found != cases.end() ? &*found : nullptr;
  }

  /// With a new version of one behavior, which keeps its episodes.
  [[nodiscard]] Snapshot with(const behaviors::Behavior& changed) const {
    auto copy = *this;
    for (auto& [behavior, version] : copy.cases) {
      if (behavior.name != changed.name) continue;
      auto episodes = std::move(behavior.episodes);
      behavior = changed;
      behavior.episodes = std::move(episodes);
      ++version;
    }
    return copy;
  }

  [[nodiscard]] behaviors::Library library() const {
    behaviors::Library all{goals};
    for (const auto& entry : cases) all.behaviors.push_back(entry.behavior);
    return all;
  }
};

}  // namespace jalad::casebase

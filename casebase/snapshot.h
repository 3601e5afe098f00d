#pragma once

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

  [[nodiscard]] behaviors::Library library() const {
    behaviors::Library all{goals};
    for (const auto& entry : cases) all.behaviors.push_back(entry.behavior);
    return all;
  }
};

}  // namespace jalad::casebase

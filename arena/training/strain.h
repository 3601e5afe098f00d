#pragma once

#include <map>
#include <string>
#include <vector>

#include "casebase/snapshot.h"

namespace jalad::training {

/// A plan with the cases for its subgoals, which training varies as one. They all have the same
/// `from`, so retrieval keeps them together, and none has episodes. Every step has a name, by which
/// a variation finds it again after others have been made.
struct Strain {
  std::vector<behaviors::Behavior> behaviors;  ///< The plan is the first.
  std::map<std::string, std::string> origins;  ///< The case that each behavior began as.

  /// A plan of a case base, under the name of a new demonstration.
  static Strain of(const casebase::Snapshot& cases, const std::string& plan,
                   const std::string& name);

  [[nodiscard]] const std::string& name() const { return behaviors.at(0).demonstration; }
  /// Null if it has none of that name.
  behaviors::Behavior* find(const std::string& behavior);
  /// Copies a case in, and those for its subgoals. It takes the place of one for the same goal.
  void adopt(const behaviors::Behavior& behavior, const casebase::Snapshot& cases);
  /// Copies in the cases for those subgoals of a step that it has no case for.
  void provide_for(const behaviors::Step& step, const std::string& demonstration,
                   const casebase::Snapshot& cases);
  void name_steps();
  /// Without the behaviors and the names of steps that nothing refers to.
  [[nodiscard]] std::vector<behaviors::Behavior> tidied(
      const behaviors::Vocabulary& vocabulary) const;
  /// As a case base of its own, with the goals of `cases`.
  [[nodiscard]] casebase::Snapshot alone(const casebase::Snapshot& cases) const;
  [[nodiscard]] std::string text(const behaviors::Vocabulary& vocabulary) const;
};

}  // namespace jalad::training

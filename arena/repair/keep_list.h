#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/diagnosis/editing.h"
#include "casebase/snapshot.h"

namespace jalad::arena {

/// The behaviors and steps that fixes must leave alone.
class KeepList {
 public:
  KeepList() = default;
  /// Each entry is "NAME", or "NAME: STEP" for the steps of that behavior that are called STEP or
  /// whose text begins with those words. Throws InputError for one that `cases` do not have.
  KeepList(const std::vector<std::string>& entries, const casebase::Snapshot& cases);

  /// What a fix would touch, as "NAME" or "NAME: STEP", if anything. It touches a step if it
  /// changes or removes it, or if it acts on the `blamed` step and that is the one.
  [[nodiscard]] std::optional<std::string> touched(const behaviors::Behavior& before,
                                                   const behaviors::Behavior& after,
                                                   const std::optional<std::string>& blamed,
                                                   const behaviors::Vocabulary& vocabulary) const;
  /// Throws InputError if a remedy would touch anything.
  void check(const diagnosis::Remedy& remedy, const casebase::Snapshot& cases) const;

 private:
  std::set<std::string> behaviors_;
  std::multimap<std::string, behaviors::Step> steps_;
};

/// The blamed step, if the remedy's fix acts on it.
std::optional<std::string> step_acted_on(const diagnosis::Remedy& remedy);

}  // namespace jalad::arena

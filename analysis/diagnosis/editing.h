#pragma once

#include <optional>
#include <string>

#include "analysis/diagnosis/catalog.h"

namespace jalad::diagnosis {

/// In place of a behavior's name, for a fix that adds a drive.
constexpr auto reflexes_name = "the reflexes";

/// A fix, made ready for one behavior.
struct Remedy {
  Fix fix;
  behaviors::Bindings numbers;
  std::string behavior;
  std::optional<std::string> step;  ///< As it ran. The stored step that is most like it is meant.
  std::optional<std::string> condition;
};

/// Whether it matters to a fix which step is blamed.
bool acts_on_step(const Fix& fix);

/// The behavior after the fix, without episodes. Nothing if an edit does not fit it, or if the
/// result is the same or would not be a valid behavior.
std::optional<behaviors::Behavior> apply(const Remedy& remedy, behaviors::Behavior behavior,
                                         const behaviors::Vocabulary& vocabulary);

/// What apply() gives, or why it gives nothing.
struct Attempt {
  std::optional<behaviors::Behavior> fixed;
  std::string obstacle;
};
Attempt attempt(const Remedy& remedy, behaviors::Behavior behavior,
                const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::diagnosis

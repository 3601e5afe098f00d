#pragma once

#include "learning/profile.h"
#include "support/json.h"

namespace jalad::learning {

/// How alike two games were played, each part from 0 to 1. docs/teaching.md says what is compared.
struct Likeness {
  Likeness(const Profile& a, const Profile& b);

  double made = 0;
  double when = 0;
  double where = 0;
  double fought = 0;

  /// The mean of the parts.
  [[nodiscard]] double whole() const { return (made + when + where + fought) / 4; }
  [[nodiscard]] support::Json json() const;
};

}  // namespace jalad::learning

#pragma once

// A trained case says what it came from in the comment above it. So it keeps that through export,
// import and editing, and no game depends on it.

#include <string>
#include <vector>

#include "behaviors/comments.h"

namespace jalad::training {

struct Ancestor {
  std::string behavior;
  std::string note;  ///< On the training that led from it, such as "with seed 1, in 4000 games".

  bool operator==(const Ancestor&) const = default;
  void fields(auto&& visit) {
    visit("behavior", behavior);
    visit("note", note);
  }
};

/// Its parent, that one's parent, and so on. It is empty unless the behavior was trained.
std::vector<Ancestor> descent_of(const std::string& behavior, const behaviors::Comments& comments);

/// The commented text of a behavior with that descent.
std::string with_descent(const behaviors::Behavior& behavior, const std::vector<Ancestor>& descent);

}  // namespace jalad::training

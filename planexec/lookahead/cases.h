#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "behaviors/vocabulary.h"
#include "game/view.h"

namespace jalad::lookahead {

/// A step of a case that brings the count of one type up to a number.
struct Purchase {
  game::TypeId type{};
  int count = 0;
  std::optional<behaviors::Action> action;  ///< Absent for a subgoal or a precondition.
  std::vector<int> after;                   ///< Earlier ones.
};

/// The counts that a condition asks for, if it asks for nothing else and orders can make them all.
std::optional<std::vector<std::pair<game::TypeId, int>>> asked_by(
    const behaviors::Condition& condition, const game::View& view);

/// A case's steps, if all of them only make things and wait for nothing but each other.
std::optional<std::vector<Purchase>> purchases(const behaviors::Behavior& behavior,
                                               const behaviors::Vocabulary& vocabulary,
                                               const game::View& view);

}  // namespace jalad::lookahead

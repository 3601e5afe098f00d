#pragma once

#include <optional>
#include <string>

#include "game/failure_kind.h"
#include "game/order.h"
#include "game/view.h"
#include "support/released_members.h"

namespace jalad::game {

using support::get;

/// Follows an order to build, train, upgrade or research through the states that come after it.
struct Job {
  enum class Stage { issued, running, done, failed };
  friend constexpr auto names(Stage /*tag*/) {
    return std::array{"issued", "running", "done", "failed"};
  }

  OrderKind kind = OrderKind::train;
  TypeId product{};
  UnitId actor{};
  std::optional<Tile> site;
  Stage stage = Stage::issued;
  std::optional<UnitId> made;  ///< Known once a building is begun, or a unit finished.
  std::string failure;

  UnitId newest{};  ///< What it makes will be younger than this unit.
  int mark = 0;     ///< The builder's place, or the progress, when it last changed; 0 at first.
  Cycle changed{};

  FailureKind failure_kind = FailureKind::other;

  static constexpr std::tuple released{&Job::kind,  &Job::product, &Job::actor,   &Job::site,
                                       &Job::stage, &Job::made,    &Job::failure, &Job::newest,
                                       &Job::mark,  &Job::changed};

  static Job start(const Order& order, const View& view);
  /// Call once a beat, from the beat after the order, until it has ended.
  void follow(const View& view);

  [[nodiscard]] bool ended() const { return stage == Stage::done || stage == Stage::failed; }
  /// Whether we will have one more of a type. A keep that grows from a hall is no further hall.
  [[nodiscard]] bool adds_to(TypeId type, const Rules& rules) const {
    return product == type || (kind != OrderKind::upgrade && rules.is_a(product, type));
  }
  /// A building is paid for when the worker arrives.
  [[nodiscard]] bool unpaid() const { return kind == OrderKind::build && stage == Stage::issued; }

  void saved(auto&& keep) {
    keep("kind", kind);
    keep("product", product);
    keep("actor", actor);
    keep("site", site);
    keep("stage", stage);
    keep("made", made);
    keep("failure", failure);
    keep("newest", newest);
    keep("mark", mark);
    keep("changed", changed);
  }
};

}  // namespace jalad::game

#pragma once

#include <optional>
#include <string>

#include "game/order.h"
#include "game/view.h"

namespace jalad::game {

/// Follows an order to build, train, upgrade or research through the states that come after it.
struct Job {
  enum class Stage { issued, running, done, failed };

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
    keep(kind, product, actor, site, stage, made, failure, newest, mark, changed);
  }
};

}  // namespace jalad::game

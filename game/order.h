#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "game/basics.h"

namespace jalad::game {

/// Every order a person can give to a unit.
enum class OrderKind {
  stop,
  stand_ground,
  move,
  follow,
  defend,
  patrol,
  explore,
  attack,  ///< A unit, or with only a tile, whatever is met on the way there.
  attack_ground,
  harvest,  ///< A mine or platform, or with only a tile, the forest there.
  return_goods,
  repair,
  auto_repair,
  build,
  train,
  upgrade,
  research,
  cancel_build,
  cancel_train,
  cancel_upgrade,
  cancel_research,
  board,
  unload,
  cast,
  auto_cast,
};

constexpr auto names(OrderKind /*tag*/) {
  return std::array{"stop",         "stand_ground",   "move",
                    "follow",       "defend",         "patrol",
                    "explore",      "attack",         "attack_ground",
                    "harvest",      "return_goods",   "repair",
                    "auto_repair",  "build",          "train",
                    "upgrade",      "research",       "cancel_build",
                    "cancel_train", "cancel_upgrade", "cancel_research",
                    "board",        "unload",         "cast",
                    "auto_cast"};
}

/// Whether orders of this kind make a product.
constexpr bool produces(OrderKind kind) {
  return kind >= OrderKind::build && kind <= OrderKind::research;
}

struct Order {
  OrderKind kind = OrderKind::stop;
  std::vector<UnitId> actors;
  std::optional<Tile> tile;
  std::optional<UnitId> target;
  std::optional<TypeId> product;
  std::string spell;
  bool on = true;       ///< For auto_repair and auto_cast.
  bool queued = false;  ///< After the actor's present orders, as with the shift key.

  bool operator==(const Order&) const = default;

  void saved(auto&& keep) {
    keep("kind", kind);
    keep("actors", actors);
    keep("tile", tile);
    keep("target", target);
    keep("product", product);
    keep("spell", spell);
    keep("on", on);
    keep("queued", queued);
  }
};

/// An order with the reason for it, which goes into the trace.
struct Command {
  Order order;
  std::string layer;  ///< "plan", "squad", "reflex", "person", "script", "replay" or "inferred".
  int node = 0;       ///< The goal-tree node it serves, or 0.
  std::vector<std::string> goals;  ///< A demonstrator's labels, such as "have(2, barracks)".
  std::string origin;  ///< Within its layer: a squad's number and state, or the way from a drive to
                       ///< its act.

  bool operator==(const Command&) const = default;
  void saved(auto&& keep) {
    keep("order", order);
    keep("layer", layer);
    keep("node", node);
    keep("origin", origin);
  }
};

}  // namespace jalad::game

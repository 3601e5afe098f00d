#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/order.h"
#include "game/view.h"

namespace jalad::game {

/// What `product` needs that we lack, by the shortest of its alternatives. Makers are not listed.
std::vector<TypeId> missing_needs(const View& view, TypeId product);

/// Whether we could come to make `product`: the map allows it and all that it needs, and we have
/// the oil for them or can gather it.
bool obtainable(const View& view, TypeId product);
/// The same for a player who gathers no oil.
bool obtainable_with_the_oil_at_hand(const View& view, TypeId product);

/// What a person is offered in place of a type once its upgrade is researched, as a paladin is for
/// a knight. Otherwise the type itself.
TypeId successor(const View& view, TypeId type);

/// Whether the ground and the buildings allow one of `type` with its corner at `corner`.
bool can_place(const View& view, TypeId type, Tile corner);

/// What each of a player's buildings was told to research, which a state does not show.
class ResearchOrders {
 public:
  /// Takes in an order that was accepted.
  void note(const Order& order, Cycle now);
  /// The upgrades that are still being researched.
  [[nodiscard]] std::vector<TypeId> under_way(const View& view) const;

 private:
  std::map<UnitId, std::pair<TypeId, Cycle>> latest_;
};

/// Holds one player's orders of one beat to what the game's interface lets a person do. The
/// engine's command functions check neither the tech tree nor who may make what.
class Referee {
 public:
  explicit Referee(const View& view);
  /// One that also knows the research of earlier beats, and adds to it.
  Referee(const View& view, ResearchOrders& earlier);

  /// Why the order is refused, if it is. Actors of a group that cannot obey are taken out of it.
  /// What an accepted order costs is counted against the orders that follow.
  std::optional<std::string> refusal(Order& order);

 private:
  [[nodiscard]] std::optional<std::string> check_arguments(const Order& order) const;
  [[nodiscard]] std::optional<std::string> check_actor(const Order& order, UnitId id) const;
  [[nodiscard]] std::optional<std::string> check_product(const Order& order) const;
  [[nodiscard]] std::optional<std::string> check_cast(const Order& order, const Unit& actor) const;
  [[nodiscard]] bool offered(const Order& order, const Unit& actor) const;

  const View& view_;
  Resources stock_;
  std::vector<TypeId> researching_;
  ResearchOrders* earlier_ = nullptr;
  bool explored_ = false;
};

}  // namespace jalad::game

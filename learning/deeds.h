#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "learning/allen.h"
#include "learning/demonstration.h"

namespace jalad::learning {

/// An order that took effect.
struct Deed {
  int number = 0;  ///< Among the player's orders.
  game::Order order;
  behaviors::Aim aim;
  std::vector<behaviors::Call> labels;
  Interval when;  ///< Until the product was complete; for other orders, a moment.
  int count = 0;  ///< How many of the product, or of that resource's gatherers, this made it.
  std::optional<game::UnitId> made;

  /// Sets the labels. Harvesting wood becomes cutting a way if that is what one of them measures.
  void label(std::vector<behaviors::Call> goals, const behaviors::Vocabulary& vocabulary);
};

/// How many orders could not be used, for each reason.
using Omissions = std::map<std::string, int>;

/// The player's orders in time order, without those that were refused, cancelled or came to
/// nothing.
std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions);

}  // namespace jalad::learning

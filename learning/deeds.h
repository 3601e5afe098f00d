#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "learning/allen.h"
#include "learning/demonstration.h"
#include "support/released_members.h"

namespace jalad::learning {

using support::get;

struct Manoeuvre;

/// An order that took effect.
struct Deed {
  int number = 0;  ///< Among the player's orders.
  game::Order order;
  behaviors::Aim aim;
  std::vector<behaviors::Call> labels;
  Interval when;  ///< Until the product was complete; for other orders, a moment.
  int count = 0;  ///< How many of the product, or of that resource's gatherers, this made it.
  std::optional<game::UnitId> made;
  std::shared_ptr<const Manoeuvre> manoeuvre;  ///< That it is a part of, if any.
  std::optional<game::Place> place;  ///< Of a building that an anchor explains better than a site.
  bool in_wall = false;
  /// Of an attack that was a landing: its transport, and the warships that were with that.
  std::optional<game::UnitId> ferry;
  int escort = 0;

  static constexpr std::tuple released{&Deed::number, &Deed::order, &Deed::aim, &Deed::labels,
                                       &Deed::when,   &Deed::count, &Deed::made};

  /// Sets the labels. Harvesting wood becomes cutting a way if that is what one of them measures.
  void label(std::vector<behaviors::Call> goals, const behaviors::Vocabulary& vocabulary);
};

/// How many orders could not be used, for each reason.
using Omissions = std::map<std::string, int>;

/// The player's orders in time order, without those that were refused, cancelled or came to
/// nothing. Each knows its manoeuvre and its place, which do not depend on labels.
std::vector<Deed> find_deeds(const Demonstration& demonstration, Omissions& omissions);

}  // namespace jalad::learning

#include "learning/landings.h"

#include <set>

#include "game/crossing.h"

namespace jalad::learning {
namespace {

using namespace std::chrono_literals;
using game::Unit;

/// In tiles: warships this near to a transport as it unloads are its escort.
constexpr int escort_distance = 12;
/// Transports that are sent off within this time sail together.
constexpr game::Cycle convoy_spread = 30s;
/// A transport that has set nobody down after this long was given something else to do.
constexpr game::Cycle longest_voyage = 240s;

}  // namespace

bool read_landing(Deed& deed, const Demonstration& demonstration) {
  const auto ship = deed.order.actors.at(0);
  std::vector<game::UnitId> aboard;
  for (const auto& view : demonstration.from(deed.when.start)) {
    const Unit* transport = view.find(ship);
    if (transport == nullptr || view.now() - deed.when.start > longest_voyage) return false;
    const auto landed = game::only(view.own(), [&](const Unit& unit) {
      return game::contains(aboard, unit.id) && view.aboard(unit) == nullptr;
    });
    if (landed.empty()) {
      aboard = game::ids(view.passengers(*transport));
      continue;
    }
    const auto& then = demonstration.at(deed.when.start);
    std::erase_if(aboard, [&](game::UnitId id) {
      return then.find(id) == nullptr || !then.type(*then.find(id)).is_soldier();
    });
    const int region = view.terrain().region(landed[0]->tile);
    if (aboard.empty() || !game::any_of(view.enemies(), [&](const Unit& enemy) {
          return view.type(enemy).is_building() && land_region(view, enemy) == region;
        }))
      return false;
    deed.order = {.kind = game::OrderKind::attack, .actors = aboard, .tile = landed[0]->tile};
    deed.ferry = ship;
    deed.escort = game::count_if(view.own(), [&](const Unit& unit) {
      return view.type(unit).is_warship() && steps(unit.tile, transport->tile) <= escort_distance;
    });
    return true;
  }
  return false;
}

void drop_embarkations(std::vector<Deed>& deeds, const Demonstration& demonstration,
                       Omissions& omissions) {
  std::map<game::UnitId, game::Cycle> sailed;
  for (const auto& deed : deeds) {
    for (const auto id : deed.ferry ? deed.order.actors : std::vector<game::UnitId>())
      sailed.try_emplace(id, deed.when.start);
  }
  if (sailed.empty()) return;
  const auto dropped = std::erase_if(deeds, [&](const Deed& deed) {
    const auto& view = demonstration.at(deed.when.start);
    const auto sails_later = [&](game::UnitId id) {
      return sailed.contains(id) && deed.when.start <= sailed.at(id);
    };
    return !deed.ferry && deed.aim.verb >= behaviors::Verb::attack && !casts(deed.aim.verb) &&
           std::ranges::any_of(deed.order.actors, sails_later) &&
           (deed.aim.verb != behaviors::Verb::attack || view.threats().empty());
  });
  if (dropped > 0) omissions["going to a transport"] += static_cast<int>(dropped);
}

void add_ferries(behaviors::Action& attack, const std::vector<const Deed*>& attacks) {
  std::vector<int> escorts;
  for (const Deed* first : attacks) {
    if (!first->ferry) continue;
    std::set<game::UnitId> convoy;
    for (const Deed* other : attacks) {
      if (other->ferry && other->when.start >= first->when.start &&
          other->when.start - first->when.start <= convoy_spread)
        convoy.insert(*other->ferry);
    }
    attack.ferries = std::max(attack.ferries, static_cast<int>(convoy.size()));
    escorts.push_back(first->escort);
  }
  std::ranges::sort(escorts);
  // Warships that were at some landings by chance were no escort.
  if (!escorts.empty()) attack.escort = escorts[escorts.size() / 4];
}

}  // namespace jalad::learning

#include "arena/opponents/sea_plans.h"

#include <fmt/format.h>

#include "arena/opponents/base_plans.h"
#include "behaviors/unit_class.h"
#include "game/landmarks.h"
#include "game/oil.h"

namespace jalad::opponents {
namespace {

using namespace std::chrono_literals;
using game::OrderKind;
using game::Unit;

/// Between two rounds of orders to the ferries.
constexpr game::Cycle ferry_pause = 2s;
/// After this long, the transports sail with those who are aboard, or try another beach.
constexpr game::Cycle ferry_patience = 75s;

game::Units ships(const Beliefs& now, const std::string& units) {
  return behaviors::UnitClass(now.view.rules(), units).own(now.view);
}

const Labels& landing_label() {
  static const Labels label{"destroy(all)"};
  return label;
}

/// The middle of the enemy's oldest building that can be walked to from a beach.
std::optional<game::Tile> landfall(const game::View& view) {
  for (const Unit* enemy : view.enemies()) {
    if (const auto tile = view.type(*enemy).is_building() ? footing(view, *enemy) : std::nullopt)
      return tile;
  }
  return std::nullopt;
}

/// Whether all are aboard who can be.
bool embark(Beliefs& now, const game::Units& transports, game::Units waiting) {
  const auto& view = now.view;
  const auto& piers = now.memory.piers;
  bool done = true;
  for (std::size_t i = 0; i < std::min(transports.size(), piers.size()); ++i) {
    const Unit& ship = *transports[i];
    const auto room = std::min<long>(view.type(ship).seats - std::ssize(view.passengers(ship)),
                                     std::ssize(waiting));
    const game::Units party(waiting.begin(), waiting.begin() + room);
    waiting.erase(waiting.begin(), waiting.begin() + room);
    done = done && party.empty();
    const bool moored = ship.tile == piers[i].berth;
    if (!moored && ship.idle())
      now.hands.give({.kind = OrderKind::move, .actors = {ship.id}, .tile = piers[i].berth},
                     landing_label());
    const auto unsent =
        game::only(party, [&](const Unit& unit) { return moored && unit.target != ship.tile; });
    if (!unsent.empty())
      now.hands.give({.kind = OrderKind::board, .actors = game::ids(unsent), .target = ship.id},
                     landing_label());
  }
  return done;
}

bool time_for_a_fleet(const Beliefs& now) {
  return now.hands.own("army") >= now.strategy.soldiers_first;
}

void see_to_oil(Beliefs& now) {
  auto& hands = now.hands;
  const bool needed = hands.planned("transport") < now.strategy.transports &&
                      hands.own("foundry") > 0 &&
                      hands.funds.oil < hands.type("transport").cost.oil;
  if (!(needed || hands.own("tanker") > 0 || time_for_a_fleet(now)) || !now.view.oil_within_reach())
    return;
  const Labels label{fmt::format("gather(oil, {})", now.strategy.tankers)};
  if (hands.own("tanker") > 0 && hands.planned("platform") == 0) {
    hands.buy("platform", label);
  } else if (hands.planned("tanker") < now.strategy.tankers) {
    hands.buy("tanker", label);
  }
  for (const Unit* tanker : ships(now, "tanker")) {
    if (tanker->idle() && hands.free(*tanker)) hands.gather(*tanker, game::Resource::oil, label);
  }
}

void see_to_the_fleet(Beliefs& now) {
  auto& hands = now.hands;
  int size = 0;
  for (const auto& troops : now.strategy.fleet) size += troops.count;
  if (goes_by_sea(now) && hands.planned("transport") < now.strategy.transports &&
      hands.own("foundry") > 0) {
    hands.buy("transport", {fmt::format("have({}, transport)", now.strategy.transports)});
  } else if (hands.own("platform") > 0 && time_for_a_fleet(now)) {
    for (const auto& troops : now.strategy.fleet) {
      if (hands.planned(troops.role) < troops.count &&
          hands.buy(troops.role, {fmt::format("fleet({})", size)}))
        break;
    }
  }
  const auto warships = ships(now, "warship");
  auto& mission = now.memory.fleet;
  if (warships.empty()) mission = 0;
  if (mission == 0 && size > 0 && 2 * std::ssize(warships) >= size)
    mission = ++now.memory.last_mission;
  if (mission != 0) now.missions.push_back({mission, shelling, game::ids(warships), "all"});
}

}  // namespace

bool has_a_shipyard(Beliefs& now) {
  return now.strategy.tankers > 0 && now.hands.own("shipyard") > 0;
}

Outcome see_to_the_sea(Beliefs& now) {
  begin_projects(now);
  see_to_oil(now);
  see_to_the_fleet(now);
  return Outcome::done;
}

bool goes_by_sea(const Beliefs& now) {
  if (now.strategy.transports == 0 || game::enemy_reachable(now.view)) return false;
  const auto goal = landfall(now.view);
  return goal && sea_links(now.view.terrain(), now.view.home(), *goal);
}

void ferry_attackers(Beliefs& now, std::vector<behaviors::Mission>& missions) {
  const auto& view = now.view;
  auto& memory = now.memory;
  if (memory.attacks.empty() || !goes_by_sea(now)) return;
  const int home = view.terrain().region(view.home());
  game::Units waiting;
  for (auto& mission : missions) {
    std::erase_if(mission.units, [&](game::UnitId id) {
      const Unit& unit = *view.find(id);
      if (mission.node != attacking || !view.type(unit).walks()) return false;
      if (view.terrain().region(unit.tile) != home) return view.aboard(unit) != nullptr;
      waiting.push_back(&unit);
      return true;
    });
  }
  std::erase_if(missions, [](const auto& mission) { return mission.units.empty(); });
  const auto transports = ships(now, "transport");
  if (transports.empty() || view.now() % ferry_pause >= game::beat) return;

  const auto loaded =
      game::only(transports, [&](const Unit& ship) { return !view.passengers(ship).empty(); });
  const auto make_for = [&](bool beach) {
    const auto there = landfall(view).value();
    memory.piers =
        find_piers(view, {transports[0], beach ? there : view.home(), beach ? view.home() : there,
                          static_cast<int>(transports.size())});
    memory.sailing = beach;
    memory.piers_since = view.now();
  };
  const bool overdue = view.now() - memory.piers_since > ferry_patience;
  if (memory.piers.empty() || (loaded.empty() && (memory.sailing || overdue))) {
    make_for(false);
  } else if (memory.sailing ? overdue
                            : (embark(now, transports, waiting) || overdue) && !loaded.empty()) {
    make_for(true);
  }
  for (std::size_t i = 0; memory.sailing && !memory.piers.empty() && i < loaded.size(); ++i) {
    if (loaded[i]->idle())
      now.hands.give({.kind = OrderKind::unload,
                      .actors = {loaded[i]->id},
                      .tile = memory.piers[i % memory.piers.size()].berth},
                     landing_label());
  }
}

}  // namespace jalad::opponents

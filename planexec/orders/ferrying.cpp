#include "planexec/orders/ferrying.h"

#include "planexec/orders/gathering.h"
#include "planexec/orders/production.h"
#include "support/counted.h"

namespace jalad::planexec {
namespace {

using game::OrderKind;
using game::Tile;
using game::Unit;
using game::UnitId;

/// A voyage in which nobody has moved or got on or off for this long is stuck.
constexpr game::Cycle becalmed{450};
/// So is one that takes this long to load or to sail, however much it moves.
constexpr game::Cycle longest_leg{3600};
/// Passengers wait this near to their pier until the ship is there.
constexpr int waiting_distance = 3;
constexpr std::size_t most_shunned = 24;
/// The escort fights what is this near to the landing.
constexpr int beachhead = 10;

class Harbormaster {
 public:
  explicit Harbormaster(Turn& turn)
      : turn_(turn), view_(turn.view), shipping_(turn.plan.shipping) {}

  /// It is over when it has no trips left.
  void advance(Voyage& voyage) {
    const auto dead = [&](UnitId id) { return view_.find(id) == nullptr; };
    std::erase_if(voyage.guards, dead);
    std::erase_if(voyage.trips, [&](Trip& trip) {
      std::erase_if(trip.passengers, dead);
      if (dead(trip.ship)) note(voyage, "a transport was sunk");
      return dead(trip.ship) || trip.passengers.empty();
    });
    if (!voyage.watch.mark) voyage.since = turn_.now();
    const bool stuck = voyage.watch.stalled(signs_of_life(voyage), turn_.now(), becalmed) ||
                       turn_.now() - voyage.since > longest_leg;
    if (stuck) voyage.watch = {};
    if (voyage.sailing) {
      sail(voyage, stuck);
    } else {
      load(voyage, stuck);
    }
    if (!voyage.trips.empty()) guard(voyage);
  }

  void serve(const Passage& passage) {
    auto units = game::only(view_.own(), [&](const Unit& unit) {
      return game::contains(passage.units, unit.id) && !busy(unit.id) && !view_.inside(unit);
    });
    if (units.empty()) return;
    const Tile inland = central(units).tile;
    const auto ships = ships_for(passage, units, inland);
    if (ships.empty()) return;
    const auto piers = find_piers(
        view_, {ships[0], inland, passage.destination, static_cast<int>(ships.size()), shunned()});
    if (piers.empty()) return give_up_on(passage.node);
    Voyage voyage{passage.node, ++turn_.plan.last_mission, {}, passage.destination, piers[0].berth};
    voyage.guards_wanted = passage.escort;
    std::ranges::stable_sort(units, {},
                             [&](const Unit* unit) { return steps(unit->tile, piers[0].quay); });
    auto next = units.begin();
    for (std::size_t i = 0; i < piers.size() && next != units.end(); ++i) {
      const auto last = next + std::min<long>(view_.type(*ships[i]).seats, units.end() - next);
      voyage.trips.push_back(
          {ships[i]->id, game::ids({std::exchange(next, last), last}), piers[i]});
    }
    note(voyage,
         fmt::format("ferries {} in {} from {},{}", support::counted(next - units.begin(), "unit"),
                     support::counted(voyage.trips.size(), "transport"), piers[0].quay.x,
                     piers[0].quay.y));
    shipping_.voyages.push_back(std::move(voyage));
  }

  /// A ship that was loaded when the game began, or by a voyage that was given up, goes home.
  void bring_in_strays() {
    for (const Unit* ship : view_.own()) {
      if (view_.type(*ship).seats == 0 || !ship->idle() || busy(ship->id) || !rested(turn_, *ship))
        continue;
      const auto aboard = view_.passengers(*ship);
      if (aboard.empty()) continue;
      turn_.plan.last_sent[ship->id] = turn_.now() + turn_.config().patience;
      shipping_.voyages.push_back({Plan::root,
                                   ++turn_.plan.last_mission,
                                   {{ship->id, game::ids(aboard)}},
                                   view_.home(),
                                   ship->tile});
    }
  }

 private:
  [[nodiscard]] Node& owner(const Voyage& voyage) const {
    const auto found = turn_.plan.nodes.find(voyage.node);
    return found != turn_.plan.nodes.end() && !ended(found->second.status) ? found->second
                                                                           : turn_.node(Plan::root);
  }

  void note(const Voyage& voyage, std::string text) {
    turn_.events.emplace_back(traces::Adaptation{owner(voyage).id, {std::move(text)}});
  }

  void order(const Voyage& voyage, const Unit& unit, game::Order what) {
    if (!rested(turn_, unit) || turn_.borrowed.contains(unit.id)) return;
    what.actors = {unit.id};
    turn_.plan.last_sent[unit.id] = turn_.now() - turn_.config().order_pause * 2 / 3;
    turn_.decisions.commands.push_back({std::move(what), "plan", owner(voyage).id, {}, "ferry"});
  }

  [[nodiscard]] bool busy(UnitId id) const {
    return std::ranges::any_of(shipping_.voyages, [&](const Voyage& voyage) {
      return game::contains(voyage.guards, id) ||
             std::ranges::any_of(voyage.trips, [&](const Trip& trip) {
               return trip.ship == id || game::contains(trip.passengers, id);
             });
    });
  }

  [[nodiscard]] std::vector<Tile> shunned() const {
    auto berths = shipping_.shunned;
    for (const auto& voyage : shipping_.voyages) {
      for (const auto& trip : voyage.trips) berths.push_back(trip.pier.berth);
    }
    return berths;
  }

  void shun(Tile berth) {
    if (shipping_.shunned.size() >= most_shunned)
      shipping_.shunned.erase(shipping_.shunned.begin());
    shipping_.shunned.push_back(berth);
  }

  /// With no pier to be found, it tries again later, and with all berths.
  void give_up_on(int node) {
    shipping_.shunned.clear();
    shipping_.delays[node] = {.mark = -1, .changed = turn_.now()};
  }

  /// The free transports that are to take a passage, once enough of them are there.
  game::Units ships_for(const Passage& passage, const game::Units& units, Tile inland) {
    auto& delay = shipping_.delays[passage.node];
    if (delay.mark == -1 && turn_.now() - delay.changed < becalmed) return {};
    auto ships = game::only(view_.own(), [&](const Unit& unit) {
      return view_.type(unit).seats > 0 && !busy(unit.id) && turn_.available(unit) &&
             view_.passengers(unit).empty() && !shipping_.aground.contains(unit.id);
    });
    if (ships.empty()) return {};
    const auto& terrain = view_.terrain();
    const auto here = seas_around(terrain, terrain.region(inland));
    const auto there = seas_around(terrain, terrain.region(passage.destination));
    std::erase_if(ships, [&](const Unit* ship) {
      const int sea = terrain.waters().shallow.at(ship->tile);
      return !game::contains(here, sea) || !game::contains(there, sea);
    });
    if (ships.empty()) return {};
    const int seats = view_.type(*ships[0]).seats;
    const int needed = (static_cast<int>(units.size()) + seats - 1) / seats;
    const bool more_coming = view_.count(ships[0]->type) < passage.ferries;
    if (more_coming && std::ssize(ships) < needed &&
        !delay.stopped_rising(static_cast<int>(ships.size()) + coming(turn_, ships[0]->type),
                              turn_.now(), turn_.config().wave_patience))
      return {};
    shipping_.delays.erase(passage.node);
    return turn_.knowledge.adapter->choose_actors({}, ships, needed, inland, view_);
  }

  [[nodiscard]] int signs_of_life(const Voyage& voyage) const {
    int sum = 0;
    for (const auto& trip : voyage.trips) {
      const Tile at = view_.find(trip.ship)->tile;
      // Those who mill about at a pier get no nearer.
      sum += at.x + 3 * at.y;
      for (const auto id : trip.passengers) {
        const Unit& unit = *view_.find(id);
        sum += view_.aboard(unit) != nullptr ? 1 : steps(unit.tile, trip.pier.quay) / 4 * 7;
      }
    }
    return sum;
  }

  /// Whether all of a trip's passengers are aboard.
  bool load(const Voyage& voyage, Trip& trip) {
    const Unit& ship = *view_.find(trip.ship);
    const auto ashore = game::only(view_.own(), [&](const Unit& unit) {
      return game::contains(trip.passengers, unit.id) && view_.aboard(unit) == nullptr;
    });
    if (ashore.empty()) return true;
    const bool moored = ship.tile == trip.pier.berth;
    if (!moored && ship.target != trip.pier.berth)
      order(voyage, ship, {.kind = OrderKind::move, .tile = trip.pier.berth});
    for (const Unit* unit : ashore) {
      if (view_.inside(*unit)) continue;
      if (moored && unit->target != ship.tile) {
        order(voyage, *unit, {.kind = OrderKind::board, .target = ship.id});
      } else if (!moored && steps(unit->tile, trip.pier.quay) > waiting_distance &&
                 unit->target != trip.pier.quay) {
        order(voyage, *unit, {.kind = OrderKind::move, .tile = trip.pier.quay});
      }
    }
    return false;
  }

  void load(Voyage& voyage, bool stuck) {
    bool ready = true;
    for (auto& trip : voyage.trips) ready = load(voyage, trip) && ready;
    if (!ready && !stuck) return;
    std::erase_if(voyage.trips, [&](Trip& trip) {
      trip.passengers = game::ids(view_.passengers(*view_.find(trip.ship)));
      if (trip.passengers.empty()) shun(trip.pier.berth);
      return trip.passengers.empty();
    });
    voyage.sailing = true;
    voyage.watch = {};
    choose_beach(voyage);
  }

  void choose_beach(Voyage& voyage) {
    if (voyage.trips.empty()) return;
    const Unit* ship = view_.find(voyage.trips[0].ship);
    for (auto& trip : voyage.trips) trip.pier.berth = voyage.port;
    const auto piers = find_piers(view_, {ship, voyage.destination, ship->tile,
                                          static_cast<int>(voyage.trips.size()), shunned()});
    if (piers.empty()) {
      note(voyage, "found no place to land");
      if (shipping_.shunned.empty()) shipping_.aground.insert(ship->id);
      give_up_on(voyage.node);
      return voyage.trips.clear();
    }
    for (std::size_t i = 0; i < voyage.trips.size(); ++i)
      voyage.trips[i].pier = piers[i % piers.size()];
    note(voyage, fmt::format("sails to land at {},{}", piers[0].quay.x, piers[0].quay.y));
  }

  void sail(Voyage& voyage, bool stuck) {
    if (stuck) {
      for (const auto& trip : voyage.trips) shun(trip.pier.berth);
      choose_beach(voyage);
    }
    std::erase_if(voyage.trips, [&](Trip& trip) {
      const Unit& ship = *view_.find(trip.ship);
      std::erase_if(trip.passengers, [&](UnitId id) {
        const bool landed = view_.aboard(*view_.find(id)) == nullptr;
        if (landed) shipping_.landed.insert(id);
        if (landed) turn_.plan.progress.latest = turn_.now();
        return landed;
      });
      if (trip.passengers.empty()) {
        turn_.plan.last_sent.erase(ship.id);
        order(voyage, ship, {.kind = OrderKind::move, .tile = voyage.port});
      } else if (ship.idle() || stuck) {
        order(voyage, ship, {.kind = OrderKind::unload, .tile = trip.pier.berth});
      }
      return trip.passengers.empty();
    });
  }

  void guard(Voyage& voyage) {
    const Unit& ship = *view_.find(voyage.trips[0].ship);
    if (std::ssize(voyage.guards) < voyage.guards_wanted) {
      const auto& seas = view_.terrain().waters().shallow;
      const auto warships = game::only(view_.own(), [&](const Unit& unit) {
        return view_.type(unit).is_warship() && !busy(unit.id) &&
               seas.at(unit.tile) == seas.at(ship.tile);
      });
      for (const Unit* unit : turn_.knowledge.adapter->choose_actors(
               {}, warships, voyage.guards_wanted - static_cast<int>(voyage.guards.size()),
               ship.tile, view_))
        voyage.guards.push_back(unit->id);
    }
    if (voyage.guards.empty()) return;
    auto& missions = turn_.decisions.missions;
    for (auto& mission : missions)
      std::erase_if(mission.units, [&](UnitId id) { return game::contains(voyage.guards, id); });
    missions.push_back({voyage.mission,
                        owner(voyage).id,
                        voyage.guards,
                        "all",
                        {.destination = voyage.trips[0].pier.berth, .radius = beachhead}});
  }

  Turn& turn_;
  const game::View& view_;
  Shipping& shipping_;
};

}  // namespace

void run_ferries(Turn& turn) {
  auto& shipping = turn.plan.shipping;
  const bool ships = std::ranges::any_of(turn.view.own_types(), [&](const game::Headcount& one) {
    return turn.view.rules()[one.type].seats > 0;
  });
  if (!ships && shipping.voyages.empty()) return;
  Harbormaster master(turn);
  for (const auto& passage : turn.passages) master.serve(passage);
  master.bring_in_strays();
  for (auto& voyage : shipping.voyages) master.advance(voyage);
  std::erase_if(shipping.voyages, [](const Voyage& voyage) { return voyage.trips.empty(); });
  for (auto* ids : {&shipping.landed, &shipping.aground})
    std::erase_if(*ids, [&](UnitId id) { return turn.view.find(id) == nullptr; });
}

}  // namespace jalad::planexec

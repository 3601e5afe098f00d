#include "planexec/orders/anchorage.h"

#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Tile;
using game::Unit;

constexpr game::Cycle channel_watch{120};
/// A ship that is seen in the same berth so many times more is stuck.
constexpr int looks_to_be_stuck = 2;
/// In tiles: a ship this near to a depot, a platform or a stuck ship is in the way.
constexpr int sea_room = 3;
/// In steps: how far a ship goes to an anchorage, and a tanker backs off.
constexpr int farthest_anchorage = 20;
constexpr int backing_off = 7;

bool on_a_voyage(const Turn& turn, const Unit& ship) {
  return std::ranges::any_of(turn.plan.shipping.voyages, [&](const Voyage& voyage) {
    return std::ranges::count(voyage.trips, ship.id, &Trip::ship) > 0;
  });
}

/// The berths that a ship can get to within so many steps, past the other ships.
std::vector<Tile> berths_near(const game::View& view, const Unit& ship, const game::Units& ships,
                              int limit) {
  auto free = navigable(view, view.type(ship));
  for (const Unit* other : ships) {
    if (other != &ship) free.fill(game::Box{other->tile}.grown(1), false);
  }
  std::vector<Tile> found;
  for (game::Wave wave(free, {{ship.tile}}); wave.steps() < limit && wave.spread();) {
    wave.for_each_reached(free.whole(), [&](Tile berth) {
      if (free.run(berth, 1) != 0) found.push_back(berth);
    });
  }
  return found;
}

}  // namespace

void clear_the_channels(Turn& turn) {
  const auto& view = turn.view;
  if (turn.now() % channel_watch >= game::beat) return;
  const auto ships = game::only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_ship() && !view.inside(unit);
  });
  auto before = std::exchange(turn.plan.shipping.lying, {});
  if (ships.empty()) return;
  auto busy_places = game::only(view.buildings(), [&](const Unit& building) {
    const auto& type = view.type(building);
    return type.is_platform() || (type.shore && !type.stores.empty());
  });
  const bool hauling = game::any_of(
      busy_places, [&](const Unit& one) { return view.type(one).is_platform() && one.complete(); });
  const auto stuck = game::only(ships, [&](const Unit& ship) {
    auto& lying = turn.plan.shipping.lying[ship.id] = {ship.tile, ship.amount};
    if (const auto last = before.find(ship.id);
        last != before.end() && last->second.tile == ship.tile && last->second.load == ship.amount)
      lying.looks = last->second.looks + 1;
    const auto& type = view.type(ship);
    const bool bound = type.is_tanker() ? hauling || !ship.idle()
                       : type.weapon    ? ship.target && steps(*ship.target, ship.tile) > type.sight
                                        : on_a_voyage(turn, ship) && !ship.idle();
    return bound && lying.looks >= looks_to_be_stuck;
  });
  busy_places.insert(busy_places.end(), stuck.begin(), stuck.end());
  const auto in_the_way = [&](Tile berth) {
    return game::any_of(busy_places, [&](const Unit& place) {
      return in_reach({berth, game::ship_size}, view.box(place), sea_room);
    });
  };

  Node& root = turn.node(Plan::root);
  for (const Unit* ship : ships) {
    const bool backs_off = view.type(*ship).is_tanker() && game::contains(stuck, ship);
    const bool makes_way = !backs_off && ship->idle() && in_the_way(ship->tile) &&
                           !on_a_voyage(turn, *ship) && rested(turn, *ship);
    // Of two tankers that meet, one should stay.
    if (!(backs_off ? turn.available(*ship) && turn.plan.random.below(2) == 0 : makes_way))
      continue;
    auto berths = berths_near(view, *ship, ships, backs_off ? backing_off : farthest_anchorage);
    if (makes_way) std::erase_if(berths, in_the_way);
    if (berths.empty()) continue;
    const auto& seas = view.terrain().waters().deep;
    const Tile berth =
        backs_off ? berths[turn.plan.random.below(static_cast<int>(berths.size()))]
                  : std::ranges::max(berths, {}, [&](Tile one) { return seas.room_around({one}); });
    send_worker(turn, root, {.kind = game::OrderKind::move, .actors = {ship->id}, .tile = berth});
  }
}

}  // namespace jalad::planexec

#include "learning/outings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "game/landmarks.h"

namespace jalad::learning {
namespace {

using behaviors::Verb;
using game::Tile;
using game::Unit;

/// In tiles. A unit has come to a place at this distance, as people click on before it is there.
constexpr int arrival_distance = 6;
/// An order to attack a tile with no enemy this near is only a way of moving.
constexpr int hostile_distance = 8;
/// A fight this near to our buildings, on our side of the map, is a defense.
constexpr int defense_distance = 12;
/// A unit has turned back once it is this much farther from where it fought.
constexpr int retreat_distance = 12;
constexpr int far_from_home = 18;

using Views = std::span<const game::View>;

/// Follows one unit through the game. People click on one place again and again, so it remembers
/// how far it has looked for each, or every click would read the rest of the game.
class Trail {
 public:
  enum class Side { within, beyond };

  explicit Trail(game::UnitId unit) : unit_(unit) {}

  /// How many of the first `views` show the unit on that side of `reach` tiles round `place`.
  std::size_t lasts(Views views, Side side, int reach, Tile place) {
    if (views.empty()) return 0;
    auto& known = known_[{side, reach, place}];
    const auto start = views.front().now();
    auto view = views.begin();
    if (known.start <= start && start < known.end)
      view = std::ranges::lower_bound(views, known.end, {}, &game::View::now);
    else
      known = {start, start};
    for (; view != views.end(); ++view) {
      const Unit* unit = view->find(unit_);
      if (unit == nullptr || (steps(unit->tile, place) <= reach) != (side == Side::within)) break;
      known.end = view->now() + game::Cycle(1);
    }
    return static_cast<std::size_t>(view - views.begin());
  }

 private:
  game::UnitId unit_;
  std::map<std::tuple<Side, int, Tile>, Interval> known_;
};

Views until(game::Cycle deadline, Views views) {
  return {views.begin(), std::ranges::upper_bound(views, deadline, {}, &game::View::now)};
}

/// Reads one unit's deeds.
class Itinerary {
 public:
  Itinerary(game::UnitId unit, const std::vector<std::size_t>& own, const std::vector<Deed>& deeds,
            const Demonstration& demonstration, std::vector<Outing>& outings)
      : own_(own),
        deeds_(deeds),
        demonstration_(demonstration),
        outings_(outings),
        outing_{unit},
        trail_(unit) {}

  void read() {
    for (position_ = 0; position_ < own_.size(); ++position_) {
      const Deed& deed = deeds_[own_[position_]];
      const auto& view = demonstration_.at(deed.when.start);
      if (const Unit* unit = view.find(outing_.unit)) take(deed, *unit, view);
    }
    if (outing_.empty()) return;
    const auto rest = demonstration_.from(deeds_[own_.back()].when.start);
    const auto gone = std::partition_point(rest.begin(), rest.end(), [&](const game::View& view) {
      return view.find(outing_.unit) != nullptr;
    });
    close(gone != rest.end() ? gone->now() : demonstration_.end());
  }

 private:
  void close(game::Cycle end) {
    outing_.end = end;
    auto whole = std::exchange(outing_, {outing_.unit});
    if (!whole.empty()) outings_.push_back(std::move(whole));
  }

  void take(const Deed& deed, const Unit& unit, const game::View& view) {
    const auto index = own_[position_];
    const auto& order = deed.order;
    if (deed.aim.verb == Verb::hold) return hold(deed, unit);
    if (deed.aim.verb < Verb::attack || deed.aim.verb == Verb::repair ||
        opens_a_way(deed.aim.verb)) {
      const bool there = deed.aim.verb == Verb::build && !outing_.stops.empty() &&
                         steps(outing_.stops.back().tile, *order.tile) <= defense_distance;
      (there ? outing_.building : outing_.recall) = index;
      return close(deed.when.start);
    }
    const Unit* target = order.target ? view.find(*order.target) : nullptr;
    const auto place = target != nullptr ? std::optional(target->tile) : order.tile;
    if (!place) return;
    const auto near = [&](const game::Units& units, int reach) {
      return game::any_of(
          units, [&](const Unit& one) { return in_reach(view.box(one), {*place}, reach); });
    };
    // One or two who go to where the enemy is only presumed to be are scouts.
    const auto enemies = game::only(view.enemies(), [&](const Unit& enemy) {
      return enemy.known != game::Known::presumed || order.actors.size() > most_scouts;
    });
    if (deed.aim.verb != Verb::attack || !near(enemies, hostile_distance))
      return go(deed, unit, *place, view);
    if (on_our_side(*place, view) && near(view.buildings(), defense_distance)) return;
    if (outing_.strikes.empty()) outing_.aim = *place;
    outing_.strikes.push_back(index);
  }

  void hold(const Deed& deed, const Unit& unit) {
    if (!outing_.strikes.empty()) return;
    auto& stops = outing_.stops;
    const bool continues =
        !stops.empty() &&
        (deed.order.queued || steps(stops.back().tile, unit.tile) <= arrival_distance);
    if (!continues && !add_stop(deed, unit.tile)) return;
    stops.back().held = true;
    if (continues) stops.back().deeds.push_back(own_[position_]);
  }

  void go(const Deed& deed, const Unit& unit, Tile place, const game::View& view) {
    if (!outing_.strikes.empty()) {
      if (!turns_back(deed, unit, place, view)) return;
      outing_.recall = own_[position_];
      close(deed.when.start);
    }
    // A scout is called back as soon as it has seen enough, or is killed on its way.
    if (view.fog() != nullptr && deed.order.tile) outing_.walks.push_back(own_[position_]);
    if (!add_stop(deed, place)) return;
    auto& stop = outing_.stops.back();
    stop.marched = deed.order.kind == game::OrderKind::move;
    stop.held = deed.aim.verb == Verb::patrol;
    stop.homeward = steps(unit.tile, view.home()) >
                    std::max(far_from_home, steps(place, view.home()) + arrival_distance);
  }

  /// When the unit is next told to go somewhere else.
  game::Cycle superseded(Tile place) {
    auto& next = superseding_[place];
    for (next = std::max(next, position_ + 1); next < own_.size(); ++next) {
      const Deed& deed = deeds_[own_[next]];
      if (!deed.order.queued && deed.aim.verb != Verb::hold &&
          !(deed.order.tile && steps(*deed.order.tile, place) <= 2))
        return deed.when.start;
    }
    return demonstration_.end();
  }

  bool turns_back(const Deed& deed, const Unit& unit, Tile place, const game::View& view) {
    const Tile enemy = enemy_home(view);
    const int now = steps(unit.tile, enemy);
    if (deed.order.kind != game::OrderKind::move ||
        steps(place, enemy) < now + retreat_distance / 2 ||
        steps(place, view.home()) + retreat_distance / 2 > steps(unit.tile, view.home()))
      return false;
    const auto rest = demonstration_.from(deed.when.start);
    const auto lingering = trail_.lasts(until(superseded(place), rest), Trail::Side::within,
                                        retreat_distance - 1, unit.tile);
    if (lingering == rest.size()) return false;
    const Unit* found = rest[lingering].find(unit.id);
    return steps(found != nullptr ? found->tile : place, unit.tile) >= retreat_distance;
  }

  bool add_stop(const Deed& deed, Tile place) {
    auto rest = demonstration_.from(deed.when.start);
    rest = rest.subspan(
        trail_.lasts(until(superseded(place), rest), Trail::Side::beyond, arrival_distance, place));
    const auto there = rest.first(trail_.lasts(rest, Trail::Side::within, arrival_distance, place));
    if (there.empty()) return false;
    const Interval stay{there.front().now(), there.back().now() + game::Cycle(1)};
    outing_.stops.push_back({place, {own_[position_]}, deed.when.start, stay});
    return true;
  }

  const std::vector<std::size_t>& own_;
  const std::vector<Deed>& deeds_;
  const Demonstration& demonstration_;
  std::vector<Outing>& outings_;
  Outing outing_;
  Trail trail_;
  /// For each place, the position that superseded() last found.
  std::map<Tile, std::size_t> superseding_;
  std::size_t position_ = 0;
};

}  // namespace

bool on_our_side(Tile tile, const game::View& view) {
  const auto nearest = [&](const game::Units& units, Tile home) {
    int least = steps(tile, home);
    for (const Unit* unit : units) {
      if (view.type(*unit).is_hall())
        least = std::min(least, steps(tile, view.box(*unit).center()));
    }
    return least;
  };
  return nearest(view.buildings(), view.home()) < nearest(view.enemies(), enemy_home(view));
}

std::vector<Outing> find_outings(const std::vector<Deed>& deeds,
                                 const Demonstration& demonstration) {
  std::map<game::UnitId, std::vector<std::size_t>> by_unit;
  std::vector<game::UnitId> afloat;  // The ways of ships and passengers are the planner's to find.
  for (std::size_t i = 0; i < deeds.size(); ++i) {
    if (casts(deeds[i].aim.verb)) continue;
    const auto& view = demonstration.at(deeds[i].when.start);
    for (const auto id : deeds[i].order.actors) {
      by_unit[id].push_back(i);
      if (const Unit* unit = view.find(id);
          deeds[i].ferry || (unit != nullptr && view.type(*unit).is_ship()))
        afloat.push_back(id);
    }
  }
  for (const auto id : afloat) by_unit.erase(id);
  std::vector<Outing> outings;
  for (const auto& [unit, own] : by_unit)
    Itinerary(unit, own, deeds, demonstration, outings).read();
  return outings;
}

}  // namespace jalad::learning

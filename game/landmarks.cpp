#include "game/landmarks.h"

#include <algorithm>
#include <numbers>

#include "game/fog.h"
#include "game/walls.h"

namespace jalad::game {
namespace {

/// The direction of the way is taken over this many steps to each side.
constexpr std::size_t heading_span = 8;
/// A base's choke point is at most this far along the way, in steps and in percent.
constexpr std::size_t farthest_gateway = 36;
constexpr std::size_t farthest_gateway_percent = 60;
/// Walking round it must take this many steps more than walking through.
constexpr int least_detour = 24;
/// A base without one is left after this many steps.
constexpr std::size_t base_edge = 12;
/// The enemy's base reaches as far as its buildings, within these numbers of tiles.
constexpr int smallest_base = 7;
constexpr int largest_base = 12;
/// A flank is this many tiles beyond that, and the way there stays the second beyond it.
constexpr int flank_margin = 10;
constexpr int passing_margin = 5;
constexpr int nearest_flank = smallest_base + passing_margin;
constexpr int farthest_flank = 32;
/// In degrees from the way: as far round as a flank is sought, and the least that makes one.
constexpr int widest_flank = 80;
constexpr int least_flank = 35;
/// In tiles: an anchor explains no place that is farther from it.
constexpr int anchor_reach = 12;
constexpr int neighbor_reach = 4;
/// How far a place may be moved to ground that can be walked to.
constexpr int farthest_snap = 16;

/// The middle of a flyer at the map's edge can lie beyond it.
Tile on_the_map(Tile tile, const View& view) {
  return {std::clamp(tile.x, 0, view.terrain().width() - 1),
          std::clamp(tile.y, 0, view.terrain().height() - 1)};
}

double length(Tile offset) { return std::sqrt(static_cast<double>(dot(offset, offset))); }
/// As one faces along `heading`, on a map whose y grows southward.
Tile left_of(Tile heading) { return {heading.y, -heading.x}; }
int rounded(double value) { return static_cast<int>(std::lround(value)); }

/// Whether closing a choke point would make the walk between two tiles much longer.
bool takes_a_detour(const Choke& choke, TileSet ground, Tile from, Tile to) {
  for (const Tile end : choke.ends) {
    for (const Tile tile : unbroken_line(choke.center, end)) ground.fill({tile}, false);
  }
  return Distances(std::move(ground), {{from}}).nearest({to}, steps(from, to) + least_detour) ==
         unreachable;
}

}  // namespace

Units enemy_bases(const View& view) {
  const auto rank = [&](const Unit& unit) {
    const auto& type = view.type(unit);
    return std::tuple(!type.is_hall(), !type.is_building(), !type.is_worker());
  };
  Units seats;
  for (const Unit* unit : view.enemies()) {
    const auto seat = std::ranges::find(seats, unit->owner, &Unit::owner);
    if (seat == seats.end()) {
      seats.push_back(unit);
    } else if (rank(*unit) < rank(**seat)) {
      *seat = unit;
    }
  }
  return seats;
}

Tile enemy_home(const View& view) {
  const Unit* seat = least(enemy_bases(view), [&](const Unit& unit) {
    return std::pair(!view.type(unit).is_building(), distance({unit.tile}, {view.home()}));
  });
  return on_the_map(seat != nullptr ? view.box(*seat).center() : view.home(), view);
}

Landmarks::Landmarks(const View& view)
    : view_(view),
      enemy_base_(enemy_home(view)),
      connected_(view.terrain().region(view.home()) != 0 &&
                 view.terrain().region(view.home()) == view.terrain().region(enemy_base_)),
      ground_(connected_ ? view.terrain().open_tiles()
                         : TileSet::all(view.terrain().width(), view.terrain().height())),
      from_home_(ground_, {{on_the_map(view.home(), view)}}),
      from_enemy_(ground_, {{enemy_base_}}) {}

const std::vector<Tile>& Landmarks::way() const {
  if (!way_.empty()) return way_;
  const Tile home = on_the_map(view_.home(), view_);
  const auto& distances = from_enemy_.up_to(from_enemy(home));
  const Tile across = left_of(enemy_base_ - home);
  // Of the shortest ways, it takes the one that keeps nearest to the straight line.
  for (way_ = {home}; way_.back() != enemy_base_;) {
    std::optional<std::tuple<int, int, Tile>> best;
    for (const Tile step : directions) {
      const Tile next = way_.back() + step;
      if (!distances.contains(next) || (connected_ && !walkable(view_.terrain()[next]))) continue;
      const std::tuple rank{distances[next], std::abs(dot(next - home, across)), next};
      if (!best || rank < *best) best = rank;
    }
    if (!best || std::get<0>(*best) >= distances[way_.back()]) break;
    way_.push_back(std::get<Tile>(*best));
  }
  return way_;
}

std::size_t Landmarks::nearest_on_way(Tile tile) const {
  const auto& all = way();
  return std::min_element(
             all.begin(), all.end(),
             [&](Tile a, Tile b) { return dot(a - tile, a - tile) < dot(b - tile, b - tile); }) -
         all.begin();
}

Tile Landmarks::heading_at(std::size_t index) const {
  const auto& all = way();
  const auto last = std::min(all.size() - 1, std::max(index, heading_span) + heading_span);
  const Tile heading = all[last] - all[last - std::min(last, 2 * heading_span)];
  return heading == Tile() ? Tile{1, 0} : heading;
}

const Choke* Landmarks::gateway(bool theirs) const {
  if (!connected_) return nullptr;
  auto path = way();
  if (theirs) std::reverse(path.begin(), path.end());
  const auto& geography = view_.terrain().geography();
  const auto last = std::min(farthest_gateway, (path.size() - 1) * farthest_gateway_percent / 100);
  for (std::size_t i = 1; i <= last; ++i) {
    const int behind = geography.region_at[path[i - 1]];
    const int before = geography.region_at[path[i]];
    if (behind == before) continue;
    constexpr std::size_t margin = 4;
    for (const auto& choke : geography.chokes) {
      if (steps(choke.center, path[i]) <= choke.width + 2 &&
          takes_a_detour(choke, ground_, path[i - std::min(i, margin)],
                         path[std::min(path.size() - 1, i + margin)]))
        return &choke;
    }
  }
  return nullptr;
}

const Unit* Landmarks::mine_by(Tile base) const {
  return least(view_.mines(), [&](const Unit& mine) { return distance(view_.box(mine), {base}); });
}

Units Landmarks::expansions() const {
  auto spare = only(view_.mines(), [&](const Unit& mine) { return !view_.is_an_allys(mine); });
  // A mine that is far from a base is not its own, but what is left after that ran out.
  for (const Tile base : {view_.home(), enemy_base_}) {
    const Unit* first = mine_by(base);
    if (first != nullptr && in_reach(view_.box(*first), {base}, anchor_reach))
      std::erase(spare, first);
  }
  std::stable_sort(spare.begin(), spare.end(), [&](const Unit* a, const Unit* b) {
    return from_home(a->tile) < from_home(b->tile);
  });
  return spare;
}

const Unit* Landmarks::enemy_expansion() const {
  return least(only(expansions(),
                    [&](const Unit& mine) {
                      return any_of(view_.enemies(), [&](const Unit& unit) {
                        return view_.type(unit).is_hall() &&
                               in_reach(view_.box(unit), view_.box(mine), anchor_reach);
                      });
                    }),
               [&](const Unit& mine) { return from_enemy(mine.tile); });
}

int Landmarks::bearing(Tile tile) const {
  const Tile heading = heading_at(way().size() - 1);
  const Tile offset = tile - enemy_base_;
  return rounded(std::atan2(dot(offset, left_of(heading)), -dot(offset, heading)) * 180 /
                 std::numbers::pi);
}

Tile Landmarks::flank(int side) const {
  int extent = smallest_base;
  for (const Unit* enemy : view_.enemies()) {
    const int apart = distance({view_.box(*enemy).center()}, {enemy_base_});
    if (view_.type(*enemy).is_building() && apart <= largest_base) extent = std::max(extent, apart);
  }
  const int flank_distance = extent + flank_margin;
  const int flank_clearance = extent + passing_margin;
  auto outside = ground_;
  Box{enemy_base_}.grown(flank_clearance).for_each([&](Tile tile) {
    if (in_reach({tile}, {enemy_base_}, flank_clearance)) outside.fill({tile}, false);
  });
  const int direct = static_cast<int>(way().size());
  const int longest = direct + direct / 2 + flank_distance;
  Distances around(std::move(outside), {{view_.home()}});
  const auto& walk = around.up_to(longest);
  Tile best = way()[std::max(direct / 2, direct - 1 - flank_distance)];
  int highest = -unreachable;
  Box{enemy_base_}.grown(flank_distance + 1).for_each([&](Tile tile) {
    const int off_the_ring = std::abs(distance({tile}, {enemy_base_}) - flank_distance);
    // A squad needs room to gather, which the rim of the map and of a forest do not give.
    const auto open = [&](Tile step) { return walkable(view_.terrain()[tile + step]); };
    if (off_the_ring > 1 || walk.at(tile, unreachable) > longest ||
        !std::all_of(directions.begin(), directions.end(), open) ||
        from_enemy(tile) > 2 * flank_distance)
      return;
    const int value = -std::abs(side * bearing(tile) - widest_flank) - off_the_ring;
    if (value > highest) std::tie(best, highest) = std::pair(tile, value);
  });
  return best;
}

Spot Landmarks::on_way(std::size_t index) const {
  return {{way()[index]}, way()[index], heading_at(index)};
}

Spot Landmarks::at_choke(bool theirs) const {
  const Choke* choke = gateway(theirs);
  const auto last = way().size() - 1;
  const auto edge = std::min(base_edge, last / 3);
  if (choke == nullptr) return on_way(theirs ? last - edge : edge);
  const Tile through = left_of(choke->ends[0] - choke->ends[1]);
  const bool forward = dot(through, heading_at(nearest_on_way(choke->center))) >= 0;
  return {{choke->center}, choke->center, forward ? through : Tile() - through};
}

Spot Landmarks::anchor_of(const Place& place) const {
  const auto last = way().size() - 1;
  const auto at = [&](const Unit* unit, std::size_t otherwise) {
    if (unit == nullptr) return on_way(otherwise);
    const Box box = view_.box(*unit);
    return Spot{box, box.center(), heading_at(nearest_on_way(box.center()))};
  };
  switch (place.anchor) {
    case Anchor::base: return on_way(0);
    case Anchor::mine: return at(mine_by(view_.home()), 0);
    case Anchor::expansion: {
      const auto spare = expansions();
      return at(spare.empty() ? mine_by(view_.home())
                              : spare[std::min<std::size_t>(place.number, spare.size() - 1)],
                0);
    }
    case Anchor::wall: {
      auto spot = at_choke(false);
      const auto wall = wall_of(*this);
      if (wall.empty()) return spot;
      if (own_choke() == nullptr) spot.heading = heading_at(nearest_on_way(wall[0]->tile));
      spot.anchor = view_.box(central(wall));
      spot.tile = spot.anchor.center();
      return spot;
    }
    case Anchor::choke: return at_choke(false);
    case Anchor::enemy_choke: return at_choke(true);
    case Anchor::way: return on_way((last * place.number + 50) / 100);
    case Anchor::left_flank:
    case Anchor::right_flank: {
      const Tile tile = flank(place.anchor == Anchor::left_flank ? 1 : -1);
      return {{tile}, tile, tile == enemy_base_ ? heading_at(last) : enemy_base_ - tile};
    }
    case Anchor::enemy_expansion:
      if (const Unit* mine = enemy_expansion()) return at(mine, last);
      [[fallthrough]];
    case Anchor::enemy_mine: return at(mine_by(enemy_base_), last);
    case Anchor::enemy_base: return on_way(last);
    case Anchor::unexplored:
    case Anchor::stale: {
      const auto tile = (place.anchor == Anchor::stale ? stalest_place : unexplored_place)(view_);
      return tile ? Spot{{*tile}, *tile, heading_at(nearest_on_way(*tile))} : on_way(last);
    }
    default: {
      const auto type = view_.resolve(place.role);
      const auto alike = only(view_.own(), [&](const Unit& unit) {
        return type && view_.rules().is_a(unit.type, *type);
      });
      return at(alike.empty() ? nullptr : alike.back(), 0);
    }
  }
}

Spot Landmarks::locate(const Place& place) const {
  auto spot = anchor_of(place);
  const auto& terrain = view_.terrain();
  const Tile left = left_of(spot.heading);
  // On a small map, a place before the enemy's base must not be in ours.
  const int forward = place.anchor == Anchor::enemy_base
                          ? std::max(place.ahead, -rounded(length(enemy_base_ - view_.home()) / 2))
                          : place.ahead;
  const auto shifted = [&](int from, int ahead, int aside, int side) {
    return std::clamp(from + rounded((forward * ahead + place.left * aside) / length(spot.heading)),
                      0, side - 1);
  };
  const Tile wanted{shifted(spot.tile.x, spot.heading.x, left.x, terrain.width()),
                    shifted(spot.tile.y, spot.heading.y, left.y, terrain.height())};
  // Ground that lies behind a cliff from the anchor is not at the anchor.
  Distances from_anchor(terrain.open_tiles(), {spot.anchor});
  const int longest = 2 * steps(wanted, spot.tile) + neighbor_reach;
  std::optional<std::pair<int, Tile>> nearest;
  for (int reach = 0; !nearest && reach <= farthest_snap; reach = 2 * reach + 1) {
    Box{wanted}.grown(reach).for_each([&](Tile tile) {
      const std::pair rank{dot(tile - wanted, tile - wanted), tile};
      if (walkable(terrain[tile]) && (!nearest || rank < *nearest) &&
          (!connected_ || from_anchor.nearest({tile}, longest) <= longest))
        nearest = rank;
    });
  }
  spot.tile = nearest ? nearest->second : spot.tile;
  return spot;
}

Place Landmarks::from_anchor(Place anchor, Tile tile) const {
  const auto spot = anchor_of(anchor);
  anchor.ahead = rounded(dot(tile - spot.tile, spot.heading) / length(spot.heading));
  anchor.left = rounded(dot(tile - spot.tile, left_of(spot.heading)) / length(spot.heading));
  return anchor;
}

/// Those that this map really has. Among equals the earlier is the better.
std::vector<Place> Landmarks::anchors_near(Tile tile, bool groups) const {
  std::vector<Place> anchors{
      {Anchor::enemy_mine}, {Anchor::enemy_base}, {Anchor::mine}, {Anchor::base}};
  if (enemy_expansion() != nullptr) anchors.push_back({Anchor::enemy_expansion});
  for (int skipped = 0; skipped < std::ssize(expansions()); ++skipped) {
    // A spare mine that a group only passes says nothing about where it is going.
    if (!groups || from_home(tile) < from_enemy(tile))
      anchors.push_back({Anchor::expansion, skipped});
  }
  if (groups && !wall_of(*this).empty()) anchors.push_back({Anchor::wall});
  if (own_choke() != nullptr) anchors.push_back({Anchor::choke});
  if (enemy_choke() != nullptr) anchors.push_back({Anchor::enemy_choke});
  return anchors;
}

Place Landmarks::explain(Tile tile, bool groups) const {
  const int to_base = distance({tile}, {enemy_base_});
  if (groups && to_base >= nearest_flank && from_enemy(tile) < from_home(tile) &&
      to_base <= farthest_flank && std::abs(bearing(tile)) >= least_flank)
    return {bearing(tile) > 0 ? Anchor::left_flank : Anchor::right_flank};

  std::optional<Place> best;
  int nearest = anchor_reach + 1;
  for (const auto& anchor : anchors_near(tile, groups)) {
    const int apart = distance(anchor_of(anchor).anchor, {tile});
    if (apart < nearest) std::tie(best, nearest) = std::pair(anchor, apart);
  }
  if (best) return from_anchor(*best, tile);
  if (groups && to_base <= 2 * anchor_reach && from_enemy(tile) < from_home(tile))
    return from_anchor({Anchor::enemy_base}, tile);
  // Out in the field, a building that is close to the last one belongs with it.
  const auto& built = view_.buildings();
  for (auto one = built.rbegin(); !groups && one != built.rend(); ++one) {
    const Place beside{Anchor::beside, 0, view_.rules().role_of((*one)->type)};
    if ((*one)->complete() && anchor_of(beside).anchor.corner == (*one)->tile &&
        in_reach(view_.box(**one), {tile}, neighbor_reach))
      return from_anchor(beside, tile);
  }
  const int walk = std::max(1, from_home(tile) + from_enemy(tile));
  auto place = from_anchor({Anchor::way, (100 * from_home(tile) + walk / 2) / walk}, tile);
  place.ahead = 0;
  // A building on another way that is as short is on the way.
  if (!groups && walk < std::ssize(way()) + neighbor_reach)
    place.left = std::clamp(place.left, -neighbor_reach, neighbor_reach);
  return place;
}

}  // namespace jalad::game

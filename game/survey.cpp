#include "game/survey.h"

#include "game/legality.h"

namespace jalad::game {
namespace {

constexpr int window_margin = 3;
constexpr int farthest_forest = 8;
/// A mine belongs to a hall within this many tiles.
constexpr int mine_reach = 8;

std::vector<Box> boxes(const View& view, const Units& units) {
  std::vector<Box> result;
  for (const Unit* unit : units) result.push_back(view.box(*unit));
  return result;
}

std::optional<int> if_reached(int distance) {
  return distance < unreachable ? std::optional(distance) : std::nullopt;
}

/// The tiles around a box, each next to the one before.
std::vector<Tile> ring(Box box) {
  std::vector<Tile> tiles;
  Tile tile = box.grown(1).corner;
  for (const Tile step : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
    for (int i = 0; i <= box.size; ++i) tiles.push_back(tile = tile + step);
  }
  return tiles;
}

}  // namespace

Survey::Survey(const View& view, const std::vector<Box>& taken)
    : view_(view),
      passable_(passable_tiles(view)),
      reserved_(passable_.width(), passable_.height()) {
  const auto halls =
      boxes(view, only(view.depots(), [&](const Unit& unit) { return view.type(unit).is_hall(); }));
  Box home{view.home()};
  for (const Unit* unit : view.own()) {
    if (view.box(*unit).contains(view.home()) && view.box(*unit).size > home.size)
      home = view.box(*unit);
  }
  from_home_ = walk_distances(passable_, {home});
  const bool only_home = halls.size() == 1 && halls[0].corner == home.corner;
  from_halls_ = only_home ? from_home_ : walk_distances(passable_, halls);
  from_mines_ = walk_distances(passable_, boxes(view, view.mines()));

  // The enemy's direction is wanted even where a forest still hides it.
  const Passable cleared = enemy_reachable(view)
                               ? view.terrain().open()
                               : Passable(passable_.width(), passable_.height(), 1);
  const auto bases =
      only(view.enemies(), [&](const Unit& unit) { return view.type(unit).is_building(); });
  from_enemy_ = walk_distances(cleared, boxes(view, bases.empty() ? view.enemies() : bases));

  for (const Unit* mine : view.mines()) {
    const Box box = view.box(*mine);
    reserved_.fill(box.grown(1), 1);
    if (nearest_in(from_halls_, box) > 2 * mine_reach) continue;
    for (const Tile tile : descend(from_halls_, passable_, box))
      reserved_.fill(Box{tile}.grown(2), 1);
  }
  for (const Box& hall : halls) reserved_.fill(hall.grown(1), 1);
  for (const auto& unit : view.units()) {
    // Stratagus does not move a standing unit out of a builder's way.
    const bool may_build =
        unit.owner == view.me().slot && view.type(unit).is_worker() && unit.idle();
    const bool stands = unit.idle() || (unit.target && steps(*unit.target, unit.tile) <= 1);
    if (stands && !may_build && view.type(unit).domain == Domain::land)
      reserved_.fill({unit.tile}, 1);
  }
  for (const Box& box : taken) passable_.fill(box, 0);
}

Surroundings Survey::describe(Box place) const {
  Surroundings result{.hall = if_reached(nearest_in(from_halls_, place)),
                      .mine = if_reached(nearest_in(from_mines_, place)),
                      .forest = farthest_forest};
  place.grown(farthest_forest - 1).for_each([&](Tile tile) {
    if (view_.terrain()[tile] == Ground::forest)
      result.forest = std::min(*result.forest, distance(place, {tile}));
  });
  const int here = from_enemy_.at(place.center(), unreachable);
  const int home = from_enemy_[view_.home()];
  if (here < unreachable && home < unreachable) result.front = home - here;
  const Box window = place.grown(window_margin);
  int open = 0;
  window.for_each([&](Tile tile) { open += walkable(view_.terrain()[tile]) ? 1 : 0; });
  result.open = 100 * open / (window.size * window.size);
  return result;
}

std::vector<Tile> Survey::places(int size, int radius) const {
  std::vector<Tile> corners;
  from_home_.for_each([&](Tile tile) {
    if (from_home_[tile] > radius || from_home_[tile] == unreachable) return;
    if (passable_[tile] != 0 && passable_.at(tile + Tile{size - 1, size - 1}, 0) != 0)
      corners.push_back(tile);
  });
  std::stable_sort(corners.begin(), corners.end(),
                   [&](Tile a, Tile b) { return from_home_[a] < from_home_[b]; });
  return corners;
}

bool Survey::good_site(TypeId type, Tile corner) const {
  const auto& building = view_.rules()[type];
  const Box place{corner, building.size};
  bool clear = true;
  place.for_each(
      [&](Tile tile) { clear = clear && passable_.at(tile, 0) != 0 && reserved_[tile] == 0; });
  return clear && (!building.is_hall() || serves_new_mine(place)) && keeps_ground_whole(place) &&
         can_place(view_, type, corner);
}

bool Survey::crowded(Box place) const {
  const auto tiles = ring(place);
  return std::any_of(tiles.begin(), tiles.end(), [&](Tile tile) {
    return walkable(view_.terrain()[tile]) && passable_[tile] == 0;
  });
}

// If the open tiles around it form one arc, every way through the place has a way round it.
bool Survey::keeps_ground_whole(Box place) const {
  const auto tiles = ring(place);
  int edges = 0;
  bool before = passable_.at(tiles.back(), 0) != 0;
  for (const Tile tile : tiles) {
    const bool open = passable_.at(tile, 0) != 0;
    edges += open != before ? 1 : 0;
    before = open;
  }
  return edges <= 2;
}

bool Survey::serves_new_mine(Box place) const {
  const auto gap = [&](const Unit& mine) { return distance(place, view_.box(mine)); };
  const Unit* mine = least(view_.mines(), gap);
  if (mine == nullptr) return true;
  // A first hall is needed wherever it can stand, but a further one is only there for its mine.
  const bool further =
      count_if(view_.depots(), [&](const Unit& unit) { return view_.type(unit).is_hall(); }) > 0;
  if (further && (gap(*mine) > mine_reach || nearest_in(from_mines_, place) > mine_reach))
    return false;
  return std::none_of(view_.units().begin(), view_.units().end(), [&](const Unit& unit) {
    return view_.type(unit).is_hall() && distance(view_.box(unit), view_.box(*mine)) <= mine_reach;
  });
}

}  // namespace jalad::game

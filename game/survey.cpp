#include "game/survey.h"

#include "game/legality.h"

namespace jalad::game {
namespace {

constexpr int window_margin = 3;
constexpr int farthest_forest = 8;
/// A mine belongs to a hall within this many tiles.
constexpr int mine_reach = 8;
/// Most sites that are looked at are within this many tiles of home.
constexpr int usual_base = 24;

std::vector<Box> boxes(const View& view, const Units& units) {
  std::vector<Box> result;
  for (const Unit* unit : units) result.push_back(view.box(*unit));
  return result;
}

std::optional<int> if_reached(int distance) {
  return distance < unreachable ? std::optional(distance) : std::nullopt;
}

/// Visits the tiles around a box, each next to the one before, and the top left corner last.
void for_each_around(Box box, auto&& visit) {
  Tile tile = box.grown(1).corner;
  for (const Tile step : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
    for (int i = 0; i <= box.size; ++i) visit(tile = tile + step);
  }
}

Box home_of(const View& view, Tile tile) {
  Box home{tile};
  for (const Unit* unit : view.own()) {
    if (view.box(*unit).contains(tile) && view.box(*unit).size > home.size) home = view.box(*unit);
  }
  return home;
}

std::vector<Box> halls_of(const View& view) {
  return boxes(view,
               only(view.depots(), [&](const Unit& unit) { return view.type(unit).is_hall(); }));
}

/// The enemy's direction is wanted even where a forest still hides it.
Distances from_enemy(const View& view) {
  const auto& open = view.terrain().open_tiles();
  const auto bases =
      only(view.enemies(), [&](const Unit& unit) { return view.type(unit).is_building(); });
  return {enemy_reachable(view) ? open : TileSet::all(open.width(), open.height()),
          boxes(view, bases.empty() ? view.enemies() : bases), Box{view.home()}.grown(usual_base)};
}

int nearest_tree(const TileSet& forest, Box place) {
  int nearest = farthest_forest;
  const Box window = place.grown(farthest_forest - 1);
  for (int y = window.corner.y; y < window.corner.y + window.size; ++y) {
    const auto trees = forest.run({window.corner.x, y}, window.size);
    // Of a row, only the first tree to each side of the place's west edge can be the nearest.
    const auto west = trees & ((TileSet::Word{1} << (farthest_forest - 1)) - 1);
    const auto consider = [&](int offset) {
      nearest = std::min(nearest, distance(place, {{window.corner.x + offset, y}}));
    };
    if (west != 0) consider(static_cast<int>(std::bit_width(west)) - 1);
    if (trees != west) consider(std::countr_zero(trees ^ west));
  }
  return nearest;
}

}  // namespace

Survey::Survey(const View& view, const std::vector<Box>& taken)
    : Survey(view, taken, view.home()) {}

Survey::Survey(const View& view, const std::vector<Box>& taken, Tile home)
    : view_(view),
      taken_(taken),
      passable_(passable_tiles(view)),
      reserved_(passable_.width(), passable_.height()),
      ways_(passable_set(view)),
      home_(home_of(view, home)),
      from_home_(ways_, {home_}),
      from_halls_(ways_, halls_of(view)),
      from_mines_(ways_, boxes(view, view.mines())),
      from_enemy_(from_enemy(view)) {
  for (const Unit* mine : view.mines()) {
    const Box box = view.box(*mine);
    reserved_.fill(box.grown(1), 1);
    if (from_halls_.nearest(box, 2 * mine_reach) == unreachable) continue;
    for (const Tile tile : descend(from_halls_.up_to(2 * mine_reach), passable_, box))
      reserved_.fill(Box{tile}.grown(2), 1);
  }
  for (const Box& hall : halls_of(view)) reserved_.fill(hall.grown(1), 1);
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
  return {hall(place), mine(place), forest(place), front(place), open(place)};
}

std::optional<int> Survey::hall(Box place) const { return if_reached(from_halls_.nearest(place)); }

std::optional<int> Survey::mine(Box place) const { return if_reached(from_mines_.nearest(place)); }

int Survey::forest(Box place) const { return nearest_tree(view_.terrain().forest(), place); }

std::optional<int> Survey::front(Box place) const {
  const int here = from_enemy_.nearest({place.center()});
  const int home = from_enemy_.nearest({view_.home()});
  return here < unreachable && home < unreachable ? std::optional(home - here) : std::nullopt;
}

int Survey::open(Box place) const {
  const Box window = place.grown(window_margin);
  int open = 0;
  for (int y = 0; y < window.size; ++y)
    open +=
        std::popcount(view_.terrain().open_tiles().run(window.corner + Tile{0, y}, window.size));
  return 100 * open / (window.size * window.size);
}

std::vector<Tile> Survey::places(int size, int radius) const {
  std::vector<Tile> corners;
  Wave wave(ways_, {home_});
  while (wave.steps() <= radius) {
    wave.for_each_reached(ways_.whole(), [&](Tile tile) {
      if (passable_[tile] != 0 && passable_.at(tile + Tile{size - 1, size - 1}, 0) != 0)
        corners.push_back(tile);
    });
    if (!wave.spread()) break;
  }
  return corners;
}

bool Survey::good_site(TypeId type, Tile corner) const {
  return clear_site(type, corner) && keeps_ground_whole({corner, view_.rules()[type].size});
}

bool Survey::clear_site(TypeId type, Tile corner) const {
  const auto& building = view_.rules()[type];
  const Box place{corner, building.size};
  if (!passable_.contains(corner) ||
      !passable_.contains(corner + Tile{place.size - 1, place.size - 1}))
    return false;
  bool clear = true;
  bool level = true;
  place.for_each([&](Tile tile) {
    clear &= passable_[tile] != 0 && reserved_[tile] == 0;
    level &= view_.terrain().ground()[tile] == Ground::land;
  });
  // Most buildings need no more than free and level ground.
  const bool particular = building.built_on || building.shore || !building.keeps_from.empty();
  return clear && (!building.is_hall() || serves_new_mine(place)) &&
         (particular ? can_place(view_, type, corner) : level);
}

bool Survey::crowded(Box place) const {
  bool touches = false;
  for_each_around(place, [&](Tile tile) {
    touches = touches || (passable_.at(tile, 1) == 0 && walkable(view_.terrain()[tile]));
  });
  return touches;
}

// If the open tiles around it form one arc, every way through the place has a way round it.
bool Survey::keeps_ground_whole(Box place) const {
  int edges = 0;
  bool before = passable_.at(place.grown(1).corner, 0) != 0;
  for_each_around(place, [&](Tile tile) {
    const bool open = passable_.at(tile, 0) != 0;
    edges += open != std::exchange(before, open) ? 1 : 0;
  });
  return edges <= 2;
}

bool Survey::serves_new_mine(Box place) const {
  const auto gap = [&](const Unit& mine) { return distance(place, view_.box(mine)); };
  const Unit* mine = least(view_.mines(), gap);
  if (mine == nullptr) return true;
  if (view_.is_an_allys(*mine)) return false;
  // A first hall is needed wherever it can stand, but a further one is only there for its mine.
  const bool further =
      count_if(view_.depots(), [&](const Unit& unit) { return view_.type(unit).is_hall(); }) > 0;
  if (further && (gap(*mine) > mine_reach || from_mines_.nearest(place, mine_reach) == unreachable))
    return false;
  return !any_of(view_.all_buildings(), [&](const Unit& unit) {
    return view_.type(unit).is_hall() && in_reach(view_.box(unit), view_.box(*mine), mine_reach);
  });
}

}  // namespace jalad::game

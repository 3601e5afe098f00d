#include "game/terrain.h"

#include "support/error.h"

namespace jalad::game {
namespace {

Grid<int> find_regions(const Grid<Ground>& ground) {
  Grid<int> regions(ground.width(), ground.height());
  int count = 0;
  std::vector<Tile> open;
  const auto reach = [&](Tile tile) {
    if (!walkable(ground.at(tile, Ground::blocked)) || regions[tile] != 0) return;
    regions[tile] = count;
    open.push_back(tile);
  };
  ground.for_each([&](Tile start) {
    if (regions[start] != 0 || !walkable(ground[start])) return;
    ++count;
    reach(start);
    while (!open.empty()) {
      const Tile tile = open.back();
      open.pop_back();
      for (const Tile step : directions) reach(tile + step);
    }
  });
  return regions;
}

}  // namespace

Terrain::Terrain(Grid<Ground> ground) : ground_(std::move(ground)) {}

std::shared_ptr<const Terrain> Terrain::from_rows(const std::vector<std::string>& rows) {
  if (rows.empty() || rows[0].empty() || std::max(rows.size(), rows[0].size()) > largest_map_side) {
    throw support::InputError("a map's sides must be from 1 to {} tiles", largest_map_side);
  }
  Grid<Ground> ground(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < ground.height(); ++y) {
    if (rows[y].size() != rows[0].size() ||
        rows[y].find_first_not_of(".,T#W~cX") != std::string::npos) {
      throw support::InputError("terrain row {} must be {} letters out of .,T#W~cX", y,
                                ground.width());
    }
    for (int x = 0; x < ground.width(); ++x) ground[{x, y}] = Ground{rows[y][x]};
  }
  return std::make_shared<Terrain>(std::move(ground));
}

std::vector<std::string> Terrain::rows() const {
  std::vector<std::string> rows(height());
  ground_.for_each([&](Tile tile) { rows[tile.y] += static_cast<char>(ground_[tile]); });
  return rows;
}

std::shared_ptr<const Terrain> Terrain::with(const std::vector<GroundChange>& changes) const {
  auto ground = ground_;
  for (const auto& change : changes) ground.fill({change.tile}, change.ground);
  return std::make_shared<Terrain>(std::move(ground));
}

int Terrain::region(Tile tile) const {
  if (regions_.width() == 0) regions_ = find_regions(ground_);
  return regions_.at(tile, 0);
}

}  // namespace jalad::game

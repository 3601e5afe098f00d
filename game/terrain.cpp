#include "game/terrain.h"

#include "support/error.h"

namespace jalad::game {
Terrain::Terrain(Grid<Ground> ground)
    : ground_(std::move(ground)), open_(width(), height()), forest_(width(), height()) {
  ground_.for_each([&](Tile tile) {
    open_[tile] = walkable(ground_[tile]) ? 1 : 0;
    trees_ += ground_[tile] == Ground::forest ? 1 : 0;
    forest_.set(tile, ground_[tile] == Ground::forest);
  });
  open_tiles_ = TileSet(open_);
}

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
  auto changed = std::make_shared<Terrain>(*this);
  changed->analysis_ = no_analysis();
  for (const auto& change : changes) {
    if (ground_.contains(change.tile)) changed->change(change);
  }
  return changed;
}

void Terrain::change(const GroundChange& change) {
  const auto [tile, now] = change;
  if (wet(now) || wet(ground_[tile])) chart_ = no_chart();
  trees_ += (now == Ground::forest ? 1 : 0) - (ground_[tile] == Ground::forest ? 1 : 0);
  ground_[tile] = now;
  open_[tile] = walkable(now) ? 1 : 0;
  open_tiles_.set(tile, walkable(now));
  forest_.set(tile, now == Ground::forest);
  // Most often a tree has fallen at the edge of one region, and the others stay as they are.
  std::uint16_t joined = 0;
  bool alone = true;
  for (const Tile step : directions) {
    const auto beside = regions_.at(tile + step, 0);
    if (joined == 0) joined = beside;
    alone = alone && (beside == 0 || beside == joined);
  }
  if (walkable(now) && joined != 0 && alone) {
    regions_[tile] = joined;
  } else {
    regions_ = {};
  }
}

void Terrain::find_regions() const {
  regions_ = {width(), height()};
  std::uint16_t count = 0;
  std::vector<Tile> reached;
  const auto reach = [&](Tile tile) {
    if (open_.at(tile, 0) == 0 || regions_[tile] != 0) return;
    regions_[tile] = count;
    reached.push_back(tile);
  };
  ground_.for_each([&](Tile start) {
    if (regions_[start] != 0 || open_[start] == 0) return;
    ++count;
    reach(start);
    while (!reached.empty()) {
      const Tile tile = reached.back();
      reached.pop_back();
      for (const Tile step : directions) reach(tile + step);
    }
  });
}

}  // namespace jalad::game

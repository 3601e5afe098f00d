#include "game/geography.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace jalad::game {
namespace {

// Clearance is the distance to the nearest obstacle, in fifths of a tile.
constexpr int straight_step = 5;
constexpr int diagonal_step = 7;
/// A way with more clearance is no choke point. That is a width of about 13 tiles.
constexpr int widest_clearance = 7 * straight_step;
/// Nor is one with this percentage of the clearance that a region beside it has.
constexpr int narrowing_percent = 80;
constexpr int smallest_region = 24;

Grid<int> clearances(const Terrain& terrain) {
  const int width = terrain.width();
  const int last = width * terrain.height() - 1;
  Grid<int> clearance(width, terrain.height(), straight_step * largest_map_side);
  // One pass from the north-west, and one back.
  for (const int way : {1, -1}) {
    for (int i = 0; i <= last; ++i) {
      const int index = way > 0 ? i : last - i;
      const Tile tile{index % width, index / width};
      const auto from = [&](int dx, int dy) { return clearance.at(tile + Tile{dx, dy}, 0); };
      clearance[tile] =
          terrain.open()[tile] == 0
              ? 0
              : std::min({clearance[tile], std::min(from(-way, 0), from(0, -way)) + straight_step,
                          std::min(from(-1, -way), from(1, -way)) + diagonal_step});
    }
  }
  return clearance;
}

/// Grows regions from the most open tiles to the least.
class Watershed {
 public:
  explicit Watershed(const Terrain& terrain)
      : clearance_(clearances(terrain)),
        basin_at_(terrain.width(), terrain.height(), -1),
        frontier_(terrain.width(), terrain.height()) {
    std::map<int, std::vector<Tile>, std::greater<>> levels;
    clearance_.for_each([&](Tile tile) {
      if (clearance_[tile] > 0) levels[clearance_[tile]].push_back(tile);
    });
    for (const auto& [level, tiles] : levels) {
      for (const Tile tile : tiles) add(tile);
    }
  }

  struct Basin {
    int parent = 0;
    Tile peak;
    int tiles = 0;
  };
  /// Where two basins first met without becoming one.
  struct Saddle {
    Tile tile;
    std::array<Tile, 2> peaks;
  };

  /// The basin that a tile has come to belong to, or -1.
  int basin_at(Tile tile) {
    int basin = basin_at_.at(tile, -1);
    while (basin >= 0 && basins[basin].parent != basin)
      basin = basins[basin].parent = basins[basins[basin].parent].parent;
    return basin;
  }

  std::vector<Basin> basins;  ///< The more open first.
  std::vector<Saddle> saddles;

 private:
  [[nodiscard]] bool stays_apart(const Basin& lesser, const Basin& greater, int clearance) const {
    return clearance <= widest_clearance &&
           100 * clearance < narrowing_percent * clearance_[lesser.peak] &&
           std::min(lesser.tiles, greater.tiles) >= smallest_region;
  }

  void add(Tile tile) {
    int own = -1;
    for (const Tile step : directions) {
      const int other = basin_at(tile + step);
      if (other < 0 || other == own) continue;
      const auto [greater, lesser] = std::minmax({own, other});
      if (own < 0) {
        own = other;
      } else if (stays_apart(basins[lesser], basins[greater], clearance_[tile])) {
        if (frontier_[tile] == 0) saddles.push_back({tile, {basins[own].peak, basins[other].peak}});
        frontier_.fill(Box{tile}.grown(2), 1);
      } else {
        basins[greater].tiles += basins[lesser].tiles;
        own = basins[lesser].parent = greater;
      }
    }
    if (own < 0) basins.push_back({own = static_cast<int>(basins.size()), tile});
    basin_at_[tile] = own;
    ++basins[own].tiles;
  }

  Grid<int> clearance_;
  Grid<int> basin_at_;
  Grid<char> frontier_;  // Near a place where two basins have met.
};

/// The nearest obstacle, and the nearest one opposite it. Empty if there is no such pair.
std::vector<Tile> sides_of(Tile center, const Terrain& terrain) {
  std::vector<Tile> ends;
  while (ends.size() < 2) {
    std::optional<std::pair<int, Tile>> nearest;
    Box{}.grown(2 * widest_clearance / straight_step).for_each([&](Tile offset) {
      if (walkable(terrain[center + offset])) return;
      if (!ends.empty()) {
        const Tile first = ends[0] - center;
        const int along = dot(offset, first);
        // They must be at least 120 degrees apart.
        if (along >= 0 || 4 * along * along < dot(offset, offset) * dot(first, first)) return;
      }
      const std::pair rank{dot(offset, offset), center + offset};
      if (!nearest || rank < *nearest) nearest = rank;
    });
    if (!nearest) return {};
    ends.push_back(nearest->second);
  }
  return ends;
}

}  // namespace

Geography::Geography(const Terrain& terrain) : region_at(terrain.width(), terrain.height(), -1) {
  Watershed watershed(terrain);
  std::vector<int> numbers(watershed.basins.size(), -1);
  region_at.for_each([&](Tile tile) {
    const int basin = watershed.basin_at(tile);
    if (basin < 0) return;
    if (numbers[basin] < 0) {
      numbers[basin] = static_cast<int>(regions.size());
      regions.push_back({watershed.basins[basin].peak, watershed.basins[basin].tiles});
    }
    region_at[tile] = numbers[basin];
  });
  std::map<int, int> island_numbers;
  for (auto& region : regions) {
    const int next = static_cast<int>(island_numbers.size()) + 1;
    region.island = island_numbers.try_emplace(terrain.region(region.center), next).first->second;
  }
  islands = static_cast<int>(island_numbers.size());
  for (const auto& [tile, peaks] : watershed.saddles) {
    auto ends = sides_of(tile, terrain);
    if (ends.empty() || region_at[peaks[0]] == region_at[peaks[1]]) continue;
    const int width = distance({ends[0]}, {ends[1]}) - 1;
    chokes.push_back({tile, std::move(ends), width, {region_at[peaks[0]], region_at[peaks[1]]}});
  }
}

struct Terrain::Analysis {
  std::once_flag once;
  std::optional<Geography> geography;
};

std::shared_ptr<Terrain::Analysis> Terrain::no_analysis() { return std::make_shared<Analysis>(); }

const Geography& Terrain::geography() const {
  std::call_once(analysis_->once, [&] { analysis_->geography.emplace(*this); });
  return *analysis_->geography;
}

std::vector<Tile> unbroken_line(Tile from, Tile to) {
  const Tile whole = to - from;
  std::vector<Tile> line{from};
  for (Tile done; line.back() != to;) {
    const bool across = (2 * done.x + 1) * std::abs(whole.y) < (2 * done.y + 1) * std::abs(whole.x);
    ++(across ? done.x : done.y);
    line.push_back(from + Tile{whole.x < 0 ? -done.x : done.x, whole.y < 0 ? -done.y : done.y});
  }
  return line;
}

}  // namespace jalad::game

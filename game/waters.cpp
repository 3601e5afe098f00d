#include "game/waters.h"

#include <mutex>
#include <optional>

namespace jalad::game {

Seas::Seas(const Terrain& terrain, bool over_coast)
    : berths(terrain.width(), terrain.height()), numbers(terrain.width(), terrain.height()) {
  Grid<char> unnumbered(terrain.width(), terrain.height());
  numbers.for_each([&](Tile corner) {
    if (!wet(terrain[corner])) return;
    bool fits = true;
    Box{corner, ship_size}.for_each([&](Tile tile) {
      fits = fits && (over_coast ? wet(terrain[tile]) : terrain[tile] == Ground::water);
    });
    berths.set(corner, fits);
    unnumbered[corner] = fits ? 1 : 0;
  });
  std::uint16_t count = 0;
  std::vector<Tile> reached;
  const auto reach = [&](Tile tile) {
    if (unnumbered.at(tile, 0) == 0) return;
    unnumbered[tile] = 0;
    numbers[tile] = count;
    reached.push_back(tile);
  };
  berths.for_each_in(berths.whole(), [&](Tile start) {
    if (unnumbered[start] == 0) return;
    ++count;
    for (reach(start); !reached.empty();) {
      const Tile tile = reached.back();
      reached.pop_back();
      for (const Tile step : directions) reach(tile + step);
    }
  });
}

int Seas::room_around(Box place) const {
  constexpr int margin = 3;
  const Box window = place.grown(margin);
  int room = 0;
  for (int y = 0; y < window.size; ++y)
    room += std::popcount(berths.run(window.corner + Tile{0, y}, window.size));
  return room;
}

bool Seas::reaches(int sea, Box box, int range) const {
  bool found = false;
  berths.for_each_in(box.grown(range + ship_size - 1), [&](Tile berth) {
    found = found || (numbers[berth] == sea && in_reach({berth, ship_size}, box, range));
  });
  return found;
}

Waters::Waters(const Terrain& terrain) : deep(terrain, false), shallow(terrain, true) {
  shallow.berths.for_each_in(shallow.berths.whole(), [&](Tile berth) {
    Landing landing{berth, shallow.at(berth)};
    Box{berth, ship_size}.grown(1).for_each([&](Tile tile) {
      if (!wet(terrain[tile]) && terrain[tile] != Ground::blocked) landing.shore.push_back(tile);
    });
    if (!landing.shore.empty()) landings.push_back(std::move(landing));
  });
}

struct Terrain::Chart {
  std::once_flag once;
  std::optional<Waters> waters;
};

std::shared_ptr<Terrain::Chart> Terrain::no_chart() { return std::make_shared<Chart>(); }

const Waters& Terrain::waters() const {
  std::call_once(chart_->once, [&] { chart_->waters.emplace(*this); });
  return *chart_->waters;
}

}  // namespace jalad::game

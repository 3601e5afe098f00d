#include "bench/crowded_map.h"

#include <algorithm>

#include "game/spatial.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"

namespace jalad::bench {

game::State crowded_map(const game::Rules& rules, int units, int towers) {
  auto map = wargus_files::read_map(wargus_files::find_map("long-march", {}), rules).start;
  for (const int slot : {0, 1}) {
    const game::View view(map, rules, slot);
    const auto race = view.me().race;
    const int present = static_cast<int>(view.own().size());
    const auto passable = game::passable_tiles(view);
    const auto distances = game::walk_distances(passable, {game::Box{view.home()}.grown(3)});
    std::vector<game::Tile> places;
    passable.for_each([&](game::Tile tile) {
      bool open = distances[tile] > 1 && (tile.x + tile.y) % 2 == 0;
      game::Box{tile, 2}.for_each(
          [&](game::Tile near) { open = open && passable.at(near, 0) != 0; });
      if (open) places.push_back(tile);
    });
    std::stable_sort(places.begin(), places.end(),
                     [&](auto a, auto b) { return distances[a] < distances[b]; });
    const std::array roles{"worker", "melee", "ranged", "melee", "cavalry"};
    for (int i = present; i < units; ++i) {
      const bool tower = i >= units - towers;
      const auto type = rules.require(tower ? "guard-tower" : roles.at(i % roles.size()), race);
      map.units.push_back(
          {.type = type, .owner = slot, .tile = places.at(tower ? i + 40 * (units - i) : i)});
    }
  }
  return map;
}

}  // namespace jalad::bench

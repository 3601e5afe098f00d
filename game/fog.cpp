#include "game/fog.h"

#include <algorithm>
#include <limits>

#include "game/view.h"

namespace jalad::game {

void Looks::note(const TileSet& in_sight, Cycle now) {
  const auto second = static_cast<std::uint16_t>(
      std::min<long>(std::chrono::floor<std::chrono::seconds>(now).count() + 1,
                     std::numeric_limits<std::uint16_t>::max()));
  for (int y = 0; y < in_sight.height(); y += spacing) {
    in_sight.for_each_in(
        in_sight.whole(),
        [&](Tile tile) {
          if (tile.x % spacing == 0) seconds_[{tile.x / spacing, y / spacing}] = second;
        },
        y, y);
  }
}

int unexplored_percent(const View& view) {
  if (view.fog() == nullptr) return 0;
  const auto& looks = view.fog()->looks;
  int open = 0;
  int unseen = 0;
  looks.for_each([&](Tile tile) {
    if (!walkable(view.terrain()[tile])) return;
    ++open;
    unseen += looks.last(tile) ? 0 : 1;
  });
  return 100 * unseen / std::max(1, open);
}

Cycle staleness(const View& view, Tile tile) {
  const Fog* fog = view.fog();
  if (fog == nullptr || fog->in_sight.has(tile)) return {};
  return view.now() - fog->looks.last(tile).value_or(Cycle());
}

int unlocated_enemies(const View& view) {
  return view.fog() != nullptr ? static_cast<int>(view.fog()->leads.size()) : 0;
}

std::optional<Tile> unexplored_place(const View& view) {
  if (view.fog() == nullptr) return std::nullopt;
  if (!view.fog()->leads.empty()) return view.fog()->leads[0];
  const int region = view.terrain().region(view.home());
  std::optional<Tile> nearest;
  view.fog()->looks.for_each([&](Tile tile) {
    if (!view.fog()->looks.last(tile) && view.terrain().region(tile) == region &&
        (!nearest || steps(tile, view.home()) < steps(*nearest, view.home())))
      nearest = tile;
  });
  return nearest;
}

std::optional<Tile> stalest_place(const View& view) {
  const Unit* hall =
      least(only(view.enemies(), [&](const Unit& enemy) { return view.type(enemy).is_hall(); }),
            [&](const Unit& one) { return -staleness(view, view.box(one).center()); });
  if (view.fog() == nullptr || hall == nullptr) return std::nullopt;
  return view.box(*hall).center();
}

}  // namespace jalad::game

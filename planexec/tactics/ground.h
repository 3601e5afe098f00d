#pragma once

#include <optional>
#include <vector>

#include "planexec/tactics/forces.h"

namespace jalad::tactics {

/// Units come back to this many steps from home, which keeps them out of the workers' way.
constexpr int home_distance = 9;

/// Neighboring tiles, in the order that they are walked.
using Route = std::vector<game::Tile>;

/// The way from `start`, the source of `distances`, to beside `target` on which steps and threat
/// together cost least. Empty if there is none.
Route safest_route(Field& field, const game::Grid<int>& distances, game::Tile start,
                   game::Box target);

/// Where on a route the tile nearest to `tile` is.
std::size_t place_on(const Route& route, game::Tile tile);

/// The first place on a route, from `first` on, where it passes a narrow gap in the terrain.
std::optional<std::size_t> find_choke(const Route& route, std::size_t first,
                                      const game::Terrain& terrain);

/// A tile from which `shooter` hits `target` and no tower hits back. Of those, it takes one that is
/// near by `distances`, and has obstacles around it to keep attackers off.
std::optional<game::Tile> firing_position(Field& field, const game::Grid<int>& distances,
                                          const Fighter& shooter, const Fighter& target);

}  // namespace jalad::tactics

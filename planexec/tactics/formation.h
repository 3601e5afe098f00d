#pragma once

#include <vector>

#include "planexec/tactics/forces.h"

namespace jalad::tactics {

/// A tile for each member in lines that face along `heading`. The first line, of melee, is
/// at `front`, and at most `width` wide. Each other rank is `spacing` behind the last. Tiles are
/// near `front` on foot, and under no more threat.
std::vector<game::Tile> line_up(const Fighters& members, game::Tile front, game::Tile heading,
                                int width, int spacing, Field& field);

/// Whether there is ground enough around `front` to form up on. A lane has not.
bool has_room(const Fighters& members, game::Tile front, Field& field);

}  // namespace jalad::tactics

#pragma once

#include "arena/measures/scene.h"

namespace jalad::arena {

/// Gaining mana, walking under a charm, and getting through a wall or a rock.
TimedScenes spell_times();

std::vector<std::string> spells_in_battle();
/// Two casters with the spell join five soldiers against seven. Gives the hit points that their
/// side has left less those of the other, and the hit points of both at the start.
std::pair<int, int> fight_with_spell(Scene scene, const std::string& spell, int seed);

}  // namespace jalad::arena

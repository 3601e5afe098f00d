#include "opponents/strategy.h"

namespace jalad::opponents {

const std::vector<Strategy>& strategies() {
  static const std::vector<Strategy> all{
      {.name = "soldier-rush",
       .projects = {{6, 0, "barracks"}, {12, 0, "barracks", 2}, {15, 4, "smithy"}, {15, 6, "melee-damage-1"}, {15, 6, "melee-armor-1"}},
       .army = {{"melee", 30}},
       .first_wave = 8},
      {.name = "knight-rush",
       .miners = 15,
       .cutters = 5,
       .projects = {{8, 0, "barracks"}, {12, 0, "smithy"}, {16, 0, "keep"}, {16, 0, "stables"}, {18, 0, "barracks", 2}, {18, 3, "melee-damage-1"}, {18, 3, "melee-armor-1"}},
       .army = {{"melee", 4}, {"cavalry", 24}},
       .first_wave = 9},
      {.name = "ranged-siege",
       .miners = 12,
       .cutters = 5,
       .projects = {{6, 0, "barracks"}, {8, 0, "mill"}, {13, 0, "barracks", 2}, {15, 3, "smithy"}, {17, 6, "ranged-damage-1"}, {17, 8, "ranged-damage-2"}},
       .army = {{"ranged", 27}, {"siege", 3}},
       .first_wave = 12,
       .reinforcements = 4},
      {.name = "tower-defense",
       .miners = 13,
       .cutters = 5,
       .projects = {{6, 0, "mill"}, {8, 0, "tower", 1, "fortify(3)"}, {8, 0, "guard-tower", 1, "fortify(3)"},
                    {10, 0, "barracks"}, {11, 0, "tower", 2, "fortify(3)"}, {11, 0, "guard-tower", 2, "fortify(3)"},
                    {13, 0, "tower", 3, "fortify(3)"}, {13, 0, "guard-tower", 3, "fortify(3)"},
                    {16, 0, "barracks", 2}, {18, 3, "smithy"}, {18, 6, "melee-damage-1"}, {18, 6, "melee-armor-1"}},
       .army = {{"melee", 20}, {"ranged", 10}},
       .first_wave = 12,
       .reinforcements = 4},
  };
  return all;
}

}  // namespace jalad::opponents

#include "opponents/strategy.h"

namespace jalad::opponents {

const std::vector<Strategy>& strategies() {
  static const std::vector<Strategy> all{
      {.name = "soldier-rush",
       .projects = {{6, 0, "barracks"},
                    {14, 2, "barracks", 2},
                    {18, 5, "smithy"},
                    {18, 5, "melee-damage-1"},
                    {18, 5, "melee-damage-2"}},
       .army = {{"melee", 36}},
       .first_wave = 12,
       .reinforcements = 4},
      {.name = "knight-rush",
       .miners = 16,
       .cutters = 10,
       .projects = {{6, 0, "barracks"},
                    {14, 0, "smithy"},
                    {18, 0, "keep"},
                    {18, 0, "stables"},
                    {20, 0, "barracks", 2},
                    {20, 3, "melee-damage-1"},
                    {20, 3, "melee-armor-1"}},
       .army = {{"melee", 6}, {"cavalry", 24}},
       .first_wave = 12,
       .reinforcements = 4},
      {.name = "ranged-siege",
       .miners = 12,
       .cutters = 12,
       .projects = {{6, 0, "barracks"}, {10, 0, "mill"}, {16, 2, "barracks", 2}, {20, 5, "ranged-damage-1"}, {20, 7, "smithy"}, {20, 10, "ranged-damage-2"}},
       .army = {{"ranged", 22}, {"melee", 11}, {"siege", 3}},
       .first_wave = 18,
       .reinforcements = 6},
      {.name = "tower-defense",
       .miners = 14,
       .cutters = 10,
       .projects = {{6, 0, "barracks"},
                    {10, 0, "mill"},
                    {14, 2, "tower", 1, "fortify(3)"},
                    {14, 0, "guard-tower", 1, "fortify(3)"},
                    {16, 2, "tower", 2, "fortify(3)"},
                    {16, 0, "guard-tower", 2, "fortify(3)"},
                    {18, 2, "tower", 3, "fortify(3)"},
                    {18, 0, "guard-tower", 3, "fortify(3)"},
                    {20, 2, "barracks", 2},
                    {20, 5, "smithy"},
                    {20, 5, "melee-damage-1"},
                    {20, 5, "melee-damage-2"}},
       .army = {{"melee", 26}, {"ranged", 10}},
       .first_wave = 16,
       .reinforcements = 5},
  };
  return all;
}

}  // namespace jalad::opponents

#pragma once

#include <fmt/core.h>

#include <string>

#include "support/installation.h"
#include "support/temporary_folder.h"

namespace jalad::tests {

/// Writes maps of open land, 32 tiles a side, as a person would.
struct MapFolder {
  static constexpr auto bases = R"(
    SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {0, 9}), 50000)
    CreateUnit("unit-town-hall", 0, {6, 2}) CreateUnit("unit-peasant", 0, {5, 7})
    SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {28, 16}), 50000)
    CreateUnit("unit-great-hall", 1, {22, 22}) CreateUnit("unit-peon", 1, {21, 21})
  )";
  static constexpr auto stocks = R"(
    for slot = 0, 1 do
      SetPlayerData(slot, "RaceName", slot == 0 and "human" or "orc")
      SetPlayerData(slot, "Resources", "gold", 3000) SetPlayerData(slot, "Resources", "wood", 2000)
    end
  )";

  /// Units over the border, on trees and on one another.
  static constexpr auto crowded = R"(
    CreateUnit("unit-grunt", 1, {32, 5}) CreateUnit("unit-peasant", 0, {-1, -1})
    CreateUnit("unit-town-hall", 0, {30, 28}) CreateUnit("unit-peasant", 0, {28, 27})
    CreateUnit("unit-dragon", 1, {31, 31}) CreateUnit("unit-grunt", 1, {31, 5})
  )";

  /// `before` comes before the ground, and `after` after it.
  [[nodiscard]] support::Path write(const std::string& after, const std::string& before = stocks,
                                    const std::string& tileset = "summer") const {
    support::write_file(folder / "mine.smp",
                        R"(DefinePlayerTypes("person", "computer", "computer")
                           PresentMap("mine", 2, 32, 32, 1))");
    support::write_file(
        folder / "mine.sms",
        fmt::format("{} LoadTileModels('scripts/tilesets/{}.lua')\n"
                    "for i = 0, 1023 do SetTile(i < 960 and 80 or 112, i % 32, math.floor(i / 32), "
                    "0) end\n{}",
                    before, tileset, after));
    return folder / "mine.smp";
  }

  /// Open land, 64 tiles a side. Each of four slots has a corner with a hall, a worker, a mine and
  /// a wood; slots 0 and 1 are in the north. `more` comes last, and can use `mines[SLOT]`.
  [[nodiscard]] support::Path for_four(const std::string& more = "") const {
    support::write_file(folder / "four.smp",
                        R"(DefinePlayerTypes("person", "person", "computer", "computer")
                                                PresentMap("four", 4, 64, 64, 1))");
    support::write_file(folder / "four.sms", R"(
      for slot = 0, 3 do
        SetPlayerData(slot, "RaceName", "human")
        SetPlayerData(slot, "Resources", "gold", 5000)
        SetPlayerData(slot, "Resources", "wood", 3000)
      end
      LoadTileModels("scripts/tilesets/summer.lua")
      for y = 0, 63 do
        for x = 0, 63 do SetTile((y < 3 or y > 60) and 112 or 80, x, y, 0) end
      end
      local mines = {}
      for slot = 0, 3 do
        local east, south = slot % 2, math.floor(slot / 2)
        SetStartView(slot, 9 + 46 * east, 9 + 46 * south)
        mines[slot] = CreateUnit("unit-gold-mine", 15, {61 * east, 7 + 47 * south})
        SetResourcesHeld(mines[slot], 80000)
        CreateUnit("unit-town-hall", slot, {7 + 46 * east, 7 + 46 * south})
        CreateUnit("unit-peasant", slot, {12 + 39 * east, 9 + 45 * south})
      end
    )" + more);
    return folder / "four.smp";
  }

  /// Slots 1 and 3 of a map of Warcraft II, with two peasants on one tile.
  static support::Path pud() { return support::bundled("tests/fuzz/seeds/pud/small.pud"); }

  support::TemporaryFolder folder;
};

}  // namespace jalad::tests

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

  /// Slots 1 and 3 of a map of Warcraft II, with two peasants on one tile.
  static support::Path pud() { return support::bundled("tests/fuzz/seeds/pud/small.pud"); }

  support::TemporaryFolder folder;
};

}  // namespace jalad::tests

// Maps as Wargus's editor, Warcraft II's editor and their authors write them.

#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Tile;
using testing::ElementsAre;
using testing::HasSubstr;

struct PeoplesMaps : testing::Test, MapFolder {
  [[nodiscard]] static wargus_files::MapFile read(const support::Path& map) {
    return wargus_files::read_map(map, rules());
  }
  [[nodiscard]] std::string pud_error(const std::string& bytes) const {
    support::write_file(folder / "bad.pud", bytes);
    return input_error([&] { static_cast<void>(read(folder / "bad.pud")); });
  }
};

TEST_F(PeoplesMaps, TheEditorsPreambleAndPostambleRunAndCountInTheHash) {
  const auto amble = [](const char* ending) {
    return fmt::format(
        "if CanAccessFile(__file__ .. '.{0}') then Load(__file__ .. '.{0}', Editor.Running == 0) "
        "end\n",
        ending);
  };
  const auto map = write(bases + amble("postamble"), amble("preamble"));
  EXPECT_EQ(read(map).start.units.size(), 6);
  const auto hash = wargus_files::map_hash(map);
  support::write_file(folder / "mine.sms.preamble", "GUARD = 'unit-archer'");
  support::write_file(folder / "mine.sms.postamble", "CreateUnit(GUARD, 0, {12, 12})");
  EXPECT_EQ(read(map).start.units.back().type, type("ranged"));
  EXPECT_NE(wargus_files::map_hash(map), hash);
  support::write_file(folder / "mine.sms.postamble", "\nCreateUnit(GUARD, 0)");
  EXPECT_THAT(input_error([&] { static_cast<void>(read(map)); }), HasSubstr("mine.s"));
}

TEST_F(PeoplesMaps, TheSetupFileCanHaveAnotherName) {
  const auto units = read(write(bases)).start.units;
  for (const char* name :
       {"'mine.sms'", "'maps/skirmish/' .. 'mine.sms'", "[[maps\\mine.sms.gz]]"}) {
    support::write_file(folder / "other.smp", support::read_text(folder / "mine.smp") +
                                                  fmt::format("\nDefineMapSetup({})", name));
    EXPECT_TRUE(read(folder / "other.smp").start.units == units) << name;
  }
  std::filesystem::remove(folder / "mine.sms");
  EXPECT_THAT(input_error([&] { static_cast<void>(read(folder / "other.smp")); }),
              HasSubstr("no .sms file 'maps\\mine.sms.gz'"));
}

TEST_F(PeoplesMaps, AGzippedMapTakesTheGzippedSetupBesideAPlainOne) {
  const auto plain = write(bases);
  for (const char* name : {"mine.smp", "mine.sms"})
    support::write_file(folder / (std::string(name) + ".gz"),
                        support::gzipped(support::read_text(folder / name)));
  EXPECT_EQ(read(write("")).start.units.size(), 0);
  EXPECT_EQ(read(plain.string() + ".gz").start.units.size(), 6);
}

TEST_F(PeoplesMaps, AMapLoadsOnlyTheLuaBesideIt) {
  support::write_file(folder / "notes.txt", "secret words");
  support::write_file(folder / "loop.lua", "Load('loop.lua')");
  EXPECT_THAT(read(write("Load('notes.txt') Load('scripts/ai.lua')")).left_out,
              ElementsAre("Load(notes.txt)", "Load(scripts/ai.lua)"));
  EXPECT_THAT(input_error([&] { static_cast<void>(read(write("Load('loop.lua')"))); }),
              HasSubstr("more than 8 deep"));
}

// Stratagus 3.3.2 gave these tiles, and RealMaps holds it to them.
TEST_F(PeoplesMaps, AUnitThatCannotStandWhereItIsPutGoesWhereStratagusPutsIt) {
  std::vector<Tile> tiles;
  for (const auto& unit : read(write(crowded)).start.units) tiles.push_back(unit.tile);
  EXPECT_THAT(tiles, ElementsAre(Tile{31, 4}, Tile{0, 0}, Tile{28, 26}, Tile{27, 26}, Tile{30, 30},
                                 Tile{31, 5}));
}

TEST_F(PeoplesMaps, SetUpCallsAreAppliedOrNamed) {
  const auto map = read(write(std::string(bases) + R"(
    DefineAllow("upgrade-ranger", "RA", "unit-ballista", "FA")
    SetUnitVariable(CreateUnit("unit-archer", 0, {12, 12}), "HitPoints", 7)
    SetUnitVariable(1, "Active", false) SetMapSound("unit-farm", "a", "dead") CenterMap(1, 1)
    SetMapTeams(0, 1) SetDiplomacy(0, "allied", 2) SetSharedVision(0, true, 2)
    SetUnitVariable(1, "Mana", 9) SetMapStat("unit-farm", "Costs", 9, "gold"))"));
  EXPECT_THAT(map.start.player(0).researched, ElementsAre(rules().id("upgrade-ranger")));
  EXPECT_THAT(map.start.player(0).forbidden, ElementsAre(rules().id("unit-ballista")));
  EXPECT_TRUE(map.start.player(1).researched.empty());
  EXPECT_EQ(map.start.units.back().type, rules().id("unit-ranger"));
  EXPECT_EQ(map.start.units.back().hit_points, 7);
  EXPECT_THAT(map.left_out, ElementsAre("SetMapTeams", "SetDiplomacy", "SetSharedVision",
                                        "SetUnitVariable(Mana)", "SetMapStat"));
  EXPECT_TRUE(map.changes_rules);
}

TEST_F(PeoplesMaps, AnotherTilesetIsRefusedByName) {
  EXPECT_THAT(input_error([&] { static_cast<void>(read(write(bases, stocks, "moon"))); }),
              HasSubstr("the tileset scripts/tilesets/moon.lua is not one of Wargus's"));
}

TEST_F(PeoplesMaps, APudIsReadPlainOrGzipped) {
  const auto bytes = support::read_bytes(pud());
  support::write_file(folder / "OLD.PUD.gz", support::gzipped(bytes + std::string(20, '\x1A')));
  for (const auto& file : {pud(), wargus_files::find_map(folder / "OLD", {})}) {
    const auto map = read(file).start;
    ASSERT_EQ(map.players.size(), 2);
    EXPECT_EQ(map.player(3).race, game::Race::orc);
    EXPECT_EQ(map.player(1).stock, (game::Resources{2100, 1100, 1000}));
    EXPECT_EQ(map.terrain->rows()[0].substr(12, 6), "..~~~.");
    EXPECT_EQ(map.terrain->rows()[15][15], 'W');
    // Without the start's mark, the unit of an empty slot and the unused type.
    ASSERT_EQ(map.units.size(), 5);
    EXPECT_NE(map.units[0].tile, map.units[1].tile);
    EXPECT_EQ(map.units[3].amount, 20'000);
  }
}

TEST_F(PeoplesMaps, ADamagedPudIsRefusedWithTheCause) {
  const auto bytes = support::read_bytes(pud());
  const auto with = [&](const char* section, std::string_view data) {
    return std::string(bytes).replace(bytes.find(section) + 8, data.size(), data);
  };
  EXPECT_THAT(pud_error("my notes"), HasSubstr("bad.pud: not a map of Warcraft II"));
  EXPECT_THAT(pud_error(with("DIM ", "\x01\x02")), HasSubstr("513 by 32"));
  EXPECT_THAT(pud_error(with("DIM ", "\x40")), HasSubstr("'MTXM' has 2048 bytes, not 4096"));
  EXPECT_THAT(pud_error(with("ERA ", "\x09")), HasSubstr("tileset, number 9"));
  EXPECT_THAT(pud_error(bytes + std::string(4 << 20, ' ')), HasSubstr("limit of 4 MiB"));
  for (std::size_t size = 24; size < bytes.size(); size += 97)
    EXPECT_THAT(pud_error(bytes.substr(0, size)), HasSubstr("cut short")) << size;
}

}  // namespace
}  // namespace jalad::tests

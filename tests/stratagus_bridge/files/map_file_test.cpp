#include "stratagus_bridge/files/map_file.h"

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

TEST(MapFile, ReadsWargussMapsAsStratagusDoes) {
  const auto folder = support::bundled("../shared/maps");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared is absent";
  int maps = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder / "measured")) {
    const auto real = support::Json::read(file.path());
    const auto ours = jalad("map --json " + quoted(folder / file.path().stem())).json();
    for (const auto& [key, value] : real.members())
      EXPECT_EQ(ours[key].pretty(1), value.pretty(1)) << file.path() << ": " << key;
    ++maps;
  }
  EXPECT_GT(maps, 0);
}

TEST(MapFile, WhatIsWrittenReadsBack) {
  const support::TemporaryFolder folder;
  World world;
  world.add_bases(2);
  world.paint({{20, 3}, 3}, game::Ground::water);
  wargus_files::write_map(folder / "a.smp", world.state, rules());
  const auto back = wargus_files::read_map(folder / "a.smp", rules()).start;
  EXPECT_TRUE(back.units == world.state.units);
  EXPECT_EQ(back.terrain->rows(), world.state.terrain->rows());
  EXPECT_EQ(back.player(1).race, game::Race::orc);
}

TEST(MapFile, ErrorsSayWhereAndWhatToDo) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "a.smp",
                      R"(DefinePlayerTypes("person") PresentMap("a", 1, 8, 8, 1))");
  const auto read = [&] {
    return input_error([&] { wargus_files::read_map(folder / "a.smp", rules()); });
  };
  EXPECT_THAT(read(), HasSubstr("no .sms file"));
  for (const auto& [setup, cause] :
       {std::pair{"\nAiKing()", "a.sms:2: attempt to call global 'AiKing'"},
        {"os.execute('true')", "special mode"},
        {"while true do end", "limit on instructions"},
        {"CreateUnit('unit-farm', 0, {900, 0})",
         "a.sms:1: x must be a whole number from -256 to 512"},
        {"CreateUnit('unit-frm', 0, {1, 1})", "did you mean 'unit-farm'"},
        {"CreateUnit('unit-battleship', 0, {7, 7})", "cannot stand at 7,7"}}) {
    support::write_file(
        folder / "a.sms",
        "for i = 0, 63 do SetTile(80, i % 8, math.floor(i / 8)) end " + std::string(setup));
    EXPECT_THAT(read(), HasSubstr(cause));
  }
  support::write_file(folder / "a.sms", "");
  EXPECT_THAT(read(), HasSubstr("a.sms: tile 0,0 is never set"));
  support::write_file(folder / "a.sms", "SetTile(80, 0, 0)");
  EXPECT_THAT(read(), HasSubstr("a.sms: tile 1,0 is never set"));
}

TEST(MapCache, GivesAMapAsItsFilesNowStand) {
  const support::TemporaryFolder folder;
  const auto file = folder / "mine.smp";
  wargus_files::MapCache maps;
  World world;
  world.add_bases(1);
  wargus_files::write_map(file, world.state, rules());
  const auto first = maps.read(file, rules()).start;
  EXPECT_EQ(maps.read(file, rules()).start.terrain, first.terrain);
  world.add("melee", 0, {20, 20});
  wargus_files::write_map(file, world.state, rules());
  EXPECT_EQ(maps.read(file, rules()).start.units.size(), first.units.size() + 1);
}

}  // namespace
}  // namespace jalad::tests

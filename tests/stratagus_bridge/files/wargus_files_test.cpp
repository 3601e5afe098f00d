#include <span>

#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_log.h"
#include "support/sandbox.h"
#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace wargus_files;
using testing::HasSubstr;

support::Json run(const std::string& code, const std::string& other = "") {
  const support::TemporaryFolder folder;
  support::write_file(folder / "script.lua", code);
  return support::run_sandboxed(folder / "script.lua", {},
                                [&](const std::string& /*name*/) { return other; },
                                {1 << 22, 1'000'000});
}

TEST(Sandbox, HasNoWayToFilesOrTheSystem) {
  EXPECT_EQ(
      run("return {type(io or os or debug or require or dofile or loadfile or loadstring), #'ab'}")
          .dump(),
      R"(["nil",2.0])");
  EXPECT_THAT(input_error([] { run("compile('x')", "\033Lua"); }), HasSubstr("compiled Lua"));
}

TEST(Sandbox, StopsEndlessLoopsAndGreed) {
  EXPECT_THAT(input_error([] { run("while true do pcall(function() while true do end end) end"); }),
              HasSubstr("limit on instructions"));
  EXPECT_THAT(input_error([] { run("local s = 'x' while true do s = s .. s end"); }),
              HasSubstr("not enough memory"));
}

TEST(ReplayLog, AnyTextSurvivesAsALuaString) {
  const std::string text = "a\"]] \\ \n1 é";
  EXPECT_EQ(run("return " + lua_string(text)).string(), text);
}

TEST(MapPaths, FindsAMapByNameOrPath) {
  const support::TemporaryFolder data;
  const auto file = data / "maps/deep/(2)a.b.smp.gz";
  support::write_file(file, "");
  for (const char* name : {"(2)a.b", "maps/deep/(2)a.b.smp", "maps/deep/(2)a.b.sms.gz"})
    EXPECT_EQ(find_map(name, data.path()), file);
  EXPECT_EQ(find_map(file, {}), file);
  EXPECT_EQ(find_map("forest-wall", {}).filename(), "forest-wall.smp");
  EXPECT_THAT(input_error([] { find_map("forestwall", {}); }),
              HasSubstr("did you mean 'forest-wall'"));
  support::write_file(data / "maps/deep/(2)a.b.pud", "");
  EXPECT_EQ(find_map("(2)a.b", data.path()), file);
  EXPECT_EQ(find_map("maps/deep/(2)a.b.pud", data.path()).extension(), ".pud");
}

TEST(ReplayHeaders, HaveTheFogAndATeamForEachSeatOfMoreThanTwo) {
  game::Setup setup{.map = "four.smp",
                    .seats = {{{.slot = 3, .allies = {1}}, {0, "wc2-land-attack"}}}};
  const auto duel = wargus_files::replay_header(setup, "four.smp");
  EXPECT_FALSE(duel.fog());
  EXPECT_EQ(duel.players[3].team, -1);
  setup.others = {{.slot = 1, .person = true, .allies = {3}}, {2, "wc2-land-attack"}};
  setup.fog = true;
  const auto header = wargus_files::replay_header(setup, "four.smp");
  EXPECT_TRUE(header.fog());
  EXPECT_EQ(header.local_player, 1);
  std::vector<int> teams;
  for (const auto& player : std::span(header.players).first(5)) teams.push_back(player.team);
  EXPECT_THAT(teams, testing::ElementsAre(1, 2, 3, 2, -1));
}

}  // namespace
}  // namespace jalad::tests

#include "tests/helpers/studio.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

struct IdeOutsiders : StudioTest {
  IdeOutsiders() { call("casebases/create", R"({"casebase": "a.db"})"); }

  const std::string player =
      fmt::format(R"(exec:touch {}; while read -r line; do echo '{{"orders":[]}}'; done)",
                  (folder / "ran").string());
  const std::string game =
      R"("casebase": "a.db", "map": "homestead", "maps": ["homestead"], "max_cycles": 60)";
};

TEST_F(IdeOutsiders, NoCallStartsACommandThatAPageNames) {
  const auto name = Json(player).dump();
  const auto seats =
      fmt::format(R"("seats": ["0=jalad", "1=idle", {}])", Json("2=" + player).dump());
  for (const auto& [route, players] : std::vector<std::pair<std::string, std::string>>{
           {"games/start", R"("opponent": )" + name},
           {"games/start", seats},
           {"games/demonstrate", R"("opponent": )" + name},
           {"tournaments/start", R"("opponents": [)" + name + "]"},
           {"tournaments/start", seats},
           {"leagues/start", R"("players": ["idle", )" + name + "]"},
           {"training/start", R"("opponents": [)" + name + "]"}}) {
    EXPECT_THAT(refusal(route, fmt::format("{{{}, {}}}", game, players)),
                HasSubstr("the IDE starts no command that a page names"))
        << route;
  }
  EXPECT_FALSE(exists(folder / "ran"));
}

TEST_F(IdeOutsiders, OneThatItWasStartedWithIsOfferedAndPlays) {
  auto venue = quick_venue();
  venue.outside.allowed = {player};
  ide::Studio other(folder / "other", game::Rules::bundled(), venue, 1);
  const auto routes = ide::all_routes();
  const auto ask = [&](const char* route, const Json& arguments) {
    return routes.at(route)(other, ide::Request(arguments));
  };
  EXPECT_EQ(ask("workspace", Json::object())["players"].array().back(), player);
  ask("leagues/start", Json::object({{"maps", Json::Array{"homestead"}},
                                     {"players", Json::Array{"idle", player}},
                                     {"max_cycles", 60}}));
  until([&] { return ask("jobs", Json::object()).array().back()["state"] != "running"; });
  EXPECT_EQ(ask("jobs", Json::object()).array().back()["league"]["errors"], 0);
  EXPECT_TRUE(exists(folder / "ran"));
}

TEST_F(IdeOutsiders, AScriptMustBeInTheWorkspace) {
  support::write_file(folder / "away.lua", "");
  support::write_file(folder / "work/mine.lua", "");
  EXPECT_EQ(studio.opponent("script:mine.lua#rush"),
            "script:" + studio.workspace.path("mine.lua").string() + "#rush");
  EXPECT_THROW(static_cast<void>(studio.opponent("script:../away.lua")), support::InputError);
}

}  // namespace
}  // namespace jalad::tests

#include "stratagus_bridge/ai_scripts.h"

#include "stratagus_bridge/files/replay_reader.h"
#include "stratagus_bridge/playback.h"
#include "stratagus_bridge/script_name.h"
#include "stratagus_bridge/stratagus.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// In the mock, AiSet() gives the player's first unit that many hit points.
struct ScriptPlayer : testing::Test {
  std::string script(const std::string& name, const std::string& text) const {
    support::write_file(folder / name, text);
    return "script:" + (folder / name).string();
  }
  stratagus_bridge::Stratagus& play(const std::string& player, const std::string& other = "") {
    install_mock(folder.path());
    auto& game = engine.emplace(
        stratagus_bridge::Installation{folder / "stratagus", folder / "data"}, rules(),
        game::Setup{folder / "data/maps/a.smp", {{{0, player}, {1, other}}}});
    for (int beat = 0; beat < 3; ++beat) game.advance({});
    return game;
  }
  int health_after(const std::string& player, const std::string& other = "") {
    return play(player, other).state().find(game::UnitId{1})->hit_points;
  }
  std::string refusal(const std::string& text, const std::string& choice = "") {
    try {
      play(script("ai.lua", text) + choice);
    } catch (const support::InputError& error) {
      return error.what();
    }
    return "it played";
  }

  support::TemporaryFolder folder;
  std::optional<stratagus_bridge::Stratagus> engine;
};

std::string ai_that_sets(const std::string& name, int number, const std::string& race = "*") {
  return fmt::format("DefineAi('{}', '{}', 'c', function() AiSet('unit-mock', {}) end)\n", name,
                     race, number);
}

TEST(ScriptName, IsAFileAndPerhapsOneOfItsAis) {
  using stratagus_bridge::ScriptName;
  EXPECT_FALSE(ScriptName::of("wc2-land-attack"));
  EXPECT_EQ(ScriptName::of("script:a#1/b.lua").value().file, "a#1/b.lua");
  const auto chosen = ScriptName::of("script:b.LUA#My AI").value();
  EXPECT_EQ(chosen.file, "b.LUA");
  EXPECT_EQ(chosen.ai, "My AI");
  EXPECT_EQ(chosen.player(), "script:b.LUA#My AI");
}

TEST_F(ScriptPlayer, PlaysHoweverItsFileIsSavedOrNamed) {
  EXPECT_EQ(
      health_after(script("my ü \"AI\".lua", "\xEF\xBB\xBF-- Mine\r\n" + ai_that_sets("a", 7))), 7);
}

TEST_F(ScriptPlayer, IsTheFirstAiOfItsFileOrTheNamedOneForItsRace) {
  const auto player = script(
      "ai.lua", ai_that_sets("a", 7) + ai_that_sets("b", 8, "human") + ai_that_sets("b", 9, "orc"));
  EXPECT_EQ(health_after(player), 7);
  EXPECT_EQ(health_after(player + "#b"), 8);
}

TEST_F(ScriptPlayer, SharesNeitherNamesNorGlobalsWithAnother) {
  const auto text = [](int number) {
    return fmt::format("N = {} DefineAi('mock-ai', '*', 'c', function() AiSet('unit-mock', N) end)",
                       number);
  };
  EXPECT_EQ(health_after(script("a.lua", text(7)), script("b.lua", text(8))), 7);
  EXPECT_THAT(engine->stock_ais(), testing::ElementsAre("mock-ai"));
}

TEST_F(ScriptPlayer, IsRefusedWithItsFileAndLine) {
  const auto thinking = [](const std::string& body) {
    return "DefineAi('a', '*', 'c', function()\n" + body + "\nend)";
  };
  const auto file = (folder / "ai.lua").string();
  EXPECT_THAT(refusal("\nif then"), testing::StartsWith(file + ":2: unexpected symbol"));
  EXPECT_THAT(refusal("x = 1"), HasSubstr("ai.lua: it defines no AI"));
  EXPECT_THAT(refusal(ai_that_sets("a", 1), "#b"), HasSubstr("no AI 'b', only a"));
  EXPECT_THAT(refusal(ai_that_sets("a", 1, "orc")), HasSubstr("not defined for the race human"));
  EXPECT_THAT(refusal("DefineAi('a', '*', 'c', Think)"), HasSubstr("ai.lua:1: DefineAi takes"));
  EXPECT_THAT(refusal(thinking("AiSat()")), HasSubstr("ai.lua:2: attempt to call global 'AiSat'"));
  EXPECT_THAT(refusal(thinking("AiSet('unit-mack', 1)")),
              HasSubstr("ai.lua:2: there is no type of unit 'unit-mack' (at cycle 7)"));
  EXPECT_THAT(refusal("\x1BLua"), HasSubstr("it is compiled Lua"));
  EXPECT_THROW(play("script:" + (folder / "none.lua").string()), support::InputError);
  EXPECT_THROW(play("script:"), support::InputError);
}

TEST_F(ScriptPlayer, IsStoppedInAnEndlessLoopThatCatchesErrors) {
  EXPECT_THAT(
      refusal("\nwhile true do pcall(coroutine.wrap(function() while true do end end)) end"),
      HasSubstr("ai.lua:2: it is still running after 5 seconds"));
}

TEST_F(ScriptPlayer, HasNothingOfTheSystem) {
  for (const char* name : {"io", "os.execute", "os.getenv", "os.exit", "debug", "_G.loadfile",
                           "getfenv(0).dofile", "loadstring('return require')()"}) {
    EXPECT_THAT(refusal(fmt::format("error(type({}))", name)), HasSubstr("ai.lua:1: nil")) << name;
  }
}

TEST_F(ScriptPlayer, LeavesAReplayThatHoldsTheScriptAndNamesItsFile) {
  const auto player = script("ai.lua", ai_that_sets("a", 7));
  support::write_file(folder / "game.log", play(player).replay());
  const auto replay = wargus_files::read_replay(folder / "game.log");
  EXPECT_EQ(replay.header.players[0].script, player);
  std::filesystem::remove(folder / "ai.lua");
  EXPECT_THAT([&] { stratagus_bridge::check_entries(replay); },
              testing::ThrowsMessage<support::InputError>(HasSubstr("it needs the AI script")));

  support::write_file(folder / "wargus.lua", R"(
    local ais = {}
    function DefineAi(name, _, _, think) ais[name] = think end
    function AiGetRace() return "orc" end
    function ReplayLog(header) ais[header.Players[1].AIScript]() end
    function Log() end
    AiSet = print
    dofile(...))");
  EXPECT_EQ(shell(fmt::format("{} {} {}", JALAD_LUA, quoted(folder / "wargus.lua"),
                              quoted(folder / "game.log")))
                .out,
            "unit-mock\t7\n");
}

}  // namespace
}  // namespace jalad::tests

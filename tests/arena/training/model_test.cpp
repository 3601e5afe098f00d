#include "arena/opponents/model.h"

#include <gmock/gmock.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

TEST(Models, OfAScriptHaveItsArmyOverTime) {
  const support::TemporaryFolder folder;
  const auto file = quoted(folder / "rush.json");
  const auto checks = jalad("model --player soldier-rush --json -o " + file).json()["checks"];
  EXPECT_LT(checks.array().at(0)["difference"].number(), 0.35);
  const auto game =
      jalad("play --map ridge-gap --opponent idle --resources high --json --player model:" + file)
          .json();
  EXPECT_EQ(game["result"], "win");
  EXPECT_GE(game["produced"]["unit-footman"].integer(), 12);
  EXPECT_THAT(jalad("model --player idle -o " + file).err, HasSubstr("idle made no soldiers"));
}

TEST(Models, ThatAreBundledNameRolesOfTheRulesAndGrowWithTheDifficulty) {
  for (const auto& name : opponents::bundled_models())
    EXPECT_EQ(opponents::Model::load(name, rules()).player, name);
  const auto end = [](const std::string& difficulty) {
    return jalad("play --map ridge-gap --player idle --opponent model:wc2-land-attack --json " +
                 difficulty)
        .json()["cycles"]
        .integer();
  };
  EXPECT_LT(end("--difficulty 5"), end("--difficulty 4"));
  EXPECT_LT(end("--difficulty 4"), end(""));
}

TEST(Models, PlayOnFromACheckpointAsIfNeverStopped) {
  const support::TemporaryFolder folder;
  const std::string game =
      "play --map two-fords --player veterans --opponent model:wc2-land-attack --difficulty 4 "
      "--json";
  const auto checkpoint = quoted(folder / "game.ckpt");
  jalad(game + " --max-cycles 6000 --checkpoint " + checkpoint);
  EXPECT_EQ(jalad("resume --json --max-cycles 12000 " + checkpoint).json()["state_hash"],
            jalad(game + " --max-cycles 12000").json()["state_hash"]);
}

TEST(Models, OfFormat1PlayAsTheySay) {
  const auto game = jalad(
                        "play --map homestead --resources high --opponent idle --max-cycles 6000 "
                        "--json --player model:" +
                        quoted(support::bundled("tests/samples/models-v1/rusher.json")))
                        .json();
  EXPECT_EQ(game["produced"]["unit-footman"], 2);
  EXPECT_EQ(game["produced"]["unit-human-barracks"], 1);
}

TEST(Models, ThatAreFaultyGetTheFileAndTheCause) {
  const support::TemporaryFolder folder;
  const auto with = [](const std::string& timetable) {
    return R"({"version": 1, "timetables": [)" + timetable + "]}";
  };
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {R"({"version": 2, "more": 1})", "newer Jalad"},
           {with(""), "no timetable"},
           {with(R"({"watched": 0})"), "above 0"},
           {with(R"({"watched": 9, "begun": [{"role": "melee", "at": [5, 3]}]})"), "rising order"},
           {with(R"({"watched": 9, "begun": [{"role": "mele", "at": [5]}]})"),
            "did you mean 'melee'"}}) {
    support::write_file(folder / "bad.json", text);
    const auto result =
        jalad("play --map ridge-gap --opponent model:" + quoted(folder / "bad.json"));
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.err, testing::AllOf(HasSubstr("bad.json"), HasSubstr(cause)));
  }
  EXPECT_THAT(jalad("play --map ridge-gap --opponent wc2-air-attack").err,
              HasSubstr("model:wc2-air-attack is a model of it"));
}

using RealModels = RealEngineTest;

TEST_F(RealModels, AreWhatWatchingTheStockAiGives) {
  const support::TemporaryFolder folder;
  const auto report =
      jalad("model --engine stratagus --player wc2-air-attack --difficulty 4 --json -o " +
            quoted(folder / "air.json"))
          .json();
  for (const auto& check : report["checks"].array()) EXPECT_LT(check["difference"].number(), 0.25);
  const auto watched = opponents::Model::load(folder / "air.json", rules());
  const auto bundled = opponents::Model::load("wc2-air-attack", rules());
  // Another version of the engine plays a little differently.
  if (watched.engine == bundled.engine) {
    EXPECT_EQ(watched.at(4), bundled.at(4));
  }
}

}  // namespace
}  // namespace jalad::tests

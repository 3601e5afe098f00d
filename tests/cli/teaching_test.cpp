// Correcting what a game taught, and what `learn` says about it.

#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

/// With the 13 orders of docs/worked-example.md in game.jsonl.
class Teaching : public Terminal {
 protected:
  void SetUp() override {
    std::filesystem::copy(support::bundled("examples/worked"), folder.path());
    run("$jalad cases import script.jalad --casebase script.db");
    record("game.jsonl");
  }

  void record(const std::string& file, const std::string& options = "--seed 4") {
    ASSERT_EQ(run("$jalad record --map ridge-gap --player casebase:script.db --opponent idle "
                  "--no-reflexes --no-tactics -o " +
                  file + " " + options)
                  .code,
              0);
  }
  /// Makes a file of the game with the example's labels, and then with these.
  void label(const std::string& file, const std::string& labels,
             const std::string& from = "game.jsonl") {
    support::write_file(folder / "more.txt", support::read_text(folder / "labels.txt") + labels);
    const auto labeled = run("$jalad annotate --labels more.txt -o " + file + " " + from);
    ASSERT_EQ(labeled.code, 0) << labeled.err;
  }
  Exit learn(const std::string& arguments) {
    return run("$jalad learn --casebase my.db " + arguments);
  }
  std::string demonstrations(const std::string& base = "my.db") {
    return run("$jalad cases demonstrations --json --casebase " + base)
        .json()["demonstrations"]
        .dump();
  }

  const std::string wrong = "3-4: economy(9)\n";
};

TEST_F(Teaching, OtherLabelsReplaceTheLessonWhateverTheFileIsCalled) {
  label("first.jsonl", wrong);
  learn("first.jsonl");
  label("second.jsonl", "");
  EXPECT_THAT(learn("second.jsonl").out,
              testing::AllOf(HasSubstr("second.jsonl: replaced what \"first\" had taught"),
                             HasSubstr("removed: first/economy-9\n")));
  EXPECT_THAT(cases(), testing::AllOf(HasSubstr("behavior first/economy-4"),
                                      Not(HasSubstr("economy(9)")), Not(HasSubstr("second"))));
  EXPECT_THAT(learn("second.jsonl").out, HasSubstr("already learned"));

  const auto json = learn("first.jsonl --json").json();
  EXPECT_EQ(json["replaced"], 1);
  const auto& file = json["files"].array().at(0);
  EXPECT_EQ(file["replaced"], true);
  EXPECT_EQ(file["revision"]["added"].dump(), R"(["first/economy-9"])");
}

TEST_F(Teaching, AnotherGameOfTheSameNameIsNoReplacement) {
  learn("game.jsonl");
  record("game.jsonl", "--seed 4 --max-cycles 3000");
  EXPECT_THAT(learn("game.jsonl").out,
              testing::AllOf(Not(HasSubstr("replaced")), HasSubstr("; the game was drawn\n")));
  EXPECT_THAT(demonstrations(), HasSubstr("game-2"));
}

TEST_F(Teaching, AGoalIsCorrectedInTheTraceAndThenInTheCases) {
  const auto crew = [](int size) {
    return fmt::format("goal crew means count(worker) >= {}\n3-4: crew\n", size);
  };
  record("short.jsonl", "--seed 4 --max-cycles 3000");
  const auto define = [&](int size) {
    support::write_file(folder / "crew.txt", crew(size));
    EXPECT_EQ(run("for f in game short; do $jalad annotate $f.jsonl --labels crew.txt -o $f.jsonl "
                  "|| exit; done")
                  .code,
              0);
  };
  define(9);
  learn("game.jsonl");
  define(4);
  EXPECT_THAT(learn("game.jsonl").out, HasSubstr("goals redefined: crew"));
  EXPECT_THAT(cases(), HasSubstr("goal crew means count(worker) >= 4"));

  learn("short.jsonl");
  define(5);
  const auto before = cases();
  const auto refused = learn("game.jsonl");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("game.jsonl: the goal 'crew' cannot be defined in another way "
                                     "while other behaviors use it"));
  EXPECT_EQ(cases(), before);
  EXPECT_EQ(learn("game.jsonl short.jsonl --json").json()["replaced"], 2);
  EXPECT_THAT(cases(), HasSubstr("goal crew means count(worker) >= 5"));
}

TEST_F(Teaching, AnEditThatIsLostIsPrinted) {
  label("game.jsonl", wrong);
  learn("game.jsonl");
  support::write_file(folder / "edit.jalad",
                      "behavior game/economy-9 for economy(9) { train worker up to 77 }");
  run("$jalad cases import edit.jalad --casebase my.db");
  label("game.jsonl", "");
  EXPECT_THAT(learn("game.jsonl").out,
              testing::AllOf(HasSubstr("this edit of game/economy-9 is lost:\n"),
                             HasSubstr("+   train worker up to 77\n")));
}

TEST_F(Teaching, AFolderShowsProgressAndLearnsOneFileOfEachGame) {
  run("mkdir games; cp game.jsonl games/c-raw.jsonl");
  label("games/a-wrong.jsonl", wrong);
  label("games/b-right.jsonl", "");
  const auto first = learn("games");
  EXPECT_THAT(first.err, HasSubstr("Learning 2 of 3: b-right.jsonl\n"));
  EXPECT_THAT(first.out, HasSubstr("games/a-wrong.jsonl: passed over for games/b-right.jsonl"));
  EXPECT_EQ(demonstrations(), R"([{"name":"b-right","behaviors":6}])");
  EXPECT_EQ(learn("games --json").json()["replaced"], 0);
  EXPECT_EQ(learn("game.jsonl").err, "");
}

TEST_F(Teaching, AGameThatRelease1LearnedIsRecognizedByItsEpisodes) {
  const auto samples = support::bundled("tests/samples/v1");
  std::filesystem::copy(samples / "demonstration.jsonl.zst", folder.path());
  support::write_file(folder / "other.txt", "goal crew means count(worker) >= 3");
  for (const std::string name : {"demonstration.jsonl.zst", "renamed.jsonl.zst"}) {
    std::filesystem::copy(samples / "cases.db", folder / "my.db",
                          std::filesystem::copy_options::overwrite_existing);
    run("$jalad annotate demonstration.jsonl.zst --labels other.txt -o " + name);
    EXPECT_THAT(learn(name).out, HasSubstr("replaced what \"demonstration\" had taught"));
  }
  std::filesystem::copy(samples / "cases.db", folder / "my.db",
                        std::filesystem::copy_options::overwrite_existing);
  run("cp game.jsonl demonstration.jsonl");
  EXPECT_EQ(learn("demonstration.jsonl --json").json()["files"].array().at(0)["demonstration"],
            "demonstration-2");
}

TEST_F(Teaching, AGameWhoseBehaviorsCameAsTextIsKnown) {
  run("$jalad learn game.jsonl --casebase a.db; $jalad cases export --casebase a.db -o a.jalad");
  run("$jalad cases import a.jalad --casebase my.db");
  EXPECT_THAT(learn("game.jsonl").out, HasSubstr("already learned"));
  EXPECT_EQ(cases(), support::read_text(folder / "a.jalad"));
}

TEST_F(Teaching, AGameIsForgottenByName) {
  learn("$shown/lean-rush*");
  const auto before = cases();
  learn("game.jsonl");
  EXPECT_THAT(run("$jalad cases demonstrations --casebase my.db").out, HasSubstr("\nlean-rush "));
  const auto mistyped = run("$jalad cases forget game lean-rash --casebase my.db");
  EXPECT_EQ(mistyped.code, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("did you mean 'lean-rush'?"));
  const auto json = run("$jalad cases forget game --json --casebase my.db").json();
  EXPECT_EQ(json["revisions"].array().at(0)["removed"].array().at(0), "game/win");
  EXPECT_EQ(cases(), before);
  EXPECT_EQ(learn("game.jsonl --json").json()["files"].array().at(0)["demonstration"], "game");
}

TEST_F(Teaching, EachOverruledLabelIsNamedWithItsReason) {
  label("game.jsonl", "3-4: economy(1)\n8: economy(9)\n");
  EXPECT_THAT(
      learn("game.jsonl").out,
      testing::AllOf(
          HasSubstr("orders 3-4 lost economy(1): the goal already held\n"),
          HasSubstr("order 8 lost economy(9): no order with this label advances the goal\n")));
  const auto json = run("$jalad learn game.jsonl --json --casebase new.db").json();
  const auto& overruled = json["files"].array().at(0)["overruled"].array();
  ASSERT_EQ(overruled.size(), json["files"].array().at(0)["mended_labels"].integer());
  EXPECT_EQ(overruled.back()["order"], 8);
  EXPECT_THAT(overruled.back()["description"].string(), HasSubstr("train unit-"));
  EXPECT_EQ(overruled.back()["now"].dump(), R"x(["army(2)"])x");
}

TEST_F(Teaching, AGameThatWasNotWonIsPointedOut) {
  const auto with_ending = [&](const std::string& ending) {
    return run(fmt::format(R"(rm -f my.db; sed 's/"result":"win"/{}/' game.jsonl > other.jsonl
        $jalad learn other.jsonl --casebase my.db; $jalad learn other.jsonl --casebase my.db --json)",
                           ending))
        .out;
  };
  EXPECT_THAT(with_ending(R"("result":"win")"), Not(HasSubstr("the game")));
  EXPECT_THAT(with_ending(R"("result":"loss")"),
              testing::AllOf(HasSubstr("; the game was lost\n"),
                             testing::ContainsRegex(R"("result": ?"loss")")));
  EXPECT_THAT(with_ending(R"("result":"draw","abandoned":true)"),
              testing::AllOf(HasSubstr("; the game was abandoned\n"),
                             testing::ContainsRegex(R"("abandoned": ?true)")));
}

TEST_F(Terminal, LikenessTellsAGameFromAnotherAndNamesABadFile) {
  const auto likeness = [&](const std::string& other) {
    return run("$jalad likeness --json $shown/lean-rush* $shown/" + other + "*").json();
  };
  EXPECT_EQ(likeness("lean-rush")["likeness"].number(), 1);
  EXPECT_LT(likeness("tower-defense")["parts"]["made"].number(), 0.7);
  const auto missing = run("$jalad likeness $shown/lean-rush* absent.jsonl");
  EXPECT_EQ(missing.code, 2);
  EXPECT_THAT(missing.err, testing::HasSubstr("absent.jsonl"));
}

TEST_F(Terminal, MapGivesTheAccessBetweenTwoSlots) {
  EXPECT_EQ(run("$jalad map twin-isles --slots 1,0 --json").json()["access"], "water");
  EXPECT_THAT(run("$jalad map twin-isles --slots 0,3").err,
              testing::HasSubstr("slot 3 has no units"));
  EXPECT_THAT(run("$jalad map twin-isles --slots 1,1").err, testing::HasSubstr("two different"));
}

TEST_F(Terminal, MapShowsItsTerrainAndImportWarnsOfACueOnTheEnemy) {
  EXPECT_THAT(run("$jalad map ridge-gap --terrain").out,
              testing::ContainsRegex("1 choke point;.*\n  choke +20,20\n"));
  support::write_file(folder / "x.jalad",
                      "behavior x for army(5) { train ranged cue enemies(flyer) > 0 }");
  EXPECT_THAT(run("$jalad cases import x.jalad --casebase my.db").out,
              testing::HasSubstr("warning: x: a cue times out"));
  EXPECT_EQ(run("$jalad cases check --casebase my.db --json").json()["warnings"].array().size(), 1);
}

}  // namespace
}  // namespace jalad::tests

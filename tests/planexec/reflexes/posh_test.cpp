#include "planexec/reflexes/posh.h"

#include "planexec/reflexes/arguments.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/saving.h"
#include "support/text.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace reflexes;
using testing::HasSubstr;

Plan plan(const std::string& text) { return parse_plan(text, "p"); }

/// Has the senses x, y and mood, and the acts a, b, c and d, of which d fails.
struct Creature : Body {
  explicit Creature(const std::string& text)
      : posh(plan("(" + text + ")"), {{"x", "y", "mood"}, {"a", "b", "c", "d"}}, "p") {}

  std::variant<double, std::string> sense(std::size_t index) override {
    return index == 2 ? std::variant<double, std::string>("Hungry") : index == 0 ? x : y;
  }
  bool act(std::size_t index, const std::string& /*drive*/,
           const std::string& /*origin*/) override {
    done.back() = static_cast<char>('a' + index);
    return index != 3;
  }
  bool act_with(std::size_t index, const Arguments& arguments, const std::string& drive,
                const std::string& origin) override {
    given = to_text(arguments);
    return act(index, drive, origin);
  }
  /// The act of each beat, or '.' for none.
  std::string live(int beats) {
    for (done.clear(); beats-- > 0; now += game::beat) {
      done += '.';
      posh.cycle(drives, now, *this);
    }
    return done;
  }

  Posh posh;
  std::vector<DriveState> drives;
  game::Cycle now{};
  double x = 0;
  double y = 0;
  std::string done;
  std::string given;  ///< To the last act.
};

TEST(Posh, AHigherDriveYieldsAsFarAsItsFrequencySays) {
  for (const auto* often :
       {"(seconds 1.5)", "(minutes 0.025)", "(pm 40)", "(none 3)", "(hz 0.6667)"})
    EXPECT_EQ(Creature(fmt::format("(SDC r (drives ((p a {})) ((q b))))", often)).live(7),
              "abbabba")
        << often;
}

TEST(Posh, DrivesOfOnePriorityTakeTurns) {
  EXPECT_EQ(Creature("(SDC r (drives ((p a) (q b)) ((s c))))").live(4), "abab");
}

TEST(Posh, ADriveKeepsItsPlaceWhenItIsPreempted) {
  Creature one("(AP three (a b c)) (SDC r (drives ((p (trigger (x)) d)) ((q three))))");
  EXPECT_EQ(one.live(2), "ab");
  one.x = 1;
  EXPECT_EQ(one.live(2), "dd");
  one.x = 0;
  EXPECT_EQ(one.live(2), "ca");
}

TEST(Posh, AnActionPatternEndsAtAFailedActOrSenseOrItsTime) {
  EXPECT_EQ(Creature("(AP s (a d b)) (SDC r (drives ((p s))))").live(4), "adad");
  EXPECT_EQ(Creature("(AP s (a (x 1 >=) b)) (SDC r (drives ((p s))))").live(2), "aa");
  EXPECT_EQ(Creature("(AP s (seconds 0.5) (a b c)) (SDC r (drives ((p s))))").live(4), "abab");
}

TEST(Posh, AfterWhatItSlippedToADriveReturnsToItsRootAndNotItsParent) {
  Creature one(
      "(AP leaf (a b)) (C middle (elements ((e leaf)))) (C top (elements ((e (trigger (x)) c)) ((f "
      "middle))))"
      "(SDC r (drives ((p top))))");
  EXPECT_EQ(one.live(1), "a");
  one.x = 1;
  EXPECT_EQ(one.live(2), "bc");
}

TEST(Posh, AnElementIsTriedOnlySoOftenInOneStay) {
  EXPECT_EQ(Creature("(AP s (a b)) (C k (elements ((e s 2)) ((f c 1)))) (SDC r (drives ((p k))))")
                .live(7),
            "ababcab");
}

TEST(Posh, GoalsEndACompetenceAndStillTheCollection) {
  Creature one(
      "(C k (goal (x)) (elements ((e a)))) (SDC r (goal ((y 2 =))) (drives ((p k (seconds 1))) ((q "
      "b))))");
  EXPECT_EQ(one.live(2), "ab");
  one.x = 1;
  EXPECT_EQ(one.live(2), ".b");
  one.y = 2;
  EXPECT_EQ(one.live(2), "..");
}

TEST(Posh, ComparesWithEveryPredicate) {
  for (const auto& [test, holds] : std::map<std::string, bool>{{"x 0.5", true},
                                                               {"x 0.5 =", true},
                                                               {"x 1 ==", false},
                                                               {"x 1 !=", true},
                                                               {"x 0.5 <", false},
                                                               {"x .5 <=", true},
                                                               {"x -1 >", true},
                                                               {"x 1. >=", false},
                                                               {"x nil", true},
                                                               {"y", false},
                                                               {"mood 'hungry", true},
                                                               {"mood hungry !=", false}}) {
    Creature one(fmt::format("(SDC r (drives ((p (trigger (({}))) a))))", test));
    one.x = 0.5;
    EXPECT_EQ(one.live(1), holds ? "a" : ".") << test;
  }
}

TEST(Posh, ACircleWithoutAnActEnds) {
  EXPECT_EQ(Creature("(C k (elements ((e k)))) (SDC r (drives ((p k))))").live(2), "..");
}

TEST(Posh, AnActGetsItsArgumentsAndTheVariablesInForce) {
  Creature one(R"((AP inner vars($n=1, $who="all", $far=true) (a($n, 'x, $to=$who) b($far=nil)))
                  (C outer vars($n=2, $far=false, $own=7) (elements ((e inner($own, $who=$n)))))
                  (DC r (drives ((p outer(5))))))");
  one.live(1);
  EXPECT_EQ(one.given, "7, 'x, $to=5, $n=7, $who=5, $far=true, $own=7");
  const auto saved = support::save_state(one.drives);
  one.drives.clear();
  support::load_state(saved, one.drives);
  EXPECT_EQ(one.live(1), "b");
  EXPECT_EQ(one.given, "$far=nil, $n=7, $who=5, $own=7");
}

TEST(Posh, ComparesWithVariablesTruthValuesAndTexts) {
  for (const auto& [test, holds] : std::map<std::string, bool>{{"x $n >", true},
                                                               {"x $n <", false},
                                                               {"x true", true},
                                                               {"y False ==", true},
                                                               {"x false", false},
                                                               {"mood \"Hungry\"", true},
                                                               {"mood \"hungry\"", false},
                                                               {"my.bot.X", true}}) {
    Creature one(fmt::format(
        "(C k vars($n=9) (elements ((e (trigger (({}))) a)))) (DC r (drives ((p k(2)))))", test));
    one.x = 3;
    EXPECT_EQ(one.live(1), holds ? "a" : ".") << test;
  }
}

TEST(Posh, AnAdoptionHoldsItsDriveUntilItsGoalHolds) {
  Creature one(
      "(AP two (a b)) (AD keep ((goal (y)) (two)))"
      "(C top (elements ((e (trigger (x)) keep)) ((f c)))) (DC r (drives ((p top))))");
  one.x = 1;
  EXPECT_EQ(one.live(1), "a");
  one.x = 0;
  EXPECT_EQ(one.live(4), "baba");
  one.y = 1;
  EXPECT_EQ(one.live(2), "cc");
}

TEST(Posh, AnActionPatternGoesOnAfterWhatItCalledUnlessThatFailed) {
  const auto live = [](const std::string& called) {
    return Creature(called + " (AP s (a k c)) (DC r (drives ((p s))))").live(5);
  };
  EXPECT_EQ(live("(AP k (b b))"), "abbca");
  EXPECT_EQ(live("(AP k (d b))"), "adada");
  EXPECT_EQ(live("(C k (elements ((e b))))"), "abcab");
  EXPECT_EQ(live("(C k (goal (x)) (elements ((e b))))"), "abbbb");
  EXPECT_EQ(live("(AP k (k b))"), "a....");
}

TEST(Posh, AVariableMustBeDeclared) {
  EXPECT_THAT(input_error([] { Creature("(AP s vars($n=1) (a($m))) (DC r (drives ((p s))))"); }),
              HasSubstr("p:1:20: there is no $m here"));
}

TEST(Lap, WritesPogamutsDialectBackAsPogamutReadsIt) {
  const std::string text = R"lap((
  (AP greet vars($to="a \"b\"; c)", $n=2.0) (my.bot.Say($to, -.5, $loud=True, $as='my.Tone.LOW) wait(nil)))
  (C pick
    (elements
      ((near (trigger ((far(3) false ==) (name "=" !=))) greet("x") 2))))
  (AD stay vars($n=1) ((goal ((bored $n >))) (pick)))
  (DC life (goal nil)
    (drives
      ((idle (trigger nil) stay(4) (seconds 2)))))
)
)lap";
  EXPECT_EQ(to_text(plan(text)), text);
  EXPECT_EQ(
      to_text(
          plan("((AP a vars ( $n = 1 ,$m=2 ) (b ($n , 2) c (true) d(e))))").patterns.at(0).steps),
      "b($n, 2) c (true) d (e)");
  EXPECT_EQ(meaning_of({Value::Kind::text, R"(\"\t\101\u00e9\q)"}).string(), "\"\tAé\\q");
}

TEST(Lap, ABackslashBeforeTheClosingQuoteStillEndsAText) {
  EXPECT_EQ(plan(R"(((documentation "C:\" "me" "")))").documentation.at(0), "C:\\");
}

TEST(Posh, NamesEveryUnknownSenseAndActWithItsLineAndASuggestion) {
  const auto error = input_error(
      [] { Creature("(AP patrol (a))\n(SDC r (drives\n((p (trigger (mod)) patrl))))"); });
  EXPECT_EQ(error,
            "p:3:15: unknown sense 'mod'; did you mean 'mood'?\np:3:21: unknown act 'patrl'; did "
            "you mean 'patrol'?");
}

TEST(Lap, ReadsEveryDialectsFormsAndWritesThemBack) {
  const auto read = plan(R"lap(# one kind of remark
    ( (Documentation "Title" "Author" "A ; is no remark here")   ; and the other
      (rdc life NIL (DRIVES ((eat nil dine nil "why") (rest (Trigger nil) nap (HOURS 1e-3)))))
      (c dine (None 0) (GOAL (full (food 2.5 >=))) (Elements ((bite () chew 3)) ((wait (trigger ()) nap -1))) "how")
      (ap nap nil (yawn (dark) sleep))))lap");
  EXPECT_EQ(read.documentation.at(2), "A ; is no remark here");
  EXPECT_EQ(read.collection->kind, "RDC");
  EXPECT_EQ(read.collection->drives.at(0).at(1).frequency->cycles().count(), 108);
  EXPECT_EQ(read.competences.at(0).elements.at(0).at(0).retries, 3);
  EXPECT_EQ(read.competences[0].elements.at(1).at(0).retries, std::nullopt);
  EXPECT_EQ(to_text(read.patterns.at(0).steps), "yawn (dark) sleep");
  EXPECT_TRUE(plan(to_text(read)) == read) << to_text(read);
}

TEST(Lap, SaysWhereAFileIsWrong) {
  for (const auto& [text, error] : std::map<std::string, std::string>{
           {"", "p:1:1: there is no plan"},
           {"(\n(AP a (b)", "p:2:1: this '(' is never closed"},
           {"((AP a (b))))", "p:1:13: this ')' closes nothing"},
           {"((AP a (weeks 2) (b)))", "p:1:8: expected a time"},
           {"((AP a (b)) (C a (elements)))", "p:1:16: the name 'a' is taken"},
           {"((DC a (drives ((d (trigger ((x > 1))) b)))))",
            "p:1:33: expected a value, and then the predicate"},
           {"((DC a (drives)) (DC b (drives)))", "only one drive collection"},
           {"((AP a vars($n) (b)))", "p:1:13: expected a variable with its default"},
           {"((AP a vars($n=1, $n=2) (b)))", "p:1:19: $n is given twice"},
           {"((AP a (b($n=1, 2))))", "p:1:17: an argument without a name must come before"},
           {"((AP a (b($n=gold))))", "p:1:14: expected a value"},
           {"((AP a (b(1 2))))", "p:1:13: expected ',' or ')'"},
           {"((AD a ((b))))", "p:1:9: expected a goal and an action"},
           {std::string(99, '('), "nest too deeply"}})
    EXPECT_THAT(input_error([&text = text] { plan(text); }), HasSubstr(error));
}

TEST(Lap, ReadsPlansThatAbodeSaved) {
  const auto folder = support::bundled("../shared/posh");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared is not there";
  for (const auto& [name, drives] : {std::pair{"-v2", 8U}, {"", 11U}, {"_full", 11U}}) {
    const auto read =
        plan(support::read_text(folder / fmt::format("PSCB-3HatchHydra{}.lap", name)));
    EXPECT_EQ(flattened(read.collection->drives).size(), drives);
    EXPECT_TRUE(plan(to_text(read)) == read);
  }
}

}  // namespace
}  // namespace jalad::tests

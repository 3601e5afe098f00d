// The text of places, groups, choices and formulas.

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "behaviors/warnings.h"
#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

behaviors::Condition condition_of(const std::string& text) {
  return parse("goal g means " + text).goals.at(0).success;
}

int value_of(const std::string& formula, const World& world = World()) {
  return vocabulary().read(condition_of(formula + " == 0").alternatives[0][0].left, world.view());
}

TEST(Formulas, EveryNewFormIsPrintedAsItIsRead) {
  const std::string text = R"(goal outing(size) means done

behavior all for outing($size) {
  build tower up to 1 at enemy_mine behind 5 left 2 as first
  build farm across choke
  build tower at beside(barracks) ahead 3
  hold with 12 ranged reinforce 2 at wall behind 3 until cycle >= 9000
  maintain have(min(3 * enemies(flyer), 20), ranged)
  train melee up to ($size + 2) * 3 - (4 - cycle / 900) until count(flyer) >= 1
  if count(army at way(50) within 6) < 2 {
    wait until odds > 150
  } else {
    train siege up to 2
  }
  repeat 3 times {
    group raiders with 3 melee, enemies(worker) / 4 ranged cue count(army) >= 3 {
      attack worker at enemy_mine until losses >= 1 or kills >= 3
      if health < 50 {
        withdraw to expansion(2) right 4
      }
    }
  }
  parallel {
    group left with 6 melee {
      move via way(50) left 10, enemy_choke to left_flank
      wait for right
    }
    group right with 6 melee {
      wait for left
    }
  }
  attack all with 6 worker reinforce 2 keep 6 prefer hall via right_flank
}
)";
  auto words = vocabulary();
  const auto library = behaviors::parse_library(text, "text", words);
  EXPECT_EQ(to_text(library), text);
  for_each_step(library.behaviors[0].body, [&](const behaviors::Step& step) {
    const auto line = headline(step);
    if (line != "else" && line.find('$') == std::string::npos) {
      EXPECT_EQ(headline(behaviors::parse_headline(line, words)), line);
    }
  });
}

TEST(Formulas, FollowTheRulesOfArithmeticAndNeverOverflow) {
  EXPECT_EQ(value_of("2 + 3 * 4"), 14);
  EXPECT_EQ(value_of("(2 + 3) * 4"), 20);
  EXPECT_EQ(value_of("10 - 4 - 3"), 3);
  EXPECT_EQ(value_of("7 / 2 + 1 / 0"), 3);
  EXPECT_EQ(value_of("max(min(5, 9), 2)"), 5);
  EXPECT_EQ(value_of("stock(gold) * 1000000000 * 1000000000"), game::largest_number);
}

TEST(Formulas, NotAndParenthesesKeepTheirTruthWhenMultipliedOut) {
  const World world;
  check_property(150, [&] {
    const auto make = [&](int depth, const auto& again) -> std::pair<std::string, bool> {
      const int kind = depth == 0 ? 0 : pick(0, 3);
      if (kind == 0) {
        const int relation = pick(0, 5);
        const int left = pick(0, 2);
        return {fmt::format("({} + 1) * 1 {} 2", left, names(behaviors::Relation{})[relation]),
                compare(left + 1, behaviors::Relation{relation}, 2)};
      }
      const auto [a, first] = again(depth - 1, again);
      if (kind == 1) return {"not " + a, !first};
      const auto [b, second] = again(depth - 1, again);
      return {fmt::format("({} {} {})", a, kind == 2 ? "and" : "or", b),
              kind == 2 ? first && second : first || second};
    };
    const auto [text, truth] = make(3, make);
    const auto condition = condition_of(text);
    RC_ASSERT(vocabulary().holds(condition, world.view()) == truth);
    RC_ASSERT(condition_of(to_text(condition)) == condition);
  });
}

TEST(Formulas, SensorsSeeAnApproachingArmyTheOddsAndAPlace) {
  World world(64);
  world.add("hall", 0, {2, 2});
  world.add("hall", 1, {56, 56});
  for (const int x : {10, 11, 12, 50}) world.add("melee", 0, {x, x});
  world.add("melee", 1, {14, 20});
  auto& far = world.add("melee", 1, {52, 54});
  EXPECT_EQ(value_of("approaching(army)", world), 1);
  far.activity = game::Activity::busy;
  far.target = {8, 8};
  EXPECT_EQ(value_of("approaching(army)", world), 2);
  EXPECT_NEAR(value_of("odds", world), 400, 1);  // Twice as many, squared.
  EXPECT_EQ(value_of("count(army at base within 12)", world), 3);
  EXPECT_EQ(value_of("count(army at enemy_base within 12)", world), 1);
  EXPECT_EQ(value_of("enemies(army at way(50) within 3)", world), 0);
}

TEST(Formulas, MistakesAreNamed) {
  std::string huge = "if (cycle > 0 or cycle > 1)";
  for (int i = 0; i < 9; ++i) huge += " and (cycle > 0 or cycle > 1)";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"build farm at chocke", "did you mean 'choke'"},
      {"move to way", "as in way(50)"},
      {"move to way(101)", "from 0 to 100"},
      {"move to choke ahead 1 behind 2", "says this twice"},
      {"build farm at choke at site(hall 3)", "not both"},
      {"train melee via choke", "does not go with 'train'"},
      {"wait", "say 'wait for GROUP' or"},
      {"group a with 1 melee { wait for b }", "must name a group"},
      {"group a with 1 melee { parallel { hold } }", "one thing at a time"},
      {"group a with 1 melee { train melee }", "a group cannot train"},
      {"group a with 1 melee { attack all with 2 melee }", "says who its members are"},
      {"train melee cue losses > 1", "only known inside a group"},
      {"train melee up to stock(gold at base)", "cannot be asked about a place"},
      {"train melee up to 2 * cycel", "did you mean 'cycle'"},
      {"achieve have(2, 1 + 1)", "no formula"},
      {"else { hold }", "expected a step or '}'"},
      {huge + " {}", "more than 256 comparisons"},
      {"if " + std::string(100'000, '(') + "cycle > 1 {}", "nests too deeply"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT(input_error([&] { parse("behavior x for win { " + one.first + " }"); }),
                testing::HasSubstr(one.second));
  }
}

TEST(Formulas, ACueOnTheEnemyIsWarnedOfAndAnIfIsNot) {
  const auto warned = [](const std::string& steps) {
    return warnings(parse("behavior x for win {" + steps + "}").behaviors[0], vocabulary());
  };
  EXPECT_THAT(warned("train ranged cue enemies(flyer) >= 1"),
              testing::ElementsAre(testing::HasSubstr("write 'if enemies(flyer) >= 1 { ... }'")));
  EXPECT_EQ(warned("train ranged cue 2 * approaching(army) > count(army)").size(), 1);
  EXPECT_TRUE(warned("if enemies(flyer) >= 1 { train ranged cue count(worker) >= 5 }").empty());
}

TEST(Formulas, AGoalOfRelease1KeepsANameThatAManoeuvreHasNow) {
  auto words = vocabulary();
  behaviors::parse_library(
      "goal raid means enemies(worker) == 0  behavior b for raid { attack worker }", "text", words);
  EXPECT_FALSE(words.goal("raid").is_deed());
  words.remove_goal("other");
  EXPECT_FALSE(words.goal("raid").is_deed());
  EXPECT_THAT(
      input_error([&] { behaviors::parse_library("goal raid means cycle > 5", "text", words); }),
      testing::HasSubstr("already defined"));
}

}  // namespace
}  // namespace jalad::tests

// What is learned from groups that are clicked about the map, and from answers to the enemy.

#include "behaviors/print.h"
#include "learning/learn.h"
#include "learning/likeness.h"
#include "learning/outings.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Gives orders at set cycles, on a field where the enemy's hall is in the south-east.
struct Clicks : testing::Test, game::Player {
  using Ids = std::vector<game::UnitId>;

  Clicks() {
    auto& world = engine.world;
    world.add("hall", 0, {6, 5});
    world.add("unit-gold-mine", game::neutral_slot, {0, 0});
    world.add("hall", 1, {46, 46}).hit_points = 400;
    world.add("unit-gold-mine", game::neutral_slot, {55, 55});
    for (int i = 0; i < 8; ++i) world.add("farm", 0, {12 + 3 * i, 0});
    barracks = world.add("barracks", 0, {12, 4}).id;
    world.add("mill", 0, {2, 14});
    world.state.players[0].stock = {30'000, 30'000};
  }
  Ids add(int number, const char* role, int owner, game::Tile first) {
    Ids ids;
    for (int i = 0; i < number; ++i)
      ids.push_back(engine.world.add(role, owner, first + game::Tile{i % 4, i / 4}).id);
    return ids;
  }
  void click(int cycle, game::OrderKind kind, const Ids& units, std::optional<game::Tile> tile = {},
             const char* product = nullptr) {
    script.emplace(
        cycle,
        game::Command{{.kind = kind,
                       .actors = units,
                       .tile = tile,
                       .product = product != nullptr ? std::optional(type(product)) : std::nullopt},
                      "script",
                      0,
                      labels});
  }
  void strike(int cycle, const Ids& units, game::UnitId target) {
    script.emplace(
        cycle, game::Command{{.kind = game::OrderKind::attack, .actors = units, .target = target},
                             "script",
                             0,
                             labels});
  }
  std::vector<game::Command> act(const game::View& view) override {
    std::vector<game::Command> commands;
    while (!script.empty() && script.begin()->first <= view.now().count())
      commands.push_back(script.extract(script.begin()).mapped());
    return commands;
  }
  std::string learned(int cycles, const std::function<void(traces::Trace&)>& edit = {}) {
    trace = play_on(engine, {this, nullptr}, cycles);
    if (edit) edit(trace);
    lesson =
        learning::learn(trace, "d", vocabulary(), *casebase::standard_features().get("standard"));
    std::string text;
    for (const auto& behavior : lesson.library.behaviors) text += wording(behavior);
    EXPECT_EQ(input_error([&] { parse(text); }), "no error");
    return text;
  }
  /// A flyer of the enemy's is there from this cycle on.
  std::function<void(traces::Trace&)> flyer_from(int cycle) {
    return [cycle, flyer = add(1, "flyer", 1, {60, 4})[0]](traces::Trace& game) {
      for (auto& frame : game.frames) {
        if (frame.state.cycle.count() < cycle)
          std::erase_if(frame.state.units, [&](const auto& unit) { return unit.id == flyer; });
      }
    };
  }
  /// Five footmen, and from cycle 1,800 five archers.
  void train_footmen_then_archers(const std::vector<std::string>& for_archers = {}) {
    for (int i = 0; i < 5; ++i) click(1 + 150 * i, game::OrderKind::train, {barracks}, {}, "melee");
    labels = for_archers;
    for (int i = 0; i < 5; ++i)
      click(1800 + 150 * i, game::OrderKind::train, {barracks}, {}, "ranged");
  }

  static constexpr auto move = game::OrderKind::move;
  static constexpr auto attack = game::OrderKind::attack;
  Stage engine{World(64)};
  game::UnitId barracks{};
  std::vector<std::string> labels;
  std::multimap<int, game::Command> script;
  traces::Trace trace;
  learning::Lesson lesson;
};

TEST_F(Clicks, TwoGroupsThatComeFromTwoSidesAreAPincerWithOrWithoutLabels) {
  labels = {"destroy(all)"};
  const auto north = add(4, "melee", 0, {12, 10});
  const auto west = add(3, "melee", 0, {8, 12});
  click(30, move, north, {{54, 28}});
  click(60, move, west, {{28, 54}});
  click(1000, attack, north, {{48, 47}});
  click(1030, attack, west, {{47, 48}});
  const auto labeled = learned(2400);
  const auto* const right = "group right with max(3, idle(melee) * 3 / 7) melee";
  EXPECT_THAT(labeled, testing::ContainsRegex("group left with max.4, idle.melee. . 4 / 7. melee "
                                              "\\{\\s+move to left_flank\\s+wait for right"));
  EXPECT_THAT(labeled, HasSubstr(right));
  EXPECT_EQ(lesson.notes.mended, 0);
  traces::for_each_order(
      trace, [](auto& /*frame*/, traces::OrderGiven& given) { given.command.goals.clear(); });
  const auto plain =
      learning::learn(trace, "d", vocabulary(), *casebase::standard_features().get("standard"));
  EXPECT_THAT(to_text(plain.library), testing::AllOf(HasSubstr("achieve flank"), HasSubstr(right)));
}

TEST_F(Clicks, AWayRoundIsKeptAndAStrayClickOrAStopOnTheWayIsNot) {
  const auto army = add(6, "melee", 0, {12, 10});
  click(30, move, army, {{4, 60}});
  click(60, move, army, {{20, 18}});
  click(240, move, army, {{54, 28}});
  click(1000, attack, army, {{48, 47}});
  EXPECT_THAT(learned(2400), HasSubstr("attack all with 6 melee reinforce 6 via left_flank\n"));
  EXPECT_EQ(lesson.notes.kept(), 0.5);
}

TEST_F(Clicks, ClicksOnOnePlaceShareAStayUntilTheUnitLeavesIt) {
  const auto scout = add(1, "melee", 0, {12, 10});
  for (const int cycle : {30, 90, 600, 1500, 2100}) click(cycle, move, scout, {{32, 10}});
  click(900, move, scout, {{12, 10}});
  trace = play_on(engine, {this, nullptr}, 2400);
  const learning::Demonstration shown(trace, vocabulary());
  learning::Omissions omissions;
  const auto outings = find_outings(find_deeds(shown, omissions), shown);
  ASSERT_EQ(outings.size(), 1);
  const auto& stops = outings[0].stops;
  ASSERT_EQ(stops.size(), 6);
  EXPECT_GT(stops[0].stay.start, stops[1].ordered);
  EXPECT_EQ(stops[1].stay.start, stops[0].stay.start);
  EXPECT_EQ(stops[2].stay.start, stops[2].ordered);
  for (const int visit : {0, 1, 2}) {
    EXPECT_GT(stops[visit].stay.end, stops[3].ordered);
    EXPECT_LT(stops[visit].stay.end, stops[3].stay.start);
  }
  EXPECT_GT(stops[4].stay.start, stops[4].ordered);
  EXPECT_EQ(stops[4].stay.end, shown.end());
  EXPECT_EQ(stops[5].stay.end, shown.end());
}

TEST_F(Clicks, AWayRoundIsReinforcedAsEarlierAttacksWere) {
  engine.world.add("hall", 1, {36, 54});
  click(30, attack, add(2, "melee", 0, {4, 18}), {{37, 55}});
  click(450, attack, add(1, "melee", 0, {4, 20}), {{37, 55}});
  const auto army = add(8, "melee", 0, {12, 10});
  click(840, move, army, {{54, 28}});
  click(1600, attack, army, {{48, 47}});
  EXPECT_THAT(learned(2400), HasSubstr("attack all with 8 melee reinforce 1 via left_flank\n"));
}

TEST_F(Clicks, RaidsThatAreAlikeFoldAndTheMainAttackComesAfterThem) {
  const auto raiders = add(2, "cavalry", 0, {12, 10});
  const auto army = add(8, "melee", 0, {8, 13});
  const auto workers = add(3, "worker", 1, {53, 52});
  for (int round = 0; round < 2; ++round) {
    strike(30 + 1500 * round, raiders, workers[round]);
    click(800 + 1500 * round, move, raiders, {{12, 10}});
  }
  click(3000, attack, army, {{48, 47}});
  const auto text = learned(4200);
  EXPECT_THAT(text, testing::ContainsRegex(
                        "repeat 2 times \\{\\s+group raiders with 2 cavalry \\{\\s+attack worker "
                        "at enemy_mine until losses >= 1 or kills >= 1"));
  EXPECT_THAT(text, HasSubstr("achieve raid(worker)\n  achieve destroy(all)"));
  EXPECT_THAT(text, HasSubstr("attack all with 8 melee reinforce 8\n"));
}

TEST_F(Clicks, ThoseWhoStayAtTheirPostDuringTheAttackAreGuardsAndAScoutMakesItsRound) {
  const auto guards = add(2, "ranged", 0, {12, 10});
  const auto army = add(6, "melee", 0, {8, 13});
  const auto scout = add(1, "worker", 0, {14, 14});
  click(15, move, scout, {{41, 43}});
  click(700, move, scout, {{10, 10}});
  click(30, move, guards, {{1, 6}});
  click(300, game::OrderKind::stand_ground, guards);
  click(1500, attack, army, {{48, 47}});
  const auto text = learned(3000);
  EXPECT_THAT(text, testing::ContainsRegex("group guards with 2 ranged \\{\\s+hold at mine"));
  EXPECT_THAT(
      text, testing::ContainsRegex("group scouts with 1 worker \\{\\s+move to enemy_base behind"));
}

TEST_F(Clicks, ABuildingAwayFromTheBaseHasAnAnchorAndARowOfFarmsIsAWall) {
  const auto builders = add(2, "worker", 0, {14, 14});
  click(15, game::OrderKind::build, {builders[0]}, {{57, 49}}, "tower");
  for (int i = 0; i < 4; ++i)
    click(15 + 300 * i, game::OrderKind::build, {builders[1]}, {{14 + 2 * i, 20 - 2 * i}}, "farm");
  const auto text = learned(1500);
  EXPECT_THAT(text, HasSubstr("build tower up to 1 at enemy_mine behind 3 left 6"));
  EXPECT_THAT(text, testing::ContainsRegex("for wall \\{.*(\\s+build farm across choke){4}"));
}

TEST_F(Clicks, SoldiersThatFollowTheEnemysFlyersAreAnAnswer) {
  train_footmen_then_archers();
  const auto text = learned(3000, flyer_from(1500));
  EXPECT_THAT(text, testing::ContainsRegex("for answer_flyers \\{[^}]*train ranged up to 5"));
  EXPECT_THAT(text, Not(HasSubstr("maintain answer_flyers")));
  EXPECT_EQ(lesson.notes.answers.at(0).makes, std::vector<std::string>{"ranged"});
}

TEST_F(Clicks, LongAfterTheFlyersTheyAreAChangeOfMixAndNotARatio) {
  train_footmen_then_archers();
  EXPECT_THAT(learned(3000, flyer_from(300)),
              HasSubstr("train melee up to 5 until count(ranged) >= 1\n  train ranged up to 10"));
  EXPECT_TRUE(lesson.notes.answers.empty());
}

TEST_F(Clicks, ALabelSaysThatSomethingIsNoAnswer) {
  train_footmen_then_archers({"army(10)"});
  EXPECT_THAT(learned(3000, flyer_from(1500)), Not(HasSubstr("answer")));
}

TEST_F(Clicks, ALabelSaysThatSomethingIsAnAnswer) {
  train_footmen_then_archers({"answer_flyers"});
  EXPECT_THAT(learned(3000, flyer_from(300)), HasSubstr("for answer_flyers"));
}

TEST_F(Clicks, LikenessIsWholeForTheSameGameAndSaysWhichPartDiffers) {
  const auto army = add(6, "melee", 0, {12, 10});
  const auto builder = add(1, "worker", 0, {14, 14});
  const auto start = engine.world;
  const auto profile = [&](game::Tile site) {
    click(15, game::OrderKind::build, builder, site, "barracks");
    click(900, attack, army, {{48, 47}});
    Stage stage(start);
    const auto game = play_on(stage, {this, nullptr}, 1800);
    return learning::Profile(learning::Demonstration(game, vocabulary()));
  };
  const auto at_home = profile({16, 10});
  EXPECT_EQ(learning::Likeness(at_home, at_home).whole(), 1);
  const learning::Likeness forward(at_home, profile({22, 36}));
  EXPECT_EQ(forward.made, 1);
  EXPECT_LT(forward.where, 0.7);
}

}  // namespace
}  // namespace jalad::tests

#include "adaptation/adapter.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using behaviors::Action;
using behaviors::Call;

struct Adaptation : testing::Test {
  Adaptation() { world.add_bases(3); }

  /// The adapted body on one line.
  std::string fit(const std::string& behavior, const Call& goal = {"win"}) {
    auto adapted = parse("behavior x for " + behavior).behaviors.at(0);
    changes = adapter->fit(adapted, goal, vocabulary(), world.view(), config);
    std::istringstream words(to_text(adapted).substr(to_text(adapted).find('\n')));
    std::string line;
    for (std::string word; words >> word;) line += word + " ";
    return line.substr(0, line.size() - std::min<std::size_t>(3, line.size()));
  }
  [[nodiscard]] game::Surroundings place(const char* role,
                                         const std::optional<game::Surroundings>& site) const {
    const auto view = world.view();
    const game::Survey survey(view);
    support::Random random;
    return survey.describe(
        {adapter->choose_place({.site = site}, type(role), survey, view, random).value(),
         rules()[type(role)].size});
  }

  World world;
  adaptation::AdaptationConfig config;
  std::shared_ptr<const adaptation::Adapter> adapter =
      adaptation::standard_adapters().get("similarity");
  adaptation::Changes changes;
};

TEST_F(Adaptation, CountsFollowTheGoal) {
  config.structural = false;
  EXPECT_EQ(fit("army(8) { build farm up to 4 train melee up to 5 achieve have(3, ranged) }",
                {"army", {12}}),
            "build farm up to 4 train melee up to 8 achieve have(5, ranged)");
  EXPECT_EQ(changes.size(), 2);
}

TEST_F(Adaptation, DropsWhatHoldsButNeverIncomeNorMaintainedGoals) {
  EXPECT_EQ(fit("win { build farm up to 2 achieve have(1, hall) maintain have(2, worker) harvest "
                "gold up to 0 build farm up to 3 }"),
            "maintain have(2, worker) harvest gold up to 0 build farm up to 3");
}

TEST_F(Adaptation, DropsWhatServedOnlyDroppedSteps) {
  world.add("guard-tower", 0, {14, 8});
  EXPECT_EQ(fit("win { build mill build smithy up to 1 upgrade guard-tower up to 1 }"),
            "build mill build smithy up to 1");
  world.state.players[0].researched = {type("melee-armor-1")};
  EXPECT_EQ(fit("win { build smithy up to 1 achieve research(melee-armor-1) }"), "");
  EXPECT_EQ(
      fit("win { build smithy up to 1 achieve research(melee-armor-1) research melee-damage-1 }"),
      "build smithy up to 1 research melee-damage-1");
}

TEST_F(Adaptation, SuppliesOnlyWhatNothingElseDoes) {
  EXPECT_EQ(fit("win { build barracks up to 1 train ranged }"),
            "build barracks up to 1 sequence { achieve have(1, mill) train ranged }");
  EXPECT_EQ(fit("win { require count(smithy) >= 1 require cycle > 99 hold }"),
            "require cycle > 99 achieve have(1, smithy) hold");
}

TEST_F(Adaptation, APlaceMatchesItsRecordedSurroundings) {
  const auto forward = place("tower", {{.hall = 7, .front = 7}});
  EXPECT_NEAR(forward.hall.value(), 7, 1);
  EXPECT_NEAR(forward.front.value(), 7, 1);
  EXPECT_LE(place("mill", {{.forest = 1}}).forest, 1);
}

TEST_F(Adaptation, ASecondHallGoesToAMineOfItsOwn) {
  world.add("unit-gold-mine", game::neutral_slot, {26, 4});
  const auto hall = place("hall", std::nullopt);
  EXPECT_LE(hall.mine, 4);
  EXPECT_GT(hall.hall, 8);
}

TEST_F(Adaptation, AnActorIsTheMostSuitableOne) {
  const auto gatherer = [&](game::Tile target) {
    auto& worker = world.add("worker", 0, {20, 20});
    worker.activity = game::Activity::busy;
    worker.target = target;
    return &worker;
  };
  const auto* miner = gatherer({0, 0});
  const auto* cutter = gatherer({1, 15});
  const auto* idle = &world.add("worker", 0, {20, 22});
  EXPECT_THAT(adapter->choose_actors({.taken_from = game::Resource::wood}, {miner, cutter, idle}, 2,
                                     {20, 20}, world.view()),
              testing::ElementsAre(idle, cutter));
}

TEST_F(Adaptation, TheOtherKindsMakeUpAnArmyWhoseCavalryCannotBeMade) {
  world.add("barracks", 0, {12, 12});
  world.add("mill", 0, {16, 12});
  world.state.players[0].forbidden = {type("cavalry")};
  EXPECT_EQ(fit("army(18) { train melee up to 4 train ranged up to 2 train cavalry up to 12 }",
                {"army", {18}}),
            "train melee up to 12 train ranged up to 6");
}

TEST_F(Adaptation, KeepsASubgoalThatCanBeMetWithoutWhatCannotBeMade) {
  world.state.players[0].forbidden = {type("farm"), type("cavalry")};
  for (const char* meaning :
       {"count(farm) >= 1 and count(melee) >= 5", "count(cavalry) >= 1 or count(melee) >= 5"}) {
    auto words = vocabulary();
    auto adapted =
        behaviors::parse_library(
            std::string("behavior x for win { achieve mine } goal mine means ") + meaning, "text",
            words)
            .behaviors.at(0);
    EXPECT_THAT(adapter->fit(adapted, {"win"}, words, world.view(), config), testing::IsEmpty())
        << meaning;
  }
}

}  // namespace
}  // namespace jalad::tests

#include "casebase/evidence.h"

#include "game/prospects.h"
#include "learning/experience.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

/// Of a plan with these episodes, in a situation with 2,000 gold on a map of 64.
double plan_score(const std::string& episodes, const std::string& engine = "builtin") {
  planexec::PlannerConfig config;
  config.retrieval.engine = engine;
  casebase::Snapshot cases{vocabulary()};
  cases.add(parse("behavior plan for win { attack all\n" + episodes + "}"));
  return planexec::Knowledge(std::move(cases), config)
      .predictor->scores({{"win"}, {{"gold", 2000}, {"map_size", 64}}})
      .at(0)
      .performance;
}

std::string episode(const std::string& clauses, int map_size = 64) {
  return fmt::format("episode win outcome {} in (gold 2000, map_size {})\n", clauses, map_size);
}

TEST(Evidence, RepeatsOfOneSituationCountOnceWithTheirMean) {
  const auto won = episode(R"(1 on "builtin")");
  EXPECT_DOUBLE_EQ(plan_score(won + won + won), plan_score(won));
  EXPECT_DOUBLE_EQ(plan_score(won + episode(R"(0 on "builtin")")), 0.5);
  EXPECT_GT(plan_score(won + episode(R"(1 on "builtin")", 65)), plan_score(won));
}

TEST(Evidence, BeatingNobodySaysNothingButLosingToNobodyDoes) {
  EXPECT_DOUBLE_EQ(plan_score(episode("1 opposition 0")), 0.5);
  EXPECT_LT(plan_score(episode("1 opposition 0.3")), plan_score(episode("1 opposition 1")));
  EXPECT_DOUBLE_EQ(plan_score(episode("0 opposition 0")), plan_score(episode("0 opposition 1")));
}

TEST(Evidence, ManyDemonstrationsShowNoMoreThanOneAndTrialsOutweighThem) {
  std::string shown;
  for (int i = 0; i < 9; ++i) shown += episode(fmt::format(R"(1 from "d{}")", i), 64 + i);
  EXPECT_DOUBLE_EQ(plan_score(shown), plan_score(episode(R"(1 from "d")")));
  EXPECT_LT(plan_score(episode(R"(1 from "d")") + episode(R"(0 on "builtin" against "x")")), 0.4);
}

TEST(Evidence, AnEpisodeSpeaksFaintlyForOtherMapsAndLessForAnotherEngine) {
  const auto lead = [](const std::string& episodes, const char* engine = "builtin") {
    return plan_score(episodes, engine) - 0.5;
  };
  const double own = lead(episode(R"(1 on "builtin")"));
  EXPECT_THAT(lead(episode(R"(1 on "builtin")", 128)),
              testing::AllOf(testing::Gt(0), testing::Lt(own / 4)));
  EXPECT_LT(lead(episode(R"(1 on "builtin")"), "stratagus"), own);
  EXPECT_DOUBLE_EQ(lead(episode(R"(1 on "Stratagus 3.3.2")"), "stratagus"), own);
}

TEST(Evidence, TheOppositionIsWhatTheEnemyGainedBesideWhatWeDid) {
  const auto strength = [](int enemies) {
    World world;
    world.add_bases(1);
    game::Opposition opposition;
    opposition.note(world.view());
    for (int i = 0; i < 8; ++i) world.add("melee", 0, {i, 20});
    for (int i = 0; i < enemies; ++i) world.add("melee", 1, {i, 22});
    opposition.note(world.view());
    return opposition.strength();
  };
  EXPECT_EQ(strength(0), 0);
  EXPECT_EQ(strength(2), 0.25);
  EXPECT_EQ(strength(12), 1);
}

TEST(Evidence, APlanIsNotCreditedWithAGameThatAnotherFinished) {
  Rehearsal game;
  for (int i = 0; i < 3; ++i) game.engine.world.add("melee", 0, {20 + i, 22});
  game.run(
      R"(behavior idler for win { alive cycle < 100  attack all cue cycle < 0  episode win outcome 1 in (gold 2000) }
              behavior striker for win { attack all })");
  ASSERT_EQ(game.report.result, game::Result::win);
  learning::Experience experience(3, &rules());
  experience.begin(game.trace.header);
  for (const auto& [state, events] : game.trace.frames) experience.record(state, events);
  experience.end(*game.trace.ending);
  std::map<std::string, casebase::NewEpisode> by_plan;
  for (const auto& one : experience.episodes()) by_plan[one.behavior] = one;
  EXPECT_LT(by_plan.at("idler").outcome, 0.5);
  EXPECT_GT(by_plan.at("striker").outcome, 0.7);
  EXPECT_EQ(by_plan.at("striker").engine, "builtin");
  EXPECT_EQ(by_plan.at("striker").opposition, 0);
}

TEST(Evidence, ASubgoalsCaseMustFitThePlanAboveIt) {
  const auto chosen_under = [](const std::string& other_steps) {
    Rehearsal game;
    game.run("behavior plan for win { parallel { achieve have(1, barracks) maintain army(4) " +
                 other_steps + R"( } }
              behavior wings for army(4) { train flyer up to 4 episode army(4) outcome 1 in (gold 2000) }
              behavior boots for army(4) { train melee up to 4 })",
             30);
    for (const auto& retrieval : game.events<traces::Retrieval>()) {
      if (retrieval.goal == "army(4)") return retrieval.chosen.value_or("");
    }
    return std::string();
  };
  EXPECT_EQ(chosen_under(""), "boots");
  EXPECT_EQ(chosen_under("achieve have(1, aviary)"), "wings");
}

}  // namespace
}  // namespace jalad::tests

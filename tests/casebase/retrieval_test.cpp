#include "casebase/retrieval.h"

#include "casebase/assessment.h"
#include "casebase/episode.h"
#include "support/random.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace casebase;
using behaviors::Behavior;

std::vector<Score> scores(const std::vector<Behavior>& behaviors, const Query& query,
                          const RetrievalConfig& config = {}) {
  Snapshot cases{vocabulary()};
  cases.add({{}, behaviors});
  const auto features = standard_features().get(config.features);
  return standard_retrievers().get(config.method)->prepare(cases, *features, config)->scores(query);
}

/// Of episodes that are compared by gold alone: 0 is a match, 625 is 80% alike, and 2,500 half.
double score(std::size_t episodes, int size, int gold, const RetrievalConfig& config,
             const std::string& parent = "") {
  const Behavior behavior{.goal = {"army", {size}},
                          .demonstration = "d",
                          .episodes = {episodes, {{"army", {size}}, 1, {{"gold", gold}}}}};
  return scores({behavior}, {{"army", {8}}, {{"gold", 0}}, parent}, config).at(0).performance;
}

TEST(Retrieval, FollowsDarmoksRule) {
  const RetrievalConfig darmok{
      .features = "darmok", .episodes = 5, .sharpness = 1, .evidence = false};
  const double relevance = 0.75 * 0.5 + 0.25 * 0.8;
  EXPECT_NEAR(score(1, 4, 625, darmok), (1 + relevance) / (2 + relevance), 1e-8);
  EXPECT_NEAR(score(9, 4, 625, darmok), (1 + 5 * relevance) / (2 + 5 * relevance), 1e-8);
  EXPECT_DOUBLE_EQ(score(0, 4, 625, darmok), 0.5);
  EXPECT_LT(score(1, 8, 0, darmok), score(5, 8, 2500, darmok));
}

TEST(Retrieval, ByDefaultOneExactMatchBeatsFiveDistantOnesAndKinIsPreferred) {
  EXPECT_GT(score(1, 8, 0, {}), score(5, 8, 2500, {}));
  EXPECT_GT(score(1, 8, 2500, {}, "d"), score(1, 8, 0, {}));
}

TEST(Retrieval, TheIndexGivesTheScoresOfAFullScan) {
  support::Random random;
  const auto scales = standard_features().get("standard")->scales();
  // Few values, so that there are ties; and some features are left out.
  const auto any_situation = [&] {
    Situation situation;
    const bool whole = !random.one_in(4);
    for (const auto& scale : scales) {
      if (whole || random.one_in(2)) situation.push_back({scale.name, random.below(3) * 9});
    }
    return situation;
  };
  std::vector<Behavior> all;
  for (const int episodes : {0, 3, 40, 200}) {
    for (const char* resource : {"gold", "wood"}) {
      all.push_back({.goal = {"gather", {resource, 2}}});
      for (int i = 0; i < episodes; ++i) {
        auto situation = any_situation();
        const double outcome =
            situation.empty() || situation.back().value > 0 ? random.below(4) / 10.0 : 1;
        all.back().episodes.push_back(
            {{"gather", {resource, 1 + random.below(3)}}, outcome, situation});
      }
    }
  }
  for (int trial = 0; trial < 30; ++trial) {
    const Query query{{"gather", {"wood", 1 + random.below(3)}}, any_situation()};
    RetrievalConfig config{.episodes = trial, .assessment = trial % 3 != 0};
    const auto indexed = scores(all, query, config);
    config.method = "scan";
    ASSERT_EQ(indexed.size(), 4);
    EXPECT_TRUE(indexed == scores(all, query, config)) << trial;
  }
}

TEST(Assessment, FindsTheFeatureThatMattersInEachPhaseAndRetrievesWithIt) {
  support::Random random;
  const auto features = standard_features().get("standard");
  const auto situation = [&](int workers, int towers, int flyers) {
    Situation made{
        {"workers", workers}, {"soldiers", 0}, {"enemy_towers", towers}, {"enemy_flyers", flyers}};
    for (const auto& scale : features->scales()) {
      if (std::none_of(made.begin(), made.end(),
                       [&](const auto& one) { return one.name == scale.name; }))
        made.push_back({scale.name, random.below(static_cast<int>(4 * scale.half) + 2)});
    }
    return made;
  };
  // Early it fails against towers, and late against flyers.
  Snapshot cases{vocabulary()};
  cases.add({{}, {{.goal = {"win"}}}});
  auto& behavior = cases.cases[0].behavior;
  for (int i = 0; i < 120; ++i) {
    const int towers = random.below(2);
    const int flyers = random.below(2);
    const bool early = i % 2 == 0;
    behavior.episodes.push_back(
        {{"win"}, 1.0 - (early ? towers : flyers), situation(early ? 2 : 30, towers, flyers)});
  }
  const Assessment assessment(cases, *features, true);
  const auto weightiest = [&](int phase) {
    const auto& weights = assessment.weights("win", phase);
    return assessment.scales()
        .at(std::max_element(weights.begin(), weights.end()) - weights.begin())
        .name;
  };
  EXPECT_EQ(weightiest(0), "enemy_towers");
  EXPECT_EQ(weightiest(3), "enemy_flyers");

  const Query query{{"win"}, situation(30, 1, 0)};
  EXPECT_GT(scores({behavior}, query).at(0).performance, 0.75);
  EXPECT_LT(scores({behavior}, query, {.assessment = false}).at(0).performance, 0.6);
}

TEST(Retrieval, AnOutcomeBlendsSuccessDurationAndResult) {
  const game::Cycle quick(100);
  const game::Cycle slow(50'000);
  EXPECT_GT(outcome(false, quick, game::Result::win), outcome(false, slow, game::Result::win));
  EXPECT_GT(outcome(false, slow, game::Result::win), outcome(false, slow, game::Result::loss));
  EXPECT_GT(outcome(false, slow, game::Result::loss), outcome(true, quick, game::Result::win));
}

TEST(Features, OnlyTheStandardSetSeesThatTheWayIsBarred) {
  World open;
  open.add_bases(9);
  World barred = open;
  for (int y = 0; y < 32; ++y) barred.paint({{20, y}}, game::Ground::rock);
  const auto relevance = [&](const char* name) {
    const auto features = standard_features().get(name);
    const auto situation = features->describe(open.view());
    EXPECT_EQ(features->phase(situation), features->present_phase(open.view()));
    return scores({{.goal = {"win"}, .episodes = {{{"win"}, 1, situation}}}},
                  {{"win"}, features->describe(barred.view())},
                  {.features = name, .goal_weight = 0})
        .at(0)
        .relevance;
  };
  EXPECT_DOUBLE_EQ(relevance("darmok"), 1);
  EXPECT_LT(relevance("standard"), 0.9);
}

}  // namespace
}  // namespace jalad::tests

#include <gmock/gmock.h>

#include "arena/teaching/lessons.h"
#include "arena/training/descent.h"
#include "arena/training/effects.h"
#include "arena/training/portfolio.h"
#include "arena/training/variation.h"
#include "behaviors/manuscript.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "support/installation.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::ElementsAre;
using training::Strain;

const casebase::Snapshot& donors() {
  static const auto cases =
      arena::load_cases({}, rules(), *casebase::standard_features().get("standard"));
  return cases;
}

TEST(Strains, HaveThePlansOwnCasesUnderOneNameAndNoEpisodes) {
  const auto strain = Strain::of(donors(), "tower-defense/win", "mine");
  EXPECT_EQ(strain.origins.at("mine/army-36"), "tower-defense/army-36");
  EXPECT_EQ(strain.origins.at("mine/defend"), "balanced/defend");
  const auto cases = strain.alone(donors());
  for (const auto& [behavior, version] : cases.cases) {
    EXPECT_EQ(behavior.demonstration, "mine");
    EXPECT_TRUE(behavior.episodes.empty());
  }
  EXPECT_EQ(cases.cases.at(0).behavior.body, donors().find("tower-defense/win")->behavior.body);
}

TEST(Variations, AreOfEveryKindAndCanBeMadeInAnyOrder) {
  for (const auto* plan : {"tower-defense/win", "navy/win", "casters/win"}) {
    const auto strain = Strain::of(donors(), plan, "mine");
    const auto text = strain.text(donors().vocabulary);
    support::Random random{1};
    std::vector<training::Variation> all;
    std::set<std::string> kinds;
    int valid = 0;
    constexpr int draws = 120;
    while (all.size() < draws) {
      auto copy = strain;
      all.emplace_back(training::vary(strain, donors(), random)).make(copy);
      const auto after = copy.text(donors().vocabulary);
      if (after == text) continue;
      kinds.insert(all.back().kind);
      auto words = donors().vocabulary;
      try {
        valid += behaviors::parse_library(after, "it", words).behaviors.empty() ? 0 : 1;
      } catch (const support::InputError&) {
      }
    }
    EXPECT_THAT(kinds, ElementsAre("number", "order", "part", "place")) << plan;
    EXPECT_GT(valid, draws * 2 / 3) << plan;
    auto heaped = strain;
    for (const auto& variation : all) variation.make(heaped);
    EXPECT_NE(heaped.text(donors().vocabulary), text);
  }
}

TEST(Effects, TellAGainFromALossAndFromNothingThoughGroundsDifferMore) {
  const std::array truth{0.1, 0.0, -0.1};
  training::Effects effects(100);
  for (std::size_t i = 0; i < truth.size(); ++i) effects.add();
  support::Random random{7};
  for (int ground = 0; ground < 200; ++ground) {
    const double ease = random.below(100) / 100.0;
    std::vector<training::Effects::Sample> games(4);
    for (auto& [has, score] : games) {
      score = ease + random.below(40) / 100.0;
      for (const double effect : truth) {
        has.push_back(random.one_in(2));
        score += has.back() ? effect : 0;
      }
    }
    effects.observe(games);
  }
  for (std::size_t i = 0; i < truth.size(); ++i) EXPECT_NEAR(effects.mean(i), truth.at(i), 0.025);
  EXPECT_GT(effects.certainty(0), 5);
  EXPECT_LT(std::abs(effects.certainty(1)), 2.3);
  effects.remove(0);
  EXPECT_LT(effects.certainty(1), -5);
}

TEST(Effects, OfOneLuckyWinStayWithinTwoStandardErrors) {
  training::Effects effects(25);
  const auto lose = [&](int grounds) {
    for (int ground = 0; ground < grounds; ++ground)
      effects.observe({{{ground % 2 == 0}, 0.1}, {{ground % 2 == 1}, 0.11}});
  };
  effects.add();
  lose(40);
  effects.observe({{{true}, 0.9}, {{false}, 0.1}});
  EXPECT_LT(effects.certainty(0), 2);
}

TEST(Portfolio, HasAPlanForEachKindOfStartAndNoneThatIsSecondEverywhere) {
  const std::vector<training::Start> starts{{.rich = true}, {.rich = false}};
  std::vector<training::Standing> league{{"old", {{0.5}, {0.5}}},
                                         {"for the rich", {{0.9}, {0.1}}},
                                         {"second", {{0.8}, {0.4}}},
                                         {"as good as old", {{0.5}, {0.5}}}};
  training::rank(league, starts, {0, 1});
  std::vector<int> best_on(league.size());
  std::ranges::transform(league, best_on.begin(), &training::Standing::best_on);
  EXPECT_THAT(best_on, ElementsAre(1, 1, 0, 0));
}

TEST(Descent, SurvivesExportAndAnAuthorsOwnComments) {
  behaviors::Vocabulary words(rules());
  const auto plan = behaviors::parse_library("behavior c/win for win { attack all }", "it", words)
                        .behaviors.at(0);
  const std::vector<training::Ancestor> descent{{"b/win", "with seed 2"}, {"a/win", ""}};
  const auto read =
      behaviors::parse_manuscript("# Mine.\n" + training::with_descent(plan, descent), "it", words);
  const auto again = behaviors::parse_manuscript(to_text(read.library, read.comments), "it", words);
  EXPECT_EQ(training::descent_of("c/win", again.comments), descent);
  EXPECT_THAT(training::descent_of("b/win", again.comments), testing::IsEmpty());
}

TEST(TrainedCases, SayWhatTheyCameFromAndNameNoOpponentOrMap) {
  behaviors::Vocabulary words(rules());
  const auto text = support::read_text(support::bundled(arena::trained_cases_file));
  const auto read = behaviors::parse_manuscript(text, "it", words);
  ASSERT_FALSE(read.library.behaviors.empty());
  for (const auto& behavior : read.library.behaviors) {
    EXPECT_FALSE(training::descent_of(behavior.name, read.comments).empty()) << behavior.name;
    EXPECT_NE(donors().find(behavior.name), nullptr);
  }
  EXPECT_THAT(text, testing::Not(testing::ContainsRegex("wc2-|ai_|model:|lakeland")));
}

}  // namespace
}  // namespace jalad::tests

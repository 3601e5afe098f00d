#include <gmock/gmock.h>

#include "arena/experiments/ratings.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

TEST(Ratings, ThreeWinsInFourAre191PointsAndMoreGamesNarrowTheInterval) {
  const auto many = arena::elo_ratings({{0, 3000}, {1000, 0}});
  EXPECT_NEAR(many[0].value - many[1].value, 191, 1);
  EXPECT_EQ(many[0].value + many[1].value, 3000);
  // Half of 1.96 × 173.7 / √(4000 × 0.75 × 0.25).
  EXPECT_NEAR(many[0].high - many[0].value, 6.2, 1);
  const auto few = arena::elo_ratings({{0, 30}, {10, 0}});
  EXPECT_NEAR(few[0].high - few[0].value, 62, 2);
}

TEST(Ratings, AreFiniteForTheUnbeatenAndFollowFromOthersGames) {
  const auto ratings = arena::elo_ratings({{0, 500, 0}, {0, 0, 500}, {0, 0, 0}});
  EXPECT_GT(ratings[0].low, ratings[1].value);
  EXPECT_EQ(ratings[1].value, 1500);
  EXPECT_LT(ratings[0].high, 4000);
}

TEST(League, PlaysEachPairFromBothSlotsAndResumes) {
  const support::TemporaryFolder folder;
  const auto command =
      "league --map ridge-gap --player idle soldier-rush air --max-cycles 30000 --out " +
      quoted(folder / "run");
  const auto standings = jalad(command + " --json").json();
  EXPECT_EQ(standings["games"], 6);
  const auto& first = standings["players"].array().at(0);
  EXPECT_EQ(first["name"], "soldier-rush");
  EXPECT_EQ(first["wins"], 4);
  EXPECT_EQ(standings["pairs"].array().size(), 6);
  EXPECT_EQ(support::Json::read(folder / "run/league.json")["pairs"], standings["pairs"]);
  EXPECT_THAT(jalad(command).out, HasSubstr("   1    -  100  100  soldier-rush"));
}

TEST(League, RefusesWhatIsNoLeague) {
  for (const auto& [players, message] : {std::pair{"air", "from 2 to"},
                                         {"air air", "'air' twice"},
                                         {"air ballanced", "did you mean 'balanced'"}}) {
    const auto exit = jalad(std::string("league --map ridge-gap --player ") + players);
    EXPECT_EQ(exit.code, 2);
    EXPECT_THAT(exit.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace jalad::tests

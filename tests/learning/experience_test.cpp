#include "learning/experience.h"

#include <fmt/core.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

std::vector<casebase::NewEpisode> episodes_of(const traces::Trace& trace) {
  learning::Experience experience(3);
  for (const auto& [state, events] : trace.frames) experience.record(state, events);
  experience.end(*trace.ending);
  return experience.episodes();
}

TEST(Experience, FinishedBehaviorsGiveEpisodesButCancelledAndDerivedOnesNone) {
  Rehearsal game;
  game.run(R"(
    behavior plan for win { achieve have(5, worker) achieve have(3, farm) achieve economy(99) }
    behavior useless for have(5, worker) { hold episode have(5, worker) outcome 1 in () }
    behavior useful for have(5, worker) { train worker up to 5 }
    behavior endless for economy(99) { train worker up to 99 })",
           1500);
  const auto episodes = episodes_of(game.trace);
  std::map<std::string, double> outcomes;
  for (const auto& episode : episodes)
    outcomes[episode.behavior + " " + episode.goal] = episode.outcome;
  // The prospects did not change, and the plan did not win.
  EXPECT_THAT(outcomes, testing::ElementsAre(testing::Pair("plan win", 0.2),
                                             testing::Pair("useful have(5, worker)", 0.6),
                                             testing::Pair("useless have(5, worker)", 0.2)));
  EXPECT_EQ(episodes.at(0).situation.at(0), (behaviors::Feature{"workers", 4}));

  game.trace.ending->result.reset();
  EXPECT_THAT(episodes_of(game.trace), testing::IsEmpty());
}

TEST(Experience, ANewPhaseSwitchesToTheWayToWinThatItsEpisodesFavor) {
  const auto switched = [](int episodes) {
    std::string later;
    for (int i = 0; i < episodes; ++i) later += "episode win outcome 1 in (workers 8) ";
    Rehearsal game;
    game.engine.world.state.players[0].stock = {9000, 9000};
    game.config.planner.retrieval.episodes = 4;
    game.run(fmt::format(R"(
      behavior early for win {{ train worker up to 99 episode win outcome 1 in (workers 4) }}
      behavior late for win {{ train melee {0} {0} {0} {0} {1} }})",
                         "episode win outcome 0 in (workers 4)", later),
             1200);
    return game.history("early").ends_with("cancelled") && game.count("barracks") > 0;
  };
  EXPECT_TRUE(switched(4));
  EXPECT_FALSE(switched(1));
}

struct Learn : testing::Test {
  [[nodiscard]] std::string make_base(const std::string& name) const {
    auto base = " --casebase " + quoted(folder / name) + " ";
    jalad("learn " + quoted(support::bundled("data/demonstrations")) + base);
    return base;
  }

  support::TemporaryFolder folder;
  std::string games = " --json --map ridge-gap --opponent soldier-rush --max-cycles 5000 ";
};

TEST_F(Learn, PlayWritesToTheCaseBaseOnlyWhenAskedTo) {
  const auto base = make_base("c.db");
  const auto before = support::read_bytes(folder / "c.db");
  ASSERT_EQ(jalad("play" + games + base).code, 0);
  ASSERT_EQ(jalad("tournament" + games + base).code, 0);
  EXPECT_TRUE(support::read_bytes(folder / "c.db") == before);

  const auto count = [&] {
    long sum = 0;
    const auto list = jalad("cases list --json" + base).json();
    for (const auto& row : list["behaviors"].array()) sum += row["episodes"].integer();
    return sum;
  };
  const auto known = count();
  const auto added = jalad("play --learn" + games + base).json()["episodes"].integer();
  EXPECT_GT(added, 3);
  EXPECT_EQ(count(), known + added);
  EXPECT_THAT(jalad("play --learn" + games).err, HasSubstr("--casebase"));
  EXPECT_THAT(jalad("play --learn --player idle" + games + base).err,
              HasSubstr("the agent's own games"));
}

TEST_F(Learn, ATournamentLearnsTheSameWithAnyJobsAndNothingTwice) {
  const auto one = make_base("one.db");
  const auto three = make_base("three.db");
  const auto before = jalad("cases show" + one).out;
  jalad("tournament --learn --games 3 --jobs 1" + games + one);
  const auto learned = jalad("cases show" + one).out;
  EXPECT_GT(learned.size(), before.size());
  for (int run = 0; run < 2; ++run) {
    ASSERT_EQ(jalad("tournament --learn --games 3 --jobs 3 --out " + quoted(folder / "run") +
                    games + three)
                  .code,
              0);
    EXPECT_TRUE(jalad("cases show" + three).out == learned);
  }
}

}  // namespace
}  // namespace jalad::tests

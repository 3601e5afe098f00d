#include <SQLiteCpp/SQLiteCpp.h>

#include "casebase/coverage.h"
#include "casebase/retrieval.h"
#include "casebase/store.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace casebase;
using testing::HasSubstr;

struct CaseBase : testing::Test {
  [[nodiscard]] Snapshot reopened() const {
    return Store(folder / "c.db", Store::Access::read).snapshot(vocabulary());
  }

  support::TemporaryFolder folder;
  Store store{folder / "c.db", Store::Access::create};
  behaviors::Library library = parse(R"(goal rich means stock(gold) >= 9000
      behavior a for win { achieve rich episode win outcome 0.25 in (gold 7) })");
};

TEST_F(CaseBase, KeepsGoalsBehaviorsAndEpisodes) {
  EXPECT_EQ(store.put(library), 1);
  EXPECT_TRUE(reopened().goals == library.goals);
  EXPECT_TRUE(reopened().cases.at(0).behavior == library.behaviors[0]);
  EXPECT_THAT(goals_without_behavior(reopened()), testing::ElementsAre(behaviors::Call{"rich"}));
}

TEST_F(CaseBase, AnEditMakesANewVersionAndKeepsTheEpisodes) {
  store.put(library);
  EXPECT_EQ(store.put(library), 0);
  const auto frozen = reopened();
  EXPECT_EQ(store.put(parse("behavior a for win { hold }")), 1);
  EXPECT_EQ(reopened().cases.at(0).version, 2);
  EXPECT_EQ(reopened().cases.at(0).behavior.episodes.size(), 1);
  EXPECT_EQ(frozen.cases.at(0).version, 1);
}

TEST_F(CaseBase, ABehaviorCanBeSwitchedOffOrRemoved) {
  store.put(library);
  store.set_enabled("a", false);
  EXPECT_FALSE(reopened().cases.at(0).behavior.enabled);
  EXPECT_EQ(reopened().cases.at(0).version, 1);
  EXPECT_THAT(input_error([&] { store.remove("b"); }), HasSubstr("unknown behavior 'b'"));
  store.remove("a");
  EXPECT_TRUE(reopened().cases.empty());
}

TEST_F(CaseBase, AFailedTransactionChangesNothing) {
  EXPECT_THAT(input_error([&] {
                store.transaction([&] {
                  store.put(library);
                  store.remove("absent");
                });
              }),
              HasSubstr("unknown behavior"));
  EXPECT_TRUE(reopened().cases.empty());
}

TEST_F(CaseBase, OtherFilesAreRefusedAndLeftAlone) {
  SQLite::Database((folder / "c.db").string(), SQLite::OPEN_READWRITE)
      .exec("PRAGMA user_version = 2");
  EXPECT_THAT(input_error([&] { static_cast<void>(reopened()); }), HasSubstr("newer Jalad"));
  SQLite::Database((folder / "other.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE t (x)");
  EXPECT_THAT(input_error([&] { Store(folder / "other.db", Store::Access::create); }),
              HasSubstr("not a Jalad case base"));
  support::write_file(folder / "notes", "my notes");
  EXPECT_THAT(input_error([&] { Store(folder / "notes", Store::Access::create); }),
              HasSubstr("not a database"));
  EXPECT_EQ(support::read_text(folder / "notes"), "my notes");
}

/// Takes an episode's first feature as its similarity, in percent.
struct GivenSimilarity : Features {
  [[nodiscard]] Situation describe(const game::View& /*view*/) const override { return {}; }
  [[nodiscard]] double similarity(const Situation& a, const Situation& /*b*/) const override {
    return a.at(0).value / 100.0;
  }
};

double score(int episodes, int size, int similarity, const RetrievalConfig& config,
             const std::string& parent = "") {
  behaviors::Behavior behavior{
      .demonstration = "d",
      .episodes = {static_cast<std::size_t>(episodes), {{"army", {size}}, 1, {{"", similarity}}}}};
  return standard_retrievers()
      .get("nearest")
      ->score(behavior, {{"army", {8}}, {}, parent}, GivenSimilarity(), config)
      .performance;
}

TEST(Retrieval, FollowsDarmoksRule) {
  const RetrievalConfig darmok{.sharpness = 1};
  const double relevance = 0.75 * 0.5 + 0.25 * 0.8;
  EXPECT_DOUBLE_EQ(score(1, 4, 80, darmok), (1 + relevance) / (2 + relevance));
  EXPECT_DOUBLE_EQ(score(9, 4, 80, darmok), (1 + 5 * relevance) / (2 + 5 * relevance));
  EXPECT_DOUBLE_EQ(score(0, 4, 80, darmok), 0.5);
  EXPECT_LT(score(1, 8, 100, darmok), score(5, 8, 50, darmok));
}

TEST(Retrieval, ByDefaultOneExactMatchBeatsFiveDistantOnesAndKinIsPreferred) {
  EXPECT_GT(score(1, 8, 100, {}), score(5, 8, 50, {}));
  EXPECT_GT(score(1, 8, 50, {}, "d"), score(1, 8, 100, {}));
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
  open.add_bases(1);
  World barred = open;
  for (int y = 0; y < 32; ++y) barred.paint({{20, y}}, game::Ground::rock);
  const auto similarity = [&](const char* name) {
    const auto features = standard_features().get(name);
    return features->similarity(features->describe(open.view()), features->describe(barred.view()));
  };
  EXPECT_DOUBLE_EQ(similarity("darmok"), 1);
  EXPECT_LT(similarity("standard"), 0.8);
}

}  // namespace
}  // namespace jalad::tests

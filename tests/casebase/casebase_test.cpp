#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include "behaviors/manuscript.h"
#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "casebase/merging.h"
#include "casebase/store.h"
#include "support/fields.h"
#include "support/saving.h"
#include "support/temporary_folder.h"
#include "support/text.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace casebase;
using testing::HasSubstr;

struct CaseBase : testing::Test {
  [[nodiscard]] Snapshot reopened() const {
    return Store(folder / "c.db", Store::Access::read).snapshot(vocabulary());
  }

  [[nodiscard]] std::vector<double> outcomes() const {
    std::vector<double> all;
    const auto snapshot = reopened();
    for (const auto& episode : snapshot.cases.at(0).behavior.episodes)
      all.push_back(episode.outcome);
    return all;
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

TEST_F(CaseBase, CommentsHaveVersionsAndOutlastFixesAndRenaming) {
  const auto write = [&](const std::string& text) {
    auto words = vocabulary();
    const auto read = behaviors::parse_manuscript(text, "text", words);
    return store.put(read.library, read.comments);
  };
  const auto exported = [&] { return to_text(reopened().library(), store.comments()); };
  write("goal g means cycle > 1  # of g\nbehavior a for win { train melee up to 3 }");
  EXPECT_EQ(write("# mine\nbehavior a for win {\ntrain melee up to 3  # why\n}"), 1);
  EXPECT_EQ(store.versions_since_learned("a").size(), 1);
  store.put(parse("behavior a for win { hold train melee up to 6 }"));
  store.rename("a", "b");
  EXPECT_EQ(exported(),
            "goal g means cycle > 1  # of g\n\n# mine\nbehavior b for win {\n  hold\n"
            "  train melee up to 6  # why\n}\n");
  EXPECT_EQ(write(exported()), 0);
  EXPECT_EQ(write("behavior b for win { hold train melee up to 6 }"), 1);
  EXPECT_TRUE(store.comments().behaviors.empty());
  store.undo("b");
  EXPECT_THAT(store.commented_versions("b").back(), HasSubstr("up to 6  # why"));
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
      .exec("PRAGMA user_version = 99");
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

TEST_F(CaseBase, BeyondTheBoundABehaviorKeepsItsFirstAndLatestEpisodes) {
  store.put(library);
  store.add_episodes({{"a", "win", 0.1}, {"gone", "win", 1}, {"a", "win", 0.2}, {"a", "win", 0.3}},
                     3);
  EXPECT_THAT(outcomes(), testing::ElementsAre(0.25, 0.2, 0.3));
}

NewEpisode trial_of_a(double outcome) {
  return {"a", "win", outcome, {}, "", "builtin", 0.5, "b/win"};
}

TEST_F(CaseBase, AnEpisodeKeepsItsCircumstancesInTheStoreAndInJson) {
  library.behaviors[0].episodes[0].demonstration = "first";
  store.put(library);
  store.add_episodes({support::from_json<NewEpisode>(support::to_json(trial_of_a(1)))}, 9);
  EXPECT_THAT(to_text(reopened().library()), HasSubstr(R"(
  episode win outcome 0.25 from "first" in (gold 7)
  episode win outcome 1 on "builtin" opposition 0.5 against "b/win" in ()
)"));
}

TEST(Episodes, KeepTheirCircumstancesInSavedStateAndComeApartAsReleased) {
  const behaviors::Episode episode{{"win"}, 1, {}, "first", "builtin", 0.5, "b/win"};
  behaviors::Episode loaded;
  support::load_state(support::save_state(episode), loaded);
  EXPECT_TRUE(loaded == episode);
  const auto& [goal, outcome, situation] = episode;
  const auto [behavior, wanted, result, features] = trial_of_a(1);
  EXPECT_EQ(outcome, result);
}

TEST_F(CaseBase, NewTrialsReplaceOnlyTheOldTrials) {
  store.put(library);
  store.replace_trials("a", {trial_of_a(0.1), trial_of_a(0.2)});
  store.add_episodes({{"a", "win", 0.3}}, 9);
  store.replace_trials("a", {trial_of_a(0.4)});
  EXPECT_THAT(outcomes(), testing::ElementsAre(0.25, 0.3, 0.4));
  EXPECT_THAT(input_error([&] { store.replace_trials("b", {}); }), HasSubstr("unknown behavior"));
}

TEST_F(CaseBase, NeitherExperienceNorMergingEvictsATrial) {
  store.put(parse("behavior a for win { hold episode win outcome 0.1 in () }"));
  store.replace_trials("a", {trial_of_a(0.2), trial_of_a(0.3)});
  store.add_episodes({{"a", "win", 0.4}, {"a", "win", 0.5}}, 2);
  EXPECT_THAT(outcomes(), testing::ElementsAre(0.1, 0.2, 0.3, 0.5));
  auto known = reopened();
  store.put(merge(
      parse(R"(behavior c for win { from "c" at 1 hold episode win outcome 0.6 from "c" in () })"),
      known, {.most_episodes = 2}));
  EXPECT_THAT(outcomes(), testing::ElementsAre(0.1, 0.2, 0.3, 0.6));
  EXPECT_EQ(reopened().cases.at(0).behavior.episodes.back().demonstration, "c");
}

TEST_F(CaseBase, NearlyEqualBehaviorsMergeUnlessTheirSubgoalsAreServedDifferently) {
  auto known = reopened();
  const auto show = [&](const std::string& name, int distance, const std::string& soldier) {
    const auto lesson = parse(fmt::format(R"(
      behavior {0}/win for win {{ from "{0}" at 1 achieve food(1) achieve army(9) }}
      behavior {0}/food for food(1) {{ from "{0}" at 1 build farm at site(hall {1}) episode food(1) outcome 1 in () }}
      behavior {0}/army for army(9) {{ from "{0}" at 1 train {2} up to 9 }})",
                                          name, distance, soldier));
    store.put(merge(lesson, known, {}));
  };
  show("a", 3, "melee");
  show("b", 4, "melee");
  show("c", 3, "ranged");
  show("d", 9, "melee");
  std::vector<std::string> names;
  const auto snapshot = reopened();
  for (const auto& [behavior, version] : snapshot.cases) {
    names.push_back(behavior.name + support::join(behavior.also_shown, ""));
    EXPECT_EQ(version, 1);
  }
  EXPECT_THAT(names, testing::ElementsAre("a/winb", "a/foodbc", "a/armybd", "c/win", "c/army",
                                          "d/win", "d/food"));
  EXPECT_EQ(snapshot.cases[1].behavior.episodes.size(), 3);
  EXPECT_TRUE(parse(to_text(snapshot.library())) == known.library());
}

}  // namespace
}  // namespace jalad::tests

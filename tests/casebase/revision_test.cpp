#include "casebase/revision.h"

#include <fmt/core.h>

#include "behaviors/print.h"
#include "casebase/merging.h"
#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using casebase::Store;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// What a game shows: a plan with farms and an army.
struct Showing {
  std::string name;
  std::string soldier = "melee";
  std::string army = "army(9)";
  std::string goals;
  int cycle = 1;
};

struct Revising : testing::Test {
  static behaviors::Library lesson_in(const Showing& game) {
    auto lesson = parse(fmt::format(R"({}
      behavior x for win {{ achieve food(1) achieve {} }}
      behavior y for food(1) {{ build farm }}
      behavior z for {} {{ train {} up to 9 }})",
                                    game.goals, game.army, game.army, game.soldier));
    for (auto& behavior : lesson.behaviors) {
      behavior.name = name_for(game.name + "/", behavior.goal);
      behavior.demonstration = game.name;
      behavior.demonstrated_at = game::Cycle(game.cycle);
      behavior.episodes = {{behavior.goal, 0.9, {{"gold", game.cycle}}, game.name, "builtin"}};
    }
    return lesson;
  }
  static casebase::DemonstrationRecord record_of(const Showing& game) {
    casebase::DemonstrationRecord record{game.name, "lesson", "game " + game.name};
    const auto lesson = lesson_in(game);
    for (const auto& goal : lesson.goals) record.goals.push_back(goal.name);
    for (const auto& behavior : lesson.behaviors)
      record.starts.push_back({to_text(behavior.goal), behavior.demonstrated_at});
    return record;
  }

  void teach(const Showing& game) {
    auto known = store.snapshot(vocabulary());
    store.put(merge(lesson_in(game), known, {}));
    store.put_demonstration(record_of(game));
  }
  casebase::Revision correct(const Showing& game, const std::vector<std::string>& alike = {}) {
    return replace_lesson(store, record_of(game), lesson_in(game), vocabulary(), {}, alike);
  }
  casebase::Revision forget(const std::string& name) {
    return casebase::forget(store, name, vocabulary());
  }
  void edit(const std::string& name, const std::string& step) {
    auto behavior = without_episodes(store.snapshot(vocabulary()).find(name)->behavior);
    behavior.body.push_back(parse("behavior x for win {" + step + "}").behaviors[0].body[0]);
    store.put({{}, {behavior}});
  }
  [[nodiscard]] std::string all() const { return to_text(store.snapshot(vocabulary()).library()); }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    const auto cases = store.snapshot(vocabulary());
    return cases.find(name) != nullptr ? to_text(cases.find(name)->behavior) : "absent";
  }

  support::TemporaryFolder folder;
  Store store{folder / "c.db", Store::Access::create};
  const std::string few = "goal band means count(army) >= 2";
  const std::string many = "goal band means count(army) >= 9";
};

TEST_F(Revising, ForgettingALaterGameLeavesTheCasesAsTheyWere) {
  teach({"a"});
  const auto before = all();
  teach({.name = "b", .army = "band", .goals = few});
  const auto revision = forget("b");
  EXPECT_EQ(all(), before);
  EXPECT_THAT(revision.removed, ElementsAre("b/win", "b/band"));
  EXPECT_THAT(revision.removed_goals, ElementsAre("band"));
  EXPECT_EQ(store.demonstrations().size(), 1);
  EXPECT_THAT(input_error([&] { forget("b"); }), HasSubstr("unknown demonstration 'b'"));
}

TEST_F(Revising, AnotherGameInheritsWhatItAlsoShowedWithItsEditsAndExperience) {
  teach({"a"});
  store.add_episodes({{"a/food-1", "food(1)", 0.3}}, 9);
  teach({.name = "b", .soldier = "ranged", .cycle = 7});
  teach({.name = "c", .soldier = "ranged", .cycle = 8});
  edit("a/food-1", "hold");
  forget("a");
  EXPECT_EQ(text_of("b/food-1"), R"(behavior b/food-1 for food(1) {
  from "b" at 7
  also "c"
  build farm
  hold
  episode food(1) outcome 0.9 from "b" on "builtin" in (gold 7)
  episode food(1) outcome 0.3 in ()
  episode food(1) outcome 0.9 from "c" on "builtin" in (gold 8)
}
)");
  store.undo("b/food-1");
  EXPECT_THAT(text_of("b/food-1"), Not(HasSubstr("hold")));
  EXPECT_THAT(all(), testing::AllOf(Not(HasSubstr("a/")), Not(HasSubstr("\"a\""))));
  EXPECT_EQ(store.add_demonstration("a", "another"), "a");
}

TEST_F(Revising, AnAuthorsCopyStaysAndSoDoesTheGoalThatItUses) {
  teach({.name = "a", .army = "band", .goals = few});
  store.put(parse(few + R"( behavior mine for band { from "a" at 1 train ranged })"));
  EXPECT_THAT(forget("a").removed_goals, IsEmpty());
  EXPECT_EQ(all(), few + "\n\nbehavior mine for band {\n  train ranged\n}\n");
}

TEST_F(Revising, WhatComesOutTheSameKeepsItsEditsAndTheRestIsReported) {
  teach({"a"});
  edit("a/food-1", "hold");
  edit("a/army-9", "cut");
  store.set_enabled("a/win", false);
  store.add_episodes({{"a/food-1", "food(1)", 0.3}, {"a/army-9", "army(9)", 0.2}}, 9);
  const auto revision = correct({.name = "a", .soldier = "ranged", .cycle = 5});

  EXPECT_THAT(revision.unchanged, ElementsAre("a/win", "a/food-1"));
  EXPECT_THAT(text_of("a/win"), HasSubstr("disabled"));
  EXPECT_THAT(text_of("a/food-1"), HasSubstr(R"(at 5
  build farm
  hold
  episode food(1) outcome 0.9 from "a" on "builtin" in (gold 5)
  episode food(1) outcome 0.3 in ()
})"));
  EXPECT_THAT(revision.rewritten, ElementsAre("a/army-9"));
  EXPECT_EQ(text_of("a/army-9"),
            to_text(lesson_in({.name = "a", .soldier = "ranged", .cycle = 5}).behaviors[2]));
  EXPECT_EQ(revision.lost_episodes, 1);
  ASSERT_EQ(revision.lost_edits.size(), 1);
  EXPECT_THAT(revision.lost_edits[0].diff, HasSubstr("+   cut"));
  EXPECT_THAT(store.versions("a/army-9").at(1), HasSubstr("cut"));
  EXPECT_THAT(correct({"a"}).lost_edits, IsEmpty());
}

TEST_F(Revising, APlanThatTwoGamesSharedIsPartedWhenASubgoalIsCorrected) {
  teach({"a"});
  teach({"b"});
  const auto revision = correct({.name = "a", .soldier = "ranged"});
  EXPECT_THAT(revision.added, ElementsAre("a/win", "a/army-9"));
  EXPECT_THAT(text_of("a/food-1"), HasSubstr("also \"b\""));
  EXPECT_THAT(text_of("b/army-9"), testing::AllOf(HasSubstr("melee"), Not(HasSubstr("\"a\""))));
  EXPECT_THAT(text_of("b/win"), Not(HasSubstr("\"a\"")));

  EXPECT_THAT(correct({"a"}).removed, ElementsAre("a/army-9"));
  EXPECT_THAT(text_of("b/army-9"), HasSubstr("also \"a\""));
}

TEST_F(Revising, AGoalIsRedefinedOnlyIfNoOtherBehaviorUsesIt) {
  teach({.name = "a", .army = "band", .goals = few});
  EXPECT_THAT(correct({.name = "a", .army = "band", .goals = many}).redefined_goals,
              ElementsAre("band"));
  EXPECT_THAT(all(), testing::StartsWith(many));

  teach({.name = "b", .soldier = "ranged", .army = "band", .goals = many});
  const auto before = all();
  const Showing again{.name = "a", .army = "band", .goals = few};
  EXPECT_THAT(input_error([&] { correct(again); }),
              HasSubstr("while other behaviors use it: b/win, b/band;"));
  EXPECT_EQ(all(), before);
  correct(again, {"b"});
  EXPECT_THAT(all(), testing::StartsWith(few));
}

TEST_F(Revising, ABehaviorThatIsInTheWayIsNotOverwrittenAndNothingChanges) {
  teach({"a"});
  store.put(parse("behavior a/army-5 for army(5) { hold }"));
  const auto before = all();
  store.transaction([&] {
    EXPECT_THAT(input_error([&] { correct({.name = "a", .army = "army(5)", .cycle = 9}); }),
                HasSubstr("a/army-5 was not learned from this game"));
  });
  EXPECT_EQ(all(), before);
}

TEST_F(Revising, EpisodesOfRelease1AreToldByTheirPlacesOrElseLeft) {
  store.put(parse(R"(behavior a/food-1 for food(1) { from "a" at 1 also "b", "c", "d" build farm
      episode food(1) outcome 0.1 in () episode food(1) outcome 0.2 in ()
      episode food(1) outcome 0.3 in () episode food(1) outcome 0.4 in () })"));
  EXPECT_THAT(forget("c").episodes_left, IsEmpty());
  EXPECT_THAT(all(), Not(HasSubstr("0.3")));
  store.add_episodes({{"a/food-1", "food(1)", 0.5}}, 9);
  EXPECT_THAT(forget("d").episodes_left, ElementsAre("a/food-1"));
  forget("a");
  EXPECT_THAT(text_of("b/food-1"),
              HasSubstr("from \"b\" at 0\n  build farm\n  episode food(1) outcome 0.2 in"));
}

}  // namespace
}  // namespace jalad::tests

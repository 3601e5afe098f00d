#include "learning/learn.h"

#include "arena/opponents/players.h"
#include "arena/teaching/lessons.h"
#include "behaviors/print.h"
#include "tests/helpers/puppet.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using testing::HasSubstr;
using testing::Not;

const casebase::Features& features() {
  static const auto standard = casebase::standard_features().get("standard");
  return *standard;
}

/// A behavior's steps, without cues, indented by depth.
std::string outline(const behaviors::Library& library, const std::string& name) {
  for (auto behavior : library.behaviors) {
    if (behavior.name != name) continue;
    for_each_step(behavior.body, [](behaviors::Step& step) { step.cue.reset(); });
    const auto text = to_text(behaviors::Behavior{.body = behavior.body});
    return text.substr(text.find('\n'), text.size() - text.find('\n') - 2);
  }
  return "absent";
}

struct Learning : testing::Test {
  Learning() {
    engine.world.add_bases(4);
    engine.world.add("barracks", 0, {12, 4});
    engine.world.add("mill", 0, {6, 16});
    engine.world.add("farm", 0, {18, 0});
    engine.world.state.players[0].stock = {20'000, 20'000};
  }
  learning::Lesson learn(int cycles, const std::function<void()>& each_beat = {}) {
    auto trace = play_on(engine, {&puppet, nullptr}, cycles, each_beat);
    trace.header.goals = "goal towers means count(tower) >= 2";
    return learning::learn(trace, "d", vocabulary(), features());
  }

  Stage engine{World()};
  Puppet puppet;
};

// The design's example: economy 0-300, army 350-700, towers 500-800, attack 820-900, and workers
// throughout.
TEST_F(Learning, TheExampleOfTheDesign) {
  for (const int cycle : {0, 400, 790, 880}) puppet.make(cycle, "worker", {"economy(5)"});
  puppet.make(0, "farm", {"have(4, farm)"}, game::Tile{12, 11});
  puppet.make(350, "melee", {"have(2, melee)"});
  puppet.make(620, "melee", {"have(2, melee)"});
  puppet.make(500, "tower", {"towers"}, game::Tile{9, 12});
  puppet.make(660, "tower", {"towers"}, game::Tile{6, 12});
  puppet.script.emplace(
      820, game::Command{
               {.kind = OrderKind::attack, .tile = {{18, 8}}}, "script", 0, {"destroy(worker)"}});
  engine.world.add("worker", 1, {18, 8});
  const auto lesson = learn(1200, [&] {
    const int cycle = engine.state().cycle.count();
    if (cycle == 301 || cycle == 751 || cycle == 856)
      engine.kill(engine.world.view().own().back()->type == type("worker")
                      ? engine.world.view().own().back()->id
                      : game::UnitId{cycle == 301 ? 7 : 8});
  });
  EXPECT_EQ(outline(lesson.library, "d/win"), R"(
  parallel {
    maintain economy(5)
    sequence {
      achieve have(4, farm)
      parallel {
        achieve have(2, melee)
        achieve towers
      }
      achieve destroy(worker)
    }
  }
)");
  EXPECT_EQ(outline(lesson.library, "d/economy-5"), "\n  train worker up to 5\n");
  EXPECT_THAT(outline(lesson.library, "d/destroy-worker"),
              HasSubstr("repeat until enemies(worker) == 0 {\n    attack worker with 2 melee"));
  EXPECT_EQ(lesson.library.goals.at(0).name, "towers");
  EXPECT_EQ(lesson.library.behaviors[0].episodes.at(0).situation.at(0),
            (behaviors::Feature{"workers", 4}));
}

TEST_F(Learning, AGoalIsASubgoalOnlyIfTheOuterOneLabelsItsOrders) {
  puppet.make(0, "melee", {"army(3)"});
  puppet.make(100, "ranged", {"army(3)", "have(1, ranged)"});
  puppet.make(100, "worker", {"have(5, worker)"});
  puppet.make(300, "melee", {"army(3)"});
  const auto library = learn(600).library;
  EXPECT_EQ(outline(library, "d/win"),
            "\n  parallel {\n    maintain army(3)\n    achieve have(5, worker)\n  }\n");
  EXPECT_EQ(outline(library, "d/army-3"),
            "\n  parallel {\n    train melee up to 2\n    achieve have(1, ranged)\n  }\n");
  EXPECT_THAT(to_text(library), HasSubstr("achieve have(1, ranged) cue count(melee) >= 1"));
  EXPECT_THAT(to_text(library),
              HasSubstr("require count(barracks) >= 1\n  require count(mill) >= 1"));
}

TEST_F(Learning, AnUpgradeIsBoundToWhatAnEarlierStepBuilt) {
  puppet.make(0, "tower", {"fortify(1)"}, game::Tile{9, 12});
  puppet.make(300, "guard-tower", {"fortify(1)"});
  EXPECT_THAT(
      outline(learn(600).library, "d/fortify-1"),
      testing::ContainsRegex(
          "build tower up to 1 at site.* as tower1\n  upgrade guard-tower up to 1 by tower1"));
}

TEST_F(Learning, RefusedOrdersAndWrongLabelsAreNotLearned) {
  for (const int cycle : {0, 100, 200, 300})
    puppet.make(cycle, "melee", {cycle == 200 ? "have(6, worker)" : "army(4)"});
  for (const int cycle : {150, 400}) puppet.make(cycle, "worker", {"have(6, worker)"});
  puppet.make(500, "cavalry", {"army(9)"});
  const auto lesson = learn(600);
  EXPECT_EQ(lesson.notes.mended, 1);
  EXPECT_EQ(lesson.notes.omissions.at("refused"), 1);
  EXPECT_EQ(outline(lesson.library, "d/have-6-worker"), "\n  train worker up to 6\n");
  EXPECT_THAT(to_text(lesson.library), Not(HasSubstr("cavalry")));
}

TEST_F(Learning, ATraceWithoutLabelsIsAnnotatedAndOneWithoutPurposeRefused) {
  puppet.make(0, "melee", {});
  EXPECT_EQ(outline(learn(200).library, "d/army-1"), "\n  train melee up to 1\n");
  EXPECT_THAT(input_error([&] { learn(400); }), HasSubstr("none of its orders does anything"));
}

TEST(EndToEnd, AHumansScriptedGameTeachesAnOrcToWin) {
  World world(48);
  world.add_bases(1);
  Stage shown(world);
  const auto script = opponents::make_player("soldier-rush", 1);
  const auto demonstration = play_on(shown, {script.get(), nullptr}, 20'000);
  ASSERT_EQ(demonstration.ending->result, game::Result::win);

  World other(40);
  other.state.players[0] = {0, game::Race::orc, {2500, 1500}};
  other.paint({{30, 0}, 6}, game::Ground::forest);
  other.add("unit-gold-mine", game::neutral_slot, {36, 14});
  other.add("worker", 0, {25, 12});
  other.add("hall", 1, {2, 30});
  Stage engine(other);
  auto agent = make_agent(learning::learn(demonstration, "d", vocabulary(), features()).library);
  arena::Report report;
  play_on(engine, {&agent, nullptr}, 20'000, {}, &report);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_GE(report.produced["unit-grunt"], 12);
  EXPECT_EQ(report.refused, 0);
}

TEST(BundledDemonstrations, TeachTheirStrategiesDespiteUntidiness) {
  behaviors::Library library;
  for (const auto& entry : arena::demonstrated_cases(rules(), features()).cases)
    library.behaviors.push_back(entry.behavior);
  EXPECT_TRUE(parse(to_text(library)) == library);
  for (const std::string twin : {"soldier-rush", "untidy-rush"}) {
    const auto shown = [&](const std::string& goal) {
      for (const auto& behavior : library.behaviors) {
        if (behavior.shown_in(twin) && to_text(behavior.goal) == goal)
          return outline(library, behavior.name);
      }
      return std::string("absent");
    };
    EXPECT_EQ(shown("army(36)"), "\n  train melee up to 36\n");
    EXPECT_THAT(shown("destroy(all)"),
                testing::ContainsRegex("attack all with 1[23] melee reinforce 4"));
  }
  EXPECT_THAT(outline(library, "ranged-siege/army-36"), HasSubstr("train siege"));
  EXPECT_THAT(outline(library, "ranged-siege/open_path"), HasSubstr("cut with"));
  EXPECT_THAT(outline(library, "tower-defense/fortify-3"),
              HasSubstr("upgrade guard-tower up to 3"));
}

TEST_F(Learning, AMoveThatIsLabeledWinBecomesAStepOfWin) {
  engine.world.add("melee", 0, {14, 12});
  puppet.script.emplace(
      30, game::Command{{.kind = OrderKind::move, .tile = {{20, 12}}}, "script", 0, {"win"}});
  EXPECT_THAT(outline(learn(300).library, "d/win"), HasSubstr("move"));
}

}  // namespace
}  // namespace jalad::tests

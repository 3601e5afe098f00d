#include "learning/annotation.h"

#include "arena/opponents/players.h"
#include "learning/inference.h"
#include "learning/label_text.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/puppet.h"
#include "tests/helpers/rehearsal.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> labels_of(const traces::Trace& trace) {
  std::vector<std::string> all;
  traces::for_each_order(trace, [&](const auto& /*frame*/, const traces::OrderGiven& given) {
    all.push_back(support::join(given.command.goals, " > "));
  });
  return all;
}

traces::Trace bundled(const std::string& name) {
  auto words = vocabulary();
  return traces::read_trace(support::bundled("data/demonstrations/" + name + ".jsonl.zst"), words);
}

struct Annotation : testing::Test {
  Annotation() {
    engine.world.add_bases(4);
    engine.world.state.players[0].stock = {20'000, 20'000};
    puppet.make(0, "barracks", {}, game::Tile{12, 4});
    puppet.make(0, "worker", {});
    puppet.make(100, "cavalry", {});
    for (const int cycle : {500, 600}) puppet.make(cycle, "melee", {});
  }
  traces::Trace play() { return play_on(engine, {&puppet, nullptr}, 900); }

  Stage engine{World()};
  Puppet puppet;
};

TEST_F(Annotation, AGoalCoversWhatItDependedOnAndRefusedOrdersGetNone) {
  auto trace = play();
  EXPECT_EQ(learning::annotate(trace, vocabulary()).recognized, 4);
  EXPECT_THAT(labels_of(trace),
              ElementsAre("army(2) > have(1, barracks)", "economy(5)", "", "army(2)", "army(2)"));
}

TEST_F(Annotation, AnAuthorsLabelsAreKept) {
  puppet.script.find(500)->second.goals = {"army(8)"};
  auto trace = play();
  learning::annotate(trace, vocabulary());
  EXPECT_EQ(labels_of(trace).at(3), "army(8)");
  EXPECT_EQ(labels_of(trace).at(4), "army(8)");
}

TEST_F(Annotation, AMarkNamesTheGoalAndTheOrdersGiveItsNumber) {
  auto trace = play();
  trace.frames[0].events.emplace_back(traces::Mark{"have melee"});
  trace.frames.back().events.emplace_back(traces::Mark{"ecomony"});
  const auto notes = learning::annotate(trace, vocabulary());
  EXPECT_THAT(labels_of(trace), ElementsAre("have(2, melee) > have(1, barracks)", "economy(5)", "",
                                            "have(2, melee)", "have(2, melee)"));
  EXPECT_THAT(notes.unused_marks, ElementsAre(HasSubstr("did you mean 'economy'")));
}

TEST_F(Annotation, LabelsAreEditedAsTextAndABadLineChangesNothing) {
  auto trace = play();
  learning::annotate(trace, vocabulary());
  const auto set = [&](const std::string& text) {
    return learning::set_labels(trace, text, "my.txt", vocabulary());
  };
  EXPECT_EQ(set(learning::labels_as_text(trace, vocabulary())), 0);
  EXPECT_EQ(set("goal guard means count(melee) >= 2\n2:\n4-5: guard, army(3) # mine\n"), 3);
  const auto edited = labels_of(trace);
  EXPECT_THAT(edited, ElementsAre(testing::_, "", "", "guard > army(3)", "guard > army(3)"));
  for (const std::string bad : {"6: defend", "2: armi(3)", "2 defend", "5-4: defend"})
    EXPECT_THAT(input_error([&] { set("1: defend\n" + bad); }), HasSubstr("my.txt:2:")) << bad;
  EXPECT_EQ(labels_of(trace), edited);
}

TEST(Recognition, MakesASmallHierarchyOfUntidyPlay) {
  auto trace = bundled("untidy-rush");
  traces::for_each_order(
      trace, [](const auto& /*frame*/, traces::OrderGiven& given) { given.command.goals.clear(); });
  learning::annotate(trace, vocabulary());
  std::string goals;
  const auto headings = learning::outline(trace, vocabulary());
  for (const auto& heading : headings) goals += heading.goal + " ";
  EXPECT_LE(headings.size(), 20);
  for (const char* goal : {"economy(21)", "gather(gold", "gather(wood", "food(", "army(",
                           "have(2, barracks)", "destroy(all)"})
    EXPECT_THAT(goals, HasSubstr(goal));
}

TEST(Inference, FindsTheProductsOfARecordedGameFromItsStatesAlone) {
  auto trace = bundled("ranged-siege");
  const auto products = [&] {
    std::map<std::string, int> counts;
    learning::Omissions omissions;
    const learning::Demonstration demonstration(trace, vocabulary());
    for (const auto& deed : find_deeds(demonstration, omissions)) {
      if (deed.order.product && deed.when.end < demonstration.end()) ++counts[deed.aim.subject];
      if (deed.aim.verb == behaviors::Verb::attack) counts["attacks"] = 1;
    }
    return counts;
  };
  const auto given = products();
  ASSERT_GT(given.size(), 8);
  for (auto& frame : trace.frames) frame.events.clear();
  learning::infer_orders(trace, rules());
  EXPECT_EQ(products(), given);
}

TEST(AnnotateCommand, ListsEditsAndRecognizes) {
  const support::TemporaryFolder folder;
  const auto trace = quoted(folder / "t.jsonl");
  const auto source = quoted(support::bundled("data/demonstrations/soldier-rush.jsonl.zst"));
  const auto orders = jalad("trace --json " + source).json()["orders"].array().size();
  support::write_file(folder / "none.txt", "1-" + std::to_string(orders) + ":\r\n");
  EXPECT_EQ(jalad("annotate --json " + source + " --labels " + quoted(folder / "none.txt") +
                  " -o " + trace)
                .json()["goals"]
                .integer(),
            0);
  EXPECT_EQ(jalad("annotate --auto " + trace).code, 2);
  EXPECT_GT(jalad("annotate --json --auto " + trace + " -o " + trace).json()["goals"].integer(), 8);
  EXPECT_THAT(jalad("annotate --list " + trace).out, HasSubstr("have(1, hall)"));
}

}  // namespace
}  // namespace jalad::tests

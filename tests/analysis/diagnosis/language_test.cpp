#include <fmt/core.h>

#include "behaviors/print.h"
#include "support/text.h"
#include "tests/helpers/diagnosing.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// In seconds: gold is 1 in 10-20 and 40-45, wood is 1 in 15-30, and an enemy dies at 50.
std::string when(const std::string& expression) {
  World start;
  start.add_bases(1);
  start.add("melee", 1, {20, 20});
  const auto trace = scene(start, 60, [](World& world, int second) {
    world.state.players[0].stock = {
        (second >= 10 && second < 20) || (second >= 40 && second < 45) ? 1 : 0,
        second >= 15 && second < 30 ? 1 : 0};
    if (second == 50) world.state.units.pop_back();
  });
  diagnosis::Catalog catalog;
  catalog.read(
      R"(pattern gold "" { when stock(gold) > 0 } pattern wood "" { when 0 < stock(wood) } pattern it "" { when )" +
          expression + "}",
      "text", vocabulary());
  diagnosis::Detector detector(catalog, vocabulary());
  detector.begin(trace.header);
  for (const auto& frame : trace.frames) detector.record(frame.state, {});
  std::string spans;
  const auto all = detector.occurrences();
  for (const auto& span : all.back())
    spans += fmt::format("{}-{} ", span.from.count() / 30, span.to.count() / 30);
  return spans;
}

TEST(PatternLanguage, OperatorsWorkOnStretchesOfTime) {
  EXPECT_EQ(when("gold"), "10-20 40-45 ");
  EXPECT_EQ(when("gold and wood"), "15-20 ");
  EXPECT_EQ(when("gold or wood"), "10-30 40-45 ");
  EXPECT_EQ(when("not gold and not wood"), "0-10 30-40 45-60 ");
  EXPECT_EQ(when("gold or wood for 600"), "10-30 ");
  EXPECT_EQ(when("gold for 11s"), "");
  EXPECT_EQ(when("wood lately 12s and gold"), "15-20 40-42 ");
  EXPECT_EQ(when("gold then killed(army) within 5s"), "40-50 ");
  EXPECT_EQ(when("killed(army) then gold within 50s"), "");
  EXPECT_EQ(when("2 times gold within 30s"), "10-45 ");
  EXPECT_EQ(when("2 times gold within 29s"), "");
  EXPECT_EQ(when("lost(army) or killed(worker)"), "");
}

TEST(PatternLanguage, ErrorsNameThePlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(pattern p "" { when idel(worker) > 1 })", "my:1:21: unknown sensor 'idel'"},
      {R"(pattern p "" { when count(worker) })", "must be compared"},
      {R"(pattern p "" { when p })", "unknown pattern 'p'"},
      {R"(pattern p "" { when lost(wroker) })", "did you mean 'worker'"},
      {R"(pattern p "" { when failed(no_sight) })", "my:1:28: unknown kind of failure 'no_sight'"},
      {R"(pattern p "" { when raid then raid })", "expected 'within'"},
      {R"(pattern p "" { when cycle > 1 } pattern p "" { when cycle > 2 })", "is taken"},
      {R"(pattern p "" { when waiting(glod) })", "did you mean 'gold'"},
      {R"(pattern p "" { when ended(tie) })", "unknown ending 'tie'"},
      {R"(pattern p "" { when raid explains p })", "unknown pattern 'p'"},
      {R"(pattern p "" { when )" + std::string(500, '('), "too deeply"},
      {R"(fix f "" for raid { remove stpe })", "did you mean 'remove step'"},
      {R"(fix f "" for raid { insert first { train worker up to $n } })", "no parameter $n"},
      {R"(fix f "" for raid { })", "expected an edit"}};
  for (const auto& [text, cause] : cases) {
    auto catalog = diagnosis::Catalog::load(vocabulary());
    EXPECT_THAT(input_error([&, &given = text] { catalog.read(given, "my", vocabulary()); }),
                HasSubstr(cause));
  }
}

/// The body of a behavior after some edits, on one line.
std::string edited(const std::string& edits, const std::string& body,
                   const std::string& step = "hold", const std::string& goal = "win") {
  diagnosis::Catalog catalog;
  catalog.read(
      R"(pattern p "" { when cycle > 0 } fix f "" for p { let n = 100% of 1 )" + edits + "}",
      "text", vocabulary());
  const auto behavior = parse("behavior b for " + goal + " {" + body + "}").behaviors[0];
  const auto fixed = diagnosis::apply({catalog.fixes[0], {{"n", 7}}, "b", step, "count(mill) >= 1"},
                                      behavior, vocabulary());
  if (!fixed) return "no fit";
  std::string line;
  const auto text = to_text(*fixed);
  for (const auto part : support::split(text, '\n')) {
    if (!part.empty() && part[0] == ' ')
      line += std::string(part.substr(part.find_first_not_of(' '))) + "; ";
  }
  return line;
}

TEST(Edits, InsertRemoveAndReorderSteps) {
  const std::string chain = "parallel { cut as a  hold as b after a  train worker after b }";
  EXPECT_EQ(edited("insert first { train melee up to $n }", "hold"), "train melee up to 7; hold; ");
  EXPECT_EQ(edited("insert last { cut }", "hold"), "hold; cut; ");
  EXPECT_EQ(edited("insert before { cut }", "hold as x"), "sequence as x {; cut; hold; }; ");
  EXPECT_EQ(edited("insert alongside { train melee }", "hold cut"),
            "parallel {; sequence {; hold; cut; }; train melee; }; ");
  EXPECT_EQ(edited("insert alongside { cut }", "hold cut"), "no fit");
  EXPECT_EQ(edited("replace steps { train melee up to $number }", "hold", "hold", "army(9)"),
            "train melee up to 9; ");
  EXPECT_EQ(edited("replace steps { train melee up to $number }", "hold"), "no fit");
  EXPECT_EQ(edited("replace step { cut }", "hold cue cycle > 5"), "cut cue cycle > 5; ");
  EXPECT_EQ(edited("remove step", chain), "parallel {; cut as a; train worker after a; }; ");
  EXPECT_EQ(edited("remove step", "cut"), "no fit");
  EXPECT_EQ(edited("move first", "cut hold"), "hold; cut; ");
  EXPECT_EQ(edited("move last", "hold cut"), "cut; hold; ");
  EXPECT_EQ(edited("parallelize step", chain),
            "parallel {; cut as a; hold as b; train worker after b; }; ");
  EXPECT_EQ(edited("parallelize step", "cut hold"), "parallel {; cut; hold; }; ");
  EXPECT_EQ(edited("parallelize all", chain), "parallel {; cut as a; hold as b; train worker; }; ");
}

TEST(Edits, ChangeParametersAndConditions) {
  // The step ran with a count that adaptation had scaled.
  EXPECT_EQ(edited("scale count 150%", "hold train melee up to 5", "train melee up to 9"),
            "hold; train melee up to 8; ");
  EXPECT_EQ(edited("scale group 200%", "attack all with 3 melee reinforce 2", "attack all"),
            "attack all with 6 melee reinforce 4; ");
  EXPECT_EQ(edited("scale cue 50%", "hold cue count(army) >= 8"), "hold cue count(army) >= 4; ");
  EXPECT_EQ(edited("remove cue", "hold cue count(army) >= 8"), "hold; ");
  EXPECT_EQ(edited("remove site", "build farm at site(hall 2)", "build farm"), "build farm; ");
  EXPECT_EQ(edited("remove condition", "alive count(mill) >= 1 hold"), "hold; ");
  EXPECT_EQ(edited("supply condition", "require count(mill) >= 1 hold"),
            "achieve have(1, mill); hold; ");
  EXPECT_EQ(edited("supply condition", "constraint count(mill) >= 1 hold"),
            "parallel {; hold; maintain have(1, mill); }; ");
  EXPECT_EQ(edited("supply goal", "train melee up to 1 train ranged up to 3", "hold", "army(8)"),
            "train melee up to 2; train ranged up to 6; ");
  EXPECT_EQ(edited("remove strays supply goal", "harvest wood up to 4", "hold", "gather(gold, 4)"),
            "harvest gold up to 4; ");
}

TEST(Timelines, AFailureThatBothSidesOfAnOrNameCountsOnce) {
  const diagnosis::Failure one;
  const diagnosis::Failure other;
  const diagnosis::Timeline spans{{game::Cycle(1), game::Cycle(2), &one},
                                  {game::Cycle(1), game::Cycle(2), &other}};
  EXPECT_TRUE(without_repeats(either(spans, spans)) == spans);
}

}  // namespace
}  // namespace jalad::tests

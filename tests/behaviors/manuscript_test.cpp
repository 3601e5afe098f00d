#include "behaviors/manuscript.h"

#include "behaviors/print.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

behaviors::Manuscript manuscript(const std::string& text) {
  auto words = vocabulary();
  return behaviors::parse_manuscript(text, "text", words);
}

std::string reprinted(const std::string& text) {
  const auto read = manuscript(text);
  return to_text(read.library, read.comments);
}

TEST(Comments, StayWhereTheyWereWritten) {
  const std::string text = R"(# A heading {

# of the goal
goal rich means stock(gold) >= 9000  # beside it
# below it

# above the "behavior
behavior a for win {  # head
  disabled  # for now
  from "game #1" at 5  # origin
  # first
  hold
  hold  # the second
  if cycle > 5 {  # choice
    cut
    # end of the branch
  } else {  # otherwise
    achieve rich
  }  # closed
  episode win outcome 1 in ()
  episode win outcome 0 in ()  # a bad day
  # last
}  # done
# below

behavior b for win {
}
# the end
)";
  EXPECT_EQ(reprinted(text), text);
}

TEST(Comments, FollowTheirLinesWhenPrintingRearrangesThem) {
  EXPECT_EQ(reprinted(R"(BEHAVIOR a for win { hold  # one line
                           train melee  # what
                           # within
                             up to 3  # how many
                           if cycle > 5 { cut } else if cycle > 9 { hold }  # all
                           # early
                           require cycle > 1 }
                         goal late  # a goal
                           means cycle > 7)"),
            R"(goal late means cycle > 7  # a goal

behavior a for win {  # one line
  # early
  require cycle > 1
  hold
  # what
  # within
  train melee up to 3  # how many
  if cycle > 5 {  # all
    cut
  } else {
    if cycle > 9 {
      hold
    }
  }
}
)");
}

TEST(Comments, OutlastChangesToTheBehavior) {
  const auto before = manuscript(R"(behavior a for win {  # head
    train melee up to 3  # scaled
    build farm  # removed
    cut  # moved
  })");
  const auto after = parse("behavior b for win { parallel { cut train melee up to 6 } }");
  EXPECT_EQ(behaviors::with_comments(to_text(after), before.comments.behaviors.at("a")),
            R"(behavior b for win {  # head
  parallel {
    # removed
    cut  # moved
    train melee up to 6  # scaled
  }
}
)");
}

TEST(Warnings, NameEachNumberThatCannotBeMeant) {
  for (const auto& [steps, warning] : std::map<std::string, std::string>{
           {"train melee up to -5", "x: 'train melee up to -5' does nothing"},
           {"harvest gold up to 2 - 2", "does nothing"},
           {"research melee-damage-1 up to 2", "researched once"},
           {"achieve army(-1)", "army(-1) has a negative number"},
           {"attack all with -3 melee", "a negative number of melee"},
           {"group with 1 melee, 2 melee { hold }", "names melee twice"},
           {"build farm at site(hall 3, hall 9)", "text:1:48: the site gives 'hall' twice"},
           {"build farm at site(mine -2)", "'mine' goes from 0 up"},
           {"build farm at site(open 101)", "'open' goes from 0 to 100"},
           {"require count(worker) >= -1", "'count(worker) >= -1' always holds"},
           {"wait until 0 > stock(gold)", "never holds"},
           {"repeat until reachable == 2 { cut }", "never holds"},
           {"if cycle > 9 and cycle < 5 { cut }", "contradict each other"},
           {"train melee up to count(worker) / 0", "divides by 0"},
           {"importance defend 1 importance defend 2", "given twice"},
           {"episode win outcome 1 in (gold 1, gold 2)", "gives 'gold' twice"},
           {"} goal g means cycle < 0 behavior y for win {", "goal g: 'cycle < 0' never holds"}})
    EXPECT_THAT(manuscript("behavior x for win {" + steps + "}").warnings,
                testing::ElementsAre(testing::HasSubstr(warning)));
}

TEST(Warnings, SpareWhatCanBeMeant) {
  EXPECT_THAT(manuscript(R"(behavior x for army($n) {
      require spare_food >= -2 and peril < 0 and cycle >= 5 and cycle <= 5 or cycle != 0
      train melee up to $n - 5 cue count(worker) >= 0
      build farm at site(front -4, forest 8, hall 0)
      attack all with 0 melee, 3 ranged })")
                  .warnings,
              testing::IsEmpty());
}

}  // namespace
}  // namespace jalad::tests

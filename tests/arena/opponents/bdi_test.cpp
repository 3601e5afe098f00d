#include "arena/opponents/bdi.h"

#include <gtest/gtest.h>

#include <utility>

namespace jalad::tests {
namespace {

using opponents::Outcome;

enum class Goal { eat, rest };

struct Kitchen {
  bool hungry = false;
  bool has_bread = false;
  Outcome cooking = Outcome::running;
  std::string log;
};

struct Agents : testing::Test, Kitchen {
  /// What one step did.
  std::string step() {
    repertoire.step(mind, *this);
    return std::exchange(log, "");
  }

  opponents::Mind mind;
  opponents::Repertoire<Goal, Kitchen> repertoire{
      {{Goal::eat, [](Kitchen& now) { return now.hungry; }},
       {Goal::rest, [](Kitchen& /*now*/) { return true; }}},
      {{Goal::eat, [](Kitchen& now) { return now.log += "bread ", Outcome::done; },
        [](Kitchen& now) { return now.has_bread; }},
       {Goal::eat, [](Kitchen& now) { return now.log += "cook ", now.cooking; }},
       {Goal::eat, [](Kitchen& now) { return now.log += "beg ", Outcome::failed; }},
       {Goal::rest, [](Kitchen& now) { return now.log += "rest", Outcome::done; }}}};
};

TEST_F(Agents, AnEventRaisesAGoalAndTheFirstPlanThatSuitsIsChosen) {
  EXPECT_EQ(step(), "rest");
  hungry = has_bread = true;
  EXPECT_EQ(step(), "bread rest");
  has_bread = false;
  EXPECT_EQ(step(), "cook rest");
}

TEST_F(Agents, AnIntentionOutlastsItsEventAndKeepsItsPlan) {
  hungry = true;
  step();
  hungry = false;
  has_bread = true;
  EXPECT_EQ(step(), "cook rest");
  cooking = Outcome::done;
  step();
  EXPECT_EQ(step(), "rest");
}

TEST_F(Agents, APlanThatFailsGivesWayToAnotherAndWithNoneLeftTheGoalIsDropped) {
  hungry = true;
  step();
  hungry = false;
  cooking = Outcome::failed;
  EXPECT_EQ(step(), "cook beg rest");
  EXPECT_EQ(step(), "rest");
}

TEST_F(Agents, ABusyPlanHoldsUpTheGoalsBelowIt) {
  hungry = true;
  cooking = Outcome::busy;
  EXPECT_EQ(step(), "cook ");
}

}  // namespace
}  // namespace jalad::tests

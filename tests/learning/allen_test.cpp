#include "behaviors/print.h"
#include "learning/ordering.h"
#include "tests/helpers/property.h"

namespace jalad::tests {
namespace {

using namespace learning;
using namespace behaviors;

Interval span(int start, int end) { return {game::Cycle(start), game::Cycle(end)}; }

TEST(Allen, AllThirteenRelationsAndWhatTheyReduceTo) {
  using enum Allen;
  const std::vector<std::pair<Interval, Allen>> cases{
      {span(0, 5), before},       {span(0, 10), meets},          {span(5, 15), overlaps},
      {span(10, 15), starts},     {span(12, 18), during},        {span(15, 20), finishes},
      {span(10, 20), equals},     {span(5, 20), finished_by},    {span(5, 25), contains},
      {span(10, 25), started_by}, {span(15, 25), overlapped_by}, {span(20, 25), met_by},
      {span(25, 30), after}};
  for (const auto& [interval, relation] : cases) {
    EXPECT_EQ(relate(interval, span(10, 20)), relation);
    EXPECT_EQ(precedes(relation), relation == before || relation == meets);
    EXPECT_EQ(lies_within(relation), relation == starts || relation == during ||
                                         relation == finishes || relation == equals);
  }
}

TEST(Ordering, TheNShapeKeepsItsRealDependencies) {
  const auto goal = [](const char* name) { return Step{Subgoal{{name}}}; };
  const Behavior behavior{.name = "n",
                          .goal = {"win"},
                          .body = arrange({{goal("a"), span(0, 2)},
                                           {goal("b"), span(1, 5)},
                                           {goal("c"), span(3, 8)},
                                           {goal("d"), span(6, 9)}})};
  EXPECT_EQ(to_text(behavior), R"(behavior n for win {
  parallel {
    achieve a as step1
    achieve b as step2
    achieve c after step1
    achieve d after step1, step2
  }
}
)");
}

/// Fills in which goals each goal waits for, and gives the goals in `steps` with all they wait for.
std::set<int> waits(const std::vector<Step>& steps, Flow flow, const std::set<int>& before,
                    std::map<int, std::set<int>>& waiting) {
  auto all = before;
  std::map<std::string, std::set<int>> named;
  for (const auto& step : steps) {
    auto own = flow == Flow::sequence ? all : before;
    for (const auto& name : step.after) own.insert(named.at(name).begin(), named.at(name).end());
    if (const auto* block = std::get_if<Block>(&step.what)) {
      own = waits(block->steps, block->flow, own, waiting);
    } else {
      const int goal = std::stoi(std::get<Subgoal>(step.what).goal.name);
      waiting[goal] = own;
      own.insert(goal);
    }
    named[step.name] = own;
    all.insert(own.begin(), own.end());
  }
  return all;
}

TEST(Ordering, AStepWaitsForExactlyThoseThatPrecededIt) {
  check_property(300, [] {
    std::vector<TimedStep> steps;
    for (int i = 0, count = pick(1, 9); i < count; ++i) {
      const int start = pick(0, 20);
      steps.push_back({{Subgoal{{std::to_string(i)}}}, span(start, start + pick(1, 9))});
    }
    std::map<int, std::set<int>> waiting;
    waits(arrange(steps), Flow::sequence, {}, waiting);
    for (int a = 0; a < std::ssize(steps); ++a) {
      for (int b = 0; b < std::ssize(steps); ++b)
        RC_ASSERT(waiting.at(b).contains(a) == (steps[a].when.end <= steps[b].when.start));
    }
  });
}

}  // namespace
}  // namespace jalad::tests

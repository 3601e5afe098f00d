#include <gmock/gmock.h>

#include <cmath>
#include <iostream>

#include "tests/helpers/property.h"
#include "tests/planexec/htn/blocks_world.h"

namespace jalad::tests {
namespace {

using htn::Network;
using Search = htn::Search<BlocksWorld>;
using State = BlocksWorld::State;

constexpr int weight = 5;

Search search_for(const State& start, const std::vector<std::pair<int, int>>& goal) {
  const auto world = std::make_shared<BlocksWorld>(static_cast<int>(start.size()), goal);
  return {world, start, world->tasks(), weight};
}

Search search_for(const State& start, const State& end) {
  std::vector<std::pair<int, int>> goal;
  goal.reserve(end.size());
  for (int block = 0; block < std::ssize(end); ++block) goal.emplace_back(block, end[block]);
  return search_for(start, goal);
}

htn::Plan first_finished(Search& search) {
  while (search.best()->abstractness > 0 && search.run(1) > 0) {
  }
  return search.best().value();
}

/// Carries out moves by the rules alone. It gives an empty state for one that is not allowed.
State after(State state, const std::vector<htn::Task>& moves) {
  const auto covered = [&](int place) {
    return place != std::ssize(state) && std::count(state.begin(), state.end(), place) > 0;
  };
  for (const auto move : moves) {
    const int block = BlocksWorld::block_of(move);
    const int place = BlocksWorld::place_of(move);
    if (!BlocksWorld::primitive(move) || block == place || covered(block) || covered(place))
      return {};
    state[block] = place;
  }
  return state;
}

std::pair<State, State> random_problem() {
  support::Random random{static_cast<std::uint64_t>(pick(0, 1'000'000))};
  const int blocks = pick(2, 6);
  auto start = BlocksWorld::random_state(blocks, random);
  return {start, BlocksWorld::random_state(blocks, random)};
}

TEST(TaskNetworks, AReductionKeepsTheOrderAndMergesWhatIsFreeTwice) {
  const auto network = Network({1, 2}).then(Network({3}))->beside(Network({4})).value();
  const auto reduced = network.reduced(0, Network({5, 4}).then(Network({6})).value()).value();
  std::vector<std::pair<int, int>> order;
  for (std::size_t a = 0; a < reduced.size(); ++a) {
    for (std::size_t b = 0; b < reduced.size(); ++b) {
      if (reduced.before(a, b)) order.emplace_back(reduced.task(a), reduced.task(b));
    }
  }
  EXPECT_EQ(reduced.size(), 5);
  using testing::Pair;
  EXPECT_THAT(order, testing::UnorderedElementsAre(Pair(5, 6), Pair(4, 6), Pair(5, 3), Pair(4, 3),
                                                   Pair(6, 3), Pair(2, 3)));
}

TEST(TaskNetworks, HaveALimitOnTheirSteps) {
  const Network full(std::vector<htn::Task>(Network::most_steps, 1));
  EXPECT_FALSE(full.then(Network({2})));
  EXPECT_FALSE(full.reduced(0, Network({2, 3})));
  EXPECT_EQ(full.reduced(0, Network({2}))->size(), Network::most_steps);
}

TEST(Relaxation, AddsUpTheNeedsAndTakesTheCheapestWay) {
  const htn::Relaxation relaxation{6,
                                   {{{1, 2}, {3}}, {{0}, {1}}, {{1}, {2}}, {{3}, {4}}, {{2}, {4}}}};
  EXPECT_THAT(relaxation.costs({0}),
              testing::ElementsAre(0, 1, 2, 4, 3, htn::Relaxation::unreachable));
}

TEST(BlocksWorld, SussmansAnomalyTakesThreeMoves) {
  auto search = search_for({3, 3, 0}, State{1, 2, 3});
  search.run(1000);
  EXPECT_TRUE(search.exhausted());
  const auto move = [](int block, int place) {
    return BlocksWorld::task(BlocksWorld::move, block, place);
  };
  EXPECT_THAT(search.best()->actions, testing::ElementsAre(move(2, 3), move(1, 2), move(0, 1)));
}

TEST(BlocksWorld, FinishedPlansAreValid) {
  check_property(100, [] {
    const auto [start, end] = random_problem();
    auto search = search_for(start, end);
    const auto plan = first_finished(search);
    RC_ASSERT(plan.rest.empty());
    RC_ASSERT(after(start, plan.actions) == end);
    RC_ASSERT(plan.cost == std::ssize(plan.actions));
  });
}

TEST(BlocksWorld, TheBestPlanNeverGetsWorseWithBudget) {
  check_property(60, [] {
    const auto [start, end] = random_problem();
    auto search = search_for(start, end);
    for (auto before = search.best().value(); search.steps() < 120 && search.run(pick(1, 5)) > 0;) {
      const auto now = search.best().value();
      RC_ASSERT(std::pair(now.abstractness, now.cost) <=
                std::pair(before.abstractness, before.cost));
      RC_ASSERT(!after(start, now.actions).empty());
      before = now;
    }
  });
}

TEST(BlocksWorld, ASearchThatIsStoppedAndCopiedGoesOnAsOneThatIsNot) {
  check_property(30, [] {
    const auto [start, end] = random_problem();
    auto whole = search_for(start, end);
    whole.run(40);
    auto first = search_for(start, end);
    const int taken = first.run(pick(0, 40));
    auto resumed = first;
    first.run(7);
    resumed.run(40 - taken);
    RC_ASSERT(resumed.best()->actions == whole.best()->actions);
    RC_ASSERT(resumed.best()->rest.hash() == whole.best()->rest.hash());
  });
}

/// Equal values share their ranks.
std::vector<double> ranks(const std::vector<int>& values) {
  std::vector<double> all;
  all.reserve(values.size());
  for (const int value : values) {
    const auto below =
        std::count_if(values.begin(), values.end(), [&](int other) { return other < value; });
    all.push_back(below + (std::count(values.begin(), values.end(), value) - 1) / 2.0);
  }
  return all;
}

TEST(BlocksWorld, AbstractnessRanksTasksAsTheWorkOfReducingThemDoes) {
  constexpr int blocks = 8;
  support::Random random{2002};
  std::vector<int> estimates;
  std::vector<int> work;
  while (work.size() < 200) {
    const auto start = BlocksWorld::random_state(blocks, random);
    const int block = random.below(blocks);
    const int place = random.below(blocks + 1);
    if (block == place || start[block] == place) continue;
    auto search = search_for(start, std::vector{std::pair(block, place)});
    const int estimate = search.best()->abstractness;
    ASSERT_EQ(first_finished(search).abstractness, 0);
    estimates.push_back(estimate);
    work.push_back(search.steps());
  }

  const auto x = ranks(estimates);
  const auto y = ranks(work);
  const double mean = (static_cast<double>(x.size()) - 1) / 2;
  const auto product = [&](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                              [&](double p, double q) { return (p - mean) * (q - mean); });
  };
  const double correlation = product(x, y) / std::sqrt(product(x, x) * product(y, y));
  std::cout << "Spearman's rank correlation: " << correlation << '\n';
  EXPECT_GE(correlation, 0.8);
}

}  // namespace
}  // namespace jalad::tests

#include "planexec/agent/arbiter.h"

#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Command;
using game::OrderKind;

struct Rationing : testing::Test {
  Rationing() {
    world.add_bases(0);
    for (int i = 0; i < 40; ++i)
      army.push_back(world.add("melee", 0, {5 + i % 20, 20 + i / 20}).id);
  }

  [[nodiscard]] Command move(int first, int count, game::Tile tile) const {
    return {{.kind = OrderKind::move,
             .actors = {army.begin() + first, army.begin() + first + count},
             .tile = tile},
            "squad"};
  }

  std::vector<Command> beat(std::vector<Command> commands = {}) {
    world.state.cycle += game::beat;
    return arbiter.ration(std::move(commands), world.view(), config);
  }

  std::vector<Command> next() {
    for (int i = 0; i < 120; ++i) {
      if (auto given = beat(); !given.empty()) return given;
    }
    return {};
  }

  World world;
  std::vector<game::UnitId> army;
  agent::Arbiter arbiter;
  agent::ArbiterConfig config{.orders_a_minute = 10};
};

TEST_F(Rationing, NoMinuteHasMoreThanTheLimitAndABusyOneNearlyThat) {
  check_property(20, [&] {
    arbiter = {};
    config.orders_a_minute = pick(1, 400);
    support::Random random{static_cast<std::uint64_t>(pick(0, 1000))};
    std::vector<game::Cycle> given;
    for (int i = 0; i < 600; ++i) {
      std::vector<Command> commands;
      commands.reserve(army.size());
      // A quiet stretch comes between two busy ones.
      for (int unit = 0; unit < (i / 150 == 1 ? 0 : 40); ++unit)
        commands.push_back(move(unit, 1, {random.below(32), random.below(32)}));
      given.insert(given.end(), beat(commands).size(), world.state.cycle);
    }
    const auto limit = static_cast<std::size_t>(config.orders_a_minute);
    for (std::size_t i = limit; i < given.size(); ++i)
      RC_ASSERT((given[i] - given[i - limit]).count() > 1800);
    RC_ASSERT(given.size() >= 3 * limit);
  });
}

TEST_F(Rationing, AGroupTakesAnOrderForEachSelectionThatItFills) {
  config.orders_a_minute = 600;
  const auto sizes = [&] {
    std::vector<std::size_t> all;
    for (const auto& command : beat({move(0, 40, {1, 1})}))
      all.push_back(command.order.actors.size());
    return all;
  };
  EXPECT_THAT(sizes(), testing::ElementsAre(18, 18, 4));
  config.group = 1;
  EXPECT_EQ(sizes().size(), 40U);
}

TEST_F(Rationing, APurchaseGoesFirstAndThenTheLargerGroupAndALaterOrderReplacesOneThatWaits) {
  const Command train{
      {.kind = OrderKind::train, .actors = {world.state.units[1].id}, .product = type("worker")},
      "plan"};
  EXPECT_THAT(beat({move(0, 1, {1, 1}), move(1, 9, {30, 1}), train}), testing::ElementsAre(train));
  EXPECT_THAT(beat({move(0, 1, {15, 15})}), testing::IsEmpty());
  EXPECT_THAT(next(), testing::ElementsAre(move(1, 9, {30, 1})));
  EXPECT_THAT(next(), testing::ElementsAre(move(0, 1, {15, 15})));
  EXPECT_THAT(next(), testing::IsEmpty());
}

TEST_F(Rationing, OrdersToNearlyOnePlaceBecomeOneAndThoseOfTheDeadLapse) {
  EXPECT_THAT(beat({move(0, 1, {10, 10}), move(1, 1, {12, 11}), move(39, 1, {30, 1})}),
              testing::ElementsAre(move(0, 2, {10, 10})));
  world.state.units.pop_back();
  EXPECT_THAT(next(), testing::IsEmpty());
}

}  // namespace
}  // namespace jalad::tests

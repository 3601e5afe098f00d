#include "simulator/simulator.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

TEST(Joining, AGameGoesOnWithItsIdsItsWorkAndItsWorkers) {
  World world;
  world.add_bases(4);
  world.add("worker", 1, {20, 20});
  simulator::Simulator first(rules(), world.state, {0, 1}, 1);
  first.kill(world.state.units[2].id);
  auto player = make_agent(parse(R"(behavior plan for win { parallel {
    build barracks up to 1  train worker up to 9  maintain gather(gold, 2)  maintain gather(wood, 1) } })"));
  while (first.state().cycle < game::Cycle(200)) {
    std::vector<game::Order> orders;
    for (const auto& command : player.act({first.state(), rules(), 0}))
      orders.push_back(command.order);
    first.advance(orders);
  }
  game::Position position{first.state(), {0, 1}, {}, {.gold = 600}};
  for (const auto& entry : player.plan().jobs) position.jobs.push_back(entry.job);
  ASSERT_GE(position.jobs.size(), 2U);

  simulator::Simulator second(rules(), position, 1);
  EXPECT_EQ(second.state().cycle, first.state().cycle);
  EXPECT_EQ(second.state().players[0].demand, first.state().players[0].demand);
  EXPECT_EQ(second.state().units.back().id, first.state().units.back().id);
  EXPECT_EQ(second.state().find(world.state.units[2].id), nullptr);
  for (int beat = 0; beat < 120; ++beat) {
    first.advance({});
    second.advance({});
  }
  const game::View went(first.state(), rules(), 0);
  const game::View joined(second.state(), rules(), 0);
  EXPECT_EQ(joined.count(type("barracks")), 1);
  EXPECT_EQ(joined.count(type("worker")), went.count(type("worker")));
  EXPECT_GT(went.me().stock.gold, position.state.players[0].stock.gold + 400);
  EXPECT_NEAR(joined.me().stock.gold, went.me().stock.gold, 300);
  EXPECT_EQ(joined.player(1).stock.gold, went.player(1).stock.gold + 600);
}

}  // namespace
}  // namespace jalad::tests

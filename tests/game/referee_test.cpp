#include "game/legality.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using testing::HasSubstr;
using testing::Optional;

TEST(RefereeLimits, TwoBuildingsCannotResearchOneUpgrade) {
  World world;
  world.state.players[0].stock = {9000, 9000, 9000};
  const auto first = world.add("unit-human-blacksmith", 0, {2, 2}).id;
  const auto second = world.add("unit-human-blacksmith", 0, {8, 2}).id;
  game::ResearchOrders earlier;
  const auto order = [&](game::UnitId smith, OrderKind kind = OrderKind::research) {
    world.state.cycle += game::beat;
    game::Order given{.kind = kind, .actors = {smith}, .product = rules().id("upgrade-sword1")};
    const auto view = world.view();
    return game::Referee(view, earlier).refusal(given);
  };
  EXPECT_EQ(order(first), std::nullopt);
  world.state.units[0].activity = game::Activity::researching;
  EXPECT_THAT(order(second), Optional(HasSubstr("already being researched")));
  EXPECT_EQ(order(first, OrderKind::cancel_research), std::nullopt);
  EXPECT_EQ(order(second), std::nullopt);
  // That one never began, as when the gold was gone.
  world.state.units[0].activity = game::Activity::idle;
  EXPECT_EQ(order(first), std::nullopt);
}

TEST(RefereeLimits, ATargetCannotStandInForWhatWasChecked) {
  World world;
  world.state.players[0].stock = {9000, 9000, 9000};
  const auto hall = world.add("unit-town-hall", 0, {2, 2}).id;
  const auto farm = world.add("unit-farm", 0, {8, 2}).id;
  auto& worker = world.add("unit-peasant", 0, {8, 8});
  worker.cargo = game::Resource::gold;
  const auto view = world.view();
  game::Referee referee(view);
  game::Order deliver{.kind = OrderKind::return_goods, .actors = {worker.id}, .target = hall};
  EXPECT_EQ(referee.refusal(deliver), std::nullopt);
  deliver.target = farm;
  EXPECT_THAT(referee.refusal(deliver), Optional(HasSubstr("cannot return_goods")));
  game::Order build{
      OrderKind::build, {worker.id}, game::Tile{12, 2}, hall, rules().id("unit-farm")};
  EXPECT_EQ(referee.refusal(build), std::nullopt);
  EXPECT_EQ(build.target, std::nullopt);
}

TEST(RefereeLimits, APlayerHasAtMost200UnitsAnd200Buildings) {
  World world(64);
  world.state.players[0].stock = {9000, 9000, 9000};
  const auto hall = world.add("hall", 0, {0, 0}).id;
  game::UnitId worker{};
  const auto refusals = [&] {
    world.count_food();
    const auto view = world.view();
    game::Order train{.kind = OrderKind::train, .actors = {hall}, .product = type("worker")};
    game::Order build{OrderKind::build, {worker}, {{50, 50}}, {}, type("farm")};
    return std::pair(game::Referee(view).refusal(train), game::Referee(view).refusal(build));
  };
  for (int i = 0; i < 199; ++i) worker = world.add("worker", 0, {i % 64, 40 + i / 64}).id;
  for (int i = 0; i < 198; ++i) world.add("farm", 0, {i % 32 * 2, 6 + i / 32 * 2});
  EXPECT_EQ(refusals(), std::pair(std::optional<std::string>(), std::optional<std::string>()));
  world.add("worker", 0, {60, 60});
  world.add("farm", 0, {30, 30});
  EXPECT_THAT(refusals().first, Optional(HasSubstr("only 200 units")));
  EXPECT_THAT(refusals().second, Optional(HasSubstr("only 200 buildings")));
}

}  // namespace
}  // namespace jalad::tests

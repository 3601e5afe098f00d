#include "tests/helpers/stage.h"

namespace jalad::tests {
namespace {

game::Rules hastened() {
  constexpr int haste = 5;
  auto data = rules().data();
  for (auto& type : data.types) {
    type.time /= haste;
    for (auto& way : type.harvests) {
      way.wait_at_source /= haste;
      way.wait_at_depot /= haste;
    }
  }
  return game::Rules(std::move(data));
}

}  // namespace

simulator::Simulator& Stage::engine() {
  static const auto brisk = hastened();
  if (!engine_) engine_.emplace(brisk, world.state, std::array{0, 1}, 1);
  return *engine_;
}

void Stage::advance(const std::vector<game::Order>& orders) {
  auto obeyed = orders;
  std::erase_if(obeyed, [&](const game::Order& order) {
    return order.kind == game::OrderKind::build && sites_to_block-- > 0;
  });
  engine().advance(obeyed);
  world.state = engine().state();
}

void Stage::kill(game::UnitId unit) {
  engine().kill(unit);
  const_cast<game::Unit*>(world.state.find(unit))->hit_points = 0;
}

}  // namespace jalad::tests

#include <gmock/gmock.h>

#include "behaviors/print.h"
#include "learning/learn.h"
#include "tests/helpers/puppet.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

TEST(Waves, AKindThatOnlyFollowedGoesAlongWithoutBeingWaitedFor) {
  Rehearsal game;
  auto& world = game.engine.world;
  world.state.units.back().hit_points = 100'000;
  world.add("barracks", 0, {12, 12});
  world.add("mill", 0, {16, 12});
  for (const int x : {12, 13, 14}) world.add("melee", 0, {x, 18});
  Puppet player;
  const game::Command attack{
      {.kind = game::OrderKind::attack, .tile = game::Tile{25, 25}}, "script", 0, {"destroy(all)"}};
  player.script.emplace(1, attack);
  player.make(16, "ranged", {"army(4)"});
  player.script.emplace(600, attack);

  const auto lesson = learning::learn(play_on(game.engine, {&player, nullptr}, 900), "shown",
                                      vocabulary(), *casebase::standard_features().get("standard"));
  EXPECT_THAT(to_text(lesson.library),
              testing::HasSubstr("attack all with 3 melee, 0 ranged reinforce 1"));
}

}  // namespace
}  // namespace jalad::tests

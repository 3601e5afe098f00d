#include "adaptation/anchored_places.h"

#include "game/walls.h"
#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

TEST(AnchoredPlaces, AWallIsAllOfAPieceAndClosesAllButAGate) {
  check_property(12, [] {
    World world(40);
    const int gap = pick(3, 10);
    for (int y = 0; y < 40; ++y) {
      if (y < 15 || y >= 15 + gap) world.paint({{17, y}, 1}, game::Ground::rock);
    }
    world.add("hall", 0, {3, pick(10, 22)});
    world.add("hall", 1, {34, 18});
    for (int farms = 0; farms < 7; ++farms) {
      const auto view = world.view();
      const auto site =
          adaptation::site_across({game::Anchor::choke}, type("farm"), game::Survey(view), view);
      RC_ASSERT(site.has_value());
      world.add("farm", 0, *site);
    }
    const auto view = world.view();
    RC_ASSERT(wall_of(game::Landmarks(view)).size() == 7U);
    RC_ASSERT(wall_gap(view) <= 2);
    const auto passable = game::passable_tiles(view);
    const auto walks = game::walk_distances(passable, {view.box(*view.own()[0])});
    passable.for_each([&](game::Tile tile) {
      RC_ASSERT(passable[tile] == 0 || walks[tile] < game::unreachable);
    });
  });
}

TEST(AnchoredPlaces, ASiteThatIsPromisedCountsAsPartOfTheWall) {
  World world(40);
  for (int y = 0; y < 40; ++y) {
    if (y < 18 || y >= 22) world.paint({{17, y}}, game::Ground::rock);
  }
  world.add("hall", 0, {3, 18});
  world.add("hall", 1, {34, 18});
  const auto view = world.view();
  const game::Survey survey(view, {{{16, 18}, 2}});
  auto passable = survey.passable();
  passable.fill(
      {adaptation::site_across({game::Anchor::choke}, type("farm"), survey, view).value(), 2}, 0);
  EXPECT_LT((game::walk_distances(passable, {{{3, 18}, 4}})[{30, 20}]), game::unreachable);
}

TEST(AnchoredPlaces, ASiteKeepsItsDistanceFromItsAnchorOnAnyMap) {
  for (const int side : {40, 128}) {
    World world(side);
    world.add("hall", 0, {2, 2});
    world.add("hall", 1, {side - 12, side - 6});
    const auto mine = world.add("unit-gold-mine", game::neutral_slot, {side - 4, side - 5});
    const auto view = world.view();
    support::Random random;
    const auto site = adaptation::site_at({.anchor = game::Anchor::enemy_mine, .ahead = -7},
                                          type("tower"), game::Survey(view), view, random);
    EXPECT_NEAR(game::distance({site.value(), 2}, view.box(mine)), 5, 1);
  }
}

}  // namespace
}  // namespace jalad::tests

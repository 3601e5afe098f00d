#include "game/geography.h"

#include "game/walls.h"
#include "tests/helpers/property.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Anchor;
using game::Ground;
using game::Tile;

/// A hall in the west and one in the east, with a ridge between them that has a gap.
World valley(int side, int ridge, int gap) {
  World world(side);
  const int middle = side / 2;
  for (int y = 0; y < side; ++y) {
    if (y < middle || y >= middle + gap) world.paint({{ridge, y}}, Ground::rock);
  }
  world.add("hall", 0, {3, middle});
  world.add("hall", 1, {side - 12, middle});
  world.add("unit-gold-mine", game::neutral_slot, {0, middle - 7});
  world.add("unit-gold-mine", game::neutral_slot, {side - 4, middle + 5});
  return world;
}

TEST(Geography, AGapInARidgeIsAChokePointBetweenTwoRegions) {
  const auto world = valley(48, 20, 5);
  const auto& geography = world.state.terrain->geography();
  EXPECT_EQ(geography.islands, 1);
  EXPECT_EQ(geography.regions.size(), 2);
  ASSERT_EQ(geography.chokes.size(), 1);
  EXPECT_EQ(geography.chokes[0].width, 5);
  EXPECT_EQ(geography.chokes[0].center.x, 20);
  EXPECT_NE((geography.region_at[{5, 5}]), (geography.region_at[{40, 5}]));
}

TEST(Geography, FollowsTheGroundAsItChanges) {
  auto world = valley(48, 20, 0);
  EXPECT_EQ(world.state.terrain->geography().islands, 2);
  world.paint({{20, 24}, 2}, Ground::land);
  EXPECT_EQ(world.state.terrain->geography().islands, 1);
  EXPECT_EQ(world.state.terrain->geography().chokes.size(), 1);
}

TEST(Landmarks, AGapThatIsEasilyWalkedRoundIsNotTheBasesChokePoint) {
  auto world = valley(48, 20, 5);
  EXPECT_NE(game::Landmarks(world.view()).own_choke(), nullptr);
  for (int y = 16; y < 22; ++y) world.paint({{20, y}}, Ground::land);
  EXPECT_EQ(game::Landmarks(world.view()).own_choke(), nullptr);
}

TEST(Landmarks, AShareOfTheWayScalesWithTheMapAndAnOffsetFromAnAnchorDoesNot) {
  for (const int side : {64, 128}) {
    const auto world = valley(side, 20, 5);
    const auto view = world.view();
    const game::Landmarks landmarks(view);
    EXPECT_NEAR(landmarks.locate({Anchor::way, 50}).tile.x, (side - 5) / 2.0, 1);
    const auto spot = landmarks.locate({.anchor = Anchor::enemy_mine, .ahead = -6, .left = 3});
    EXPECT_EQ(spot.tile, spot.anchor.center() + (Tile{-6, -3}));
    EXPECT_EQ(landmarks.from_anchor({Anchor::enemy_mine}, spot.tile),
              (game::Place{.anchor = Anchor::enemy_mine, .ahead = -6, .left = 3}));
    // As one faces east, the left is north.
    EXPECT_LT(landmarks.locate({Anchor::left_flank}).tile.y, side / 2 - 10);
    EXPECT_GT(landmarks.locate({Anchor::right_flank}).tile.y, side / 2 + 10);
  }
}

TEST(Landmarks, EveryPlaceIsOnTheMapWhateverIsLeftOfEitherSide) {
  check_property(60, [] {
    const int side = pick(6, 30);
    World world(side);
    const auto anywhere = [&] { return Tile{pick(0, side - 1), pick(0, side - 1)}; };
    for (int i = pick(0, 12); i > 0; --i) world.paint({anywhere(), pick(1, 6)}, Ground::water);
    // The middle of a flyer in the last row is beyond the map.
    for (int i = pick(0, 4); i > 0; --i)
      world.add(pick({"flyer", "worker"}), pick(0, 1),
                maybe() ? anywhere() : Tile{side - 1, side - 1});
    const auto view = world.view();
    const game::Landmarks landmarks(view);
    for (int anchor = 0; anchor < std::ssize(names(Anchor{})); ++anchor) {
      const game::Place place{Anchor{anchor}, pick(0, 100), "farm", pick(-40, 40), pick(-40, 40)};
      RC_ASSERT(view.terrain().ground().contains(landmarks.locate(place).tile));
      RC_ASSERT(!barrier_at(place, landmarks).line.empty());
    }
    RC_ASSERT(landmarks.explain(anywhere(), maybe()).number <= 100);
  });
}

TEST(Walls, ARowAcrossTheWayIsOneAndABlockBesideItIsNot) {
  auto world = valley(48, 20, 9);
  for (const Tile corner : {Tile{2, 36}, {4, 36}, {6, 36}, {4, 38}}) world.add("farm", 0, corner);
  EXPECT_TRUE(wall_of(game::Landmarks(world.view())).empty());
  EXPECT_EQ(wall_gap(world.view()), 0);
  for (const int y : {24, 26, 28}) world.add("farm", 0, {19, y});
  EXPECT_EQ(wall_of(game::Landmarks(world.view())).size(), 3);
  EXPECT_EQ(wall_gap(world.view()), 3);
}

}  // namespace
}  // namespace jalad::tests

#include "game/access.h"
#include "game/crossing.h"
#include "game/legality.h"
#include "game/oil.h"
#include "game/sorcery.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Access;
using game::Ground;
using game::OrderKind;
using game::Tile;

struct Strait : testing::Test {
  Strait() {
    world.add_bases(1);
    world.add_strait(19, 23);
  }
  [[nodiscard]] std::string verdict(game::Order order) const {
    return game::Referee(world.view()).refusal(order).value_or("legal");
  }
  [[nodiscard]] Access access(bool by_sea = true) const {
    const auto view = world.view();
    return access_to(view, view.enemies(), by_sea);
  }

  World world;
};

TEST_F(Strait, OnlyTransportsLieOverTheCoast) {
  const auto& waters = world.state.terrain->waters();
  EXPECT_EQ(waters.deep.at({18, 4}), 0);
  EXPECT_EQ(waters.deep.at({19, 4}), waters.deep.at({22, 30}));
  EXPECT_EQ(waters.deep.at({23, 4}), 0);
  EXPECT_EQ(waters.shallow.at({18, 4}), waters.shallow.at({23, 4}));
  world.paint({{18, 10}, 7}, Ground::coast);
  const auto& parted = world.state.terrain->waters();
  EXPECT_NE(parted.deep.at({19, 4}), parted.deep.at({19, 20}));
  EXPECT_EQ(parted.shallow.at({19, 4}), parted.shallow.at({19, 20}));
}

TEST_F(Strait, TheEasiestWayIsTaken) {
  EXPECT_EQ(access(), Access::water);
  EXPECT_EQ(access(false), Access::none);
  for (const auto& [ground, expected] : {std::pair{Ground::rock, Access::water},
                                         {Ground::wall, Access::wall},
                                         {Ground::forest, Access::forest},
                                         {Ground::land, Access::open}}) {
    world.paint({{18, 0}, 7}, ground);
    EXPECT_EQ(access(), expected);
  }
  world.paint({{18, 0}, 7}, Ground::rock);
  EXPECT_EQ(access(false), Access::rock);
  EXPECT_EQ(obstacles_in_the_way(world.view(), Access::rock).size(), 7U);
}

TEST_F(Strait, AWorkerBehindAMineCannotBeWalkedTo) {
  World pocket;
  pocket.add_bases(1);
  pocket.state.units.pop_back();
  pocket.paint({{24, 24}, 8}, Ground::forest);
  pocket.paint({{24, 27}, 3}, Ground::land);
  pocket.paint({{27, 28}}, Ground::land);
  pocket.add("worker", 1, {27, 28});
  EXPECT_TRUE(enemy_reachable(pocket.view()));
  pocket.add("unit-gold-mine", game::neutral_slot, {24, 27});
  EXPECT_FALSE(enemy_reachable(pocket.view()));
  EXPECT_THAT(trees_in_the_way(pocket.view()), testing::Not(testing::IsEmpty()));
}

TEST_F(Strait, PassengersTakeNoOrdersAndAreNoTargets) {
  const auto ship = world.add("transport", 0, {18, 10}).id;
  const auto ashore = world.add("melee", 0, {16, 10}).id;
  const game::Order board{.kind = OrderKind::board, .actors = {ashore}, .target = ship};
  const game::Order unload{.kind = OrderKind::unload, .actors = {ship}, .tile = Tile{24, 10}};
  EXPECT_THAT(verdict(unload), testing::HasSubstr("cannot unload"));
  const auto aboard = world.add("melee", 0, {18, 10}).id;
  EXPECT_EQ(verdict(unload), "legal");
  EXPECT_EQ(verdict({.actors = {aboard}}), "its actor is aboard a ship");
  EXPECT_EQ(verdict(board), "legal");
  for (int i = 0; i < 5; ++i) world.add("melee", 0, {18, 10});
  EXPECT_EQ(verdict(board), "the ship is full");
  EXPECT_FALSE(game::contains(game::ids(world.view(1).enemies()), aboard));
}

TEST_F(Strait, ASubmarineIsHiddenUntilADetectorSeesIt) {
  const game::Order attack{.kind = OrderKind::attack,
                           .actors = {world.add("destroyer", 0, {20, 10}).id},
                           .target = world.add("submarine", 1, {20, 14}).id};
  EXPECT_EQ(verdict(attack), "its target is hidden");
  EXPECT_EQ(world.view().enemies().size(), 1U);
  world.add("scout", 0, {15, 14});
  EXPECT_EQ(verdict(attack), "legal");
  EXPECT_EQ(world.view().enemies().size(), 2U);
}

TEST_F(Strait, TankersHaulOnlyFromOurOwnPlatforms) {
  const auto tanker = world.add("tanker", 0, {20, 3}).id;
  const auto haul = [&](const char* role, int owner, Tile tile) {
    return verdict({.kind = OrderKind::harvest,
                    .actors = {tanker},
                    .target = world.add(role, owner, tile).id});
  };
  EXPECT_EQ(haul("platform", 0, {20, 8}), "legal");
  EXPECT_NE(haul("platform", 1, {20, 12}), "legal");
  EXPECT_NE(haul("unit-oil-patch", game::neutral_slot, {20, 16}), "legal");
  EXPECT_NE(haul("unit-gold-mine", game::neutral_slot, {14, 20}), "legal");
}

TEST_F(Strait, OilThatCanBeGatheredMakesThingsObtainable) {
  world.state.players[0].stock.oil = 0;
  EXPECT_FALSE(obtainable(world.view(), type("smithy")));
  world.add("unit-oil-patch", game::neutral_slot, {20, 20});
  EXPECT_TRUE(obtainable(world.view(), type("smithy")));
  EXPECT_FALSE(obtainable_with_the_oil_at_hand(world.view(), type("smithy")));
  world.state.players[0].forbidden = {type("platform")};
  EXPECT_FALSE(obtainable(world.view(), type("smithy")));
}

TEST_F(Strait, NoShoreSiteShutsShipsIn) {
  for (int built = 0; built < 4; ++built) {
    const auto corner = shore_site(world.view(), type("shipyard"), {});
    ASSERT_TRUE(corner);
    EXPECT_TRUE(can_place(world.view(), type("shipyard"), *corner));
    world.add("shipyard", 0, *corner);
    for (const char* ship : {"transport", "destroyer"}) {
      const auto free = navigable(world.view(), rules()[type(ship)]);
      game::Distances ways(free, {{{22, 0}}});
      free.for_each_in(free.whole(), [&](Tile berth) {
        EXPECT_LT(ways.nearest({berth}), game::unreachable)
            << ship << ' ' << berth.x << ',' << berth.y;
      });
    }
  }
}

TEST_F(Strait, ALandingKeepsOutOfTheReachOfTowers) {
  const auto& ship = world.add("transport", 0, {18, 26});
  const auto beach = [&] {
    return find_piers(world.view(), {&ship, {25, 27}, {17, 27}}).at(0).berth;
  };
  EXPECT_GT(beach().y, 22);
  world.add("guard-tower", 1, {26, 30});
  EXPECT_LT(beach().y, 22);
  EXPECT_EQ(beach().x, 23);
}

struct Sorcery : testing::Test {
  game::Unit& caster(const char* role, int slot, const std::vector<const char*>& known) {
    for (const char* upgrade : known)
      world.state.players[slot].researched.push_back(rules().id(upgrade));
    auto& unit = world.add(role, slot, {5, 10});
    unit.mana = game::most_mana;
    return unit;
  }
  [[nodiscard]] std::optional<game::Order> choice(
      const game::Unit& unit, const std::vector<std::string>& favored = {}) const {
    return best_cast(world.view(unit.owner), unit, favored, {});
  }
  World world;
};

TEST_F(Sorcery, AStormFallsOnTheEnemyAndNotOnOurOwn) {
  const auto& mage = caster("caster", 0, {"upgrade-blizzard"});
  EXPECT_FALSE(choice(mage));
  for (int y = 9; y < 13; ++y) world.add("melee", 1, {15, y});
  EXPECT_EQ(choice(mage).value().spell, "spell-blizzard");
  EXPECT_EQ(choice(mage)->tile->x, 15);
  for (int y = 9; y < 13; ++y) world.add("cavalry", 0, {14, y});
  EXPECT_FALSE(choice(mage));
}

TEST_F(Sorcery, BloodlustGoesToTheDearestFighterThatLacksIt) {
  const auto& ogre = caster("elite-cavalry", 1, {"upgrade-bloodlust"});
  const auto grunt = world.add("melee", 1, {9, 10}).id;
  auto& other = world.add("cavalry", 1, {9, 11});
  world.add("melee", 0, {12, 10});
  EXPECT_EQ(choice(ogre).value().target, other.id);
  other.charms[game::Charm::bloodlust] = true;
  EXPECT_EQ(choice(ogre).value().target, grunt);
}

TEST_F(Sorcery, ManaIsKeptForAFavoredSpell) {
  auto& mage = caster("caster", 0, {"upgrade-slow", "upgrade-polymorph"});
  world.add("cavalry", 1, {9, 10});
  mage.mana = 100;
  EXPECT_TRUE(choice(mage));
  EXPECT_FALSE(choice(mage, {"spell-polymorph"}));
  mage.mana = 200;
  EXPECT_EQ(choice(mage, {"spell-polymorph"}).value().spell, "spell-polymorph");
}

TEST_F(Sorcery, EachRaceHasTheSpellOnTheSameButton) {
  EXPECT_EQ(rules().spell_for("spell-blizzard", game::Race::orc), "spell-death-and-decay");
  EXPECT_EQ(rules()[type("upgrade-bloodlust")].name, "upgrade-healing");
  EXPECT_EQ(rules()[type("upgrade-bloodlust", game::Race::orc)].name, "upgrade-bloodlust");
}

TEST_F(Sorcery, RulesWithASpellThatCouldNotBeWorkedAreRefused) {
  auto data = rules().data();
  data.spells[0].radius = 1'000'000;
  EXPECT_THAT(input_error([&] { game::Rules{data}; }), testing::HasSubstr("out of range"));
  data = rules().data();
  data.spells[0].working = game::Working::charm;
  EXPECT_THAT(input_error([&] { game::Rules{data}; }), testing::HasSubstr("\"charm\""));
}

}  // namespace
}  // namespace jalad::tests

#include "arena/arena.h"
#include "arena/measures/battles.h"
#include "planexec/tactics/squads.h"
#include "stratagus_bridge/files/map_file.h"
#include "support/temporary_folder.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Tile;
using testing::Contains;

/// All our soldiers as one squad, on each engine. The enemy's only defend themselves, unless they
/// chase.
struct Sortie : testing::TestWithParam<std::string> {
  void SetUp() override {
    if (GetParam() == "stratagus" && installation.program.empty())
      GTEST_SKIP() << "JALAD_STRATAGUS is not set";
    world.add("hall", 0, {1, 30});
  }

  void add(int count, const char* role, int owner, Tile corner) {
    for (int i = 0; i < count; ++i) world.add(role, owner, corner + Tile{i / 4, i % 4});
  }
  [[nodiscard]] game::View view(int slot = 0) const { return {engine->state(), rules(), slot}; }
  [[nodiscard]] game::Units soldiers(int slot = 0) const {
    return game::only(view(slot).own(),
                      [](const game::Unit& unit) { return rules()[unit.type].is_soldier(); });
  }
  [[nodiscard]] int health() const {
    int sum = 0;
    for (const auto* unit : soldiers()) sum += unit->hit_points;
    return sum;
  }
  [[nodiscard]] int enemies(const char* role) const {
    return game::count_if(view().enemies(), [&](const game::Unit& unit) {
      return unit.type == type(role, game::Race::orc);
    });
  }

  /// Gives the hit points that our soldiers lost.
  int run(const tactics::TacticsConfig& config, int cycles, const std::function<bool()>& over) {
    wargus_files::write_map(folder / "sortie.smp", world.state, rules());
    engine = arena::Arena(rules(), {GetParam(), installation})
                 .make_engine({folder / "sortie.smp", {{{0, ""}, {1, ""}}}});
    const int full = health();
    tactics::Squads squads;
    tactics::Squads chasers;
    states.clear();
    while (engine->state().cycle.count() < cycles && !soldiers().empty() && !over()) {
      traces::Events events;
      auto commands = squads.act(view(), {{1, 0, game::ids(soldiers()), "all"}}, config, &events);
      for (const auto& event : events)
        states.push_back(std::get<traces::SquadChanged>(event).state);
      if (chasing) {
        for (auto& command : chasers.act(view(1), {{1, 0, game::ids(soldiers(1)), "army"}},
                                         tactics::TacticsConfig::plain()))
          commands.push_back(std::move(command));
      }
      std::vector<game::Order> orders;
      orders.reserve(commands.size());
      for (const auto& command : commands) orders.push_back(command.order);
      engine->advance(orders);
    }
    return full - health();
  }

  stratagus_bridge::Installation installation{RealEngineTest::variable("JALAD_STRATAGUS"),
                                              RealEngineTest::variable("JALAD_WARGUS_DATA")};
  World world{64};
  bool chasing = false;
  support::TemporaryFolder folder;
  std::unique_ptr<game::Engine> engine;
  std::vector<std::string> states;
};

TEST_P(Sortie, GoesRoundATowerWhenASafeWayExists) {
  add(4, "melee", 0, {9, 30});
  add(4, "ranged", 0, {7, 30});
  world.add("guard-tower", 1, {32, 31});
  world.add("farm", 1, {58, 31});
  const auto razed = [&] { return enemies("farm") == 0; };
  EXPECT_EQ(run({}, 4000, razed), 0);
  EXPECT_TRUE(razed());
  EXPECT_EQ(enemies("guard-tower"), 1);
  EXPECT_GT(run(tactics::TacticsConfig::plain(), 4000, razed), 0);
}

TEST_P(Sortie, TakesATowerThatGuardsTheOnlyWay) {
  for (int y = 0; y < 64; y += 2) {
    if (y < 28 || y > 34) world.paint({{32, y}, 2}, game::Ground::rock);
  }
  add(8, "melee", 0, {8, 30});
  world.add("guard-tower", 1, {36, 31});
  world.add("farm", 1, {58, 31});
  run({}, 5000, [&] { return view().enemies().empty(); });
  EXPECT_THAT(view().enemies(), testing::IsEmpty());
}

TEST_P(Sortie, BesiegesATowerFromBeyondItsReach) {
  add(4, "melee", 0, {9, 30});
  add(2, "siege", 0, {7, 30});
  world.add("guard-tower", 1, {40, 31});
  EXPECT_EQ(run({}, 5000, [&] { return view().enemies().empty(); }), 0);
  EXPECT_THAT(view().enemies(), testing::IsEmpty());
  EXPECT_THAT(states, Contains("engage/besiege"));
}

TEST_P(Sortie, RetreatsFromAFightThatItWouldLoseAndHoldsAChokePoint) {
  for (int y = 0; y < 64; y += 2) {
    if (y < 30 || y > 32) world.paint({{20, y}, 2}, game::Ground::rock);
  }
  add(5, "melee", 0, {24, 30});
  add(12, "melee", 1, {52, 30});
  const auto never = [] { return false; };
  EXPECT_EQ(run({}, 1600, never), 0);
  EXPECT_THAT(states, testing::IsSupersetOf({"withdraw/flee/rout", "withdraw/secure"}));
  for (const auto* unit : soldiers())
    EXPECT_THAT(unit->tile.x, testing::AllOf(testing::Gt(13), testing::Lt(21)));
  run(tactics::TacticsConfig::plain(), 1600, never);
  EXPECT_THAT(soldiers(), testing::IsEmpty());
}

TEST_P(Sortie, ArchersCoverAFlight) {
  add(4, "ranged", 0, {44, 30});
  add(12, "melee", 1, {47, 30});
  chasing = true;
  run({}, 300, [] { return false; });
  EXPECT_THAT(states, Contains("withdraw/flee/covered"));
}

TEST_P(Sortie, MeleeMeetsTheEnemyAheadOfRangedThatSetOutFirst) {
  add(4, "melee", 0, {7, 30});
  add(4, "ranged", 0, {14, 30});
  add(5, "melee", 1, {52, 30});
  run({}, 3000, [&] { return game::contains(states, "engage/fight/clash"); });
  std::map<bool, int> progress;
  for (const auto* unit : soldiers()) progress[unit->type == type("melee")] += unit->tile.x;
  EXPECT_GT(progress[true], progress[false]);
}

TEST_P(Sortie, SquadsBeatAttackMoveWithEqualArmies) {
  const arena::Arena arena(rules(), {GetParam(), installation});
  int wins = 0;
  for (int seed = 1; seed <= 12; ++seed)
    wins +=
        arena::fight_battle(
            seed, {}, [&](const game::Setup& setup) { return arena.make_engine(setup); }, rules())
                .won
            ? 1
            : 0;
  EXPECT_GE(wins, 10);
}

INSTANTIATE_TEST_SUITE_P(Builtin, Sortie, testing::Values("builtin"));
INSTANTIATE_TEST_SUITE_P(Real, Sortie, testing::Values("stratagus"));

}  // namespace
}  // namespace jalad::tests

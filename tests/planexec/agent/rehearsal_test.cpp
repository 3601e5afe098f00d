#include "planexec/agent/rehearsal.h"

#include <semaphore>

#include "arena/match/builtin_stage.h"
#include "planexec/plan_choice.h"
#include "simulator/simulator.h"
#include "support/temporary_folder.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using traces::Occasion;

/// Retrieval favors the plan that cannot hit the enemy's flyer.
constexpr auto rival_plans = R"(
  behavior footmen for win { train melee up to 2 repeat until enemies(all) == 0 { attack all with 2 melee }
                             episode win outcome 1 in () }
  behavior archers for win { train ranged up to 5 repeat until enemies(all) == 0 { attack all with 5 ranged } }
  behavior farmer for win { build farm up to 9 episode win outcome 1 in () })";

/// Counts its games, and can hold them up or change how they begin.
struct WatchedStage : arena::BuiltinStage {
  explicit WatchedStage(const support::Path& cache = {}) : BuiltinStage(rules(), cache) {}

  [[nodiscard]] agent::Playing start(const game::Position& position, int seed) const override {
    gate.acquire();
    gate.release();
    auto changed = position;
    if (tamper) tamper(changed.state, games);
    ++games;
    return BuiltinStage::start(changed, seed);
  }

  [[nodiscard]] traces::Rehearsal opening(
      const std::string& key, const std::function<traces::Rehearsal()>& rehearse) const override {
    auto answer = BuiltinStage::opening(key, rehearse);
    answered.release();
    return answer;
  }

  std::function<void(game::State&, int game)> tamper;
  mutable std::counting_semaphore<> answered{0};
  mutable std::atomic<int> games = 0;
  mutable std::binary_semaphore gate{1};
};

struct Rehearsing : testing::Test {
  Rehearsing() {
    world.add_bases(2);
    world.state.units.back().hit_points = 30;
    world.add("barracks", 0, {12, 6});
    world.add("barracks", 0, {17, 6});
    world.add("mill", 0, {1, 22});
    world.state.players[0].stock = {4000, 1000, 0};
    config.opening_horizon = config.horizon = game::Cycle(4500);
  }

  agent::Agent agent(int seed = 1, bool in_background = false) {
    auto made = make_agent(parse(cases));
    made.revise(
        std::make_shared<planexec::Knowledge>(made.knowledge().cases, planexec::PlannerConfig()),
        seed, {});
    made.rehearse_on(stage, config, in_background);
    return made;
  }

  /// The choices that came of rehearsals.
  std::vector<traces::Retrieval> play(agent::Agent player, int cycles,
                                      const std::function<void(game::Engine&)>& on_beat = {}) {
    simulator::Simulator engine(rules(), world.state, {0, 1}, 1);
    traces::Trace trace;
    report = arena::play_match(engine, rules(),
                               {{.players = {{0, "a"}, {1, "b"}}},
                                {&player, nullptr},
                                game::Cycle(cycles),
                                {&trace},
                                on_beat});
    std::vector<traces::Retrieval> found;
    taken_up.clear();
    for (const auto& [state, events] : trace.frames) {
      for (const auto& event : events) {
        const auto* retrieval = std::get_if<traces::Retrieval>(&event);
        if (retrieval == nullptr || !retrieval->rehearsal) continue;
        found.push_back(*retrieval);
        taken_up.push_back(state.cycle.count());
      }
    }
    return found;
  }

  void add_enemy_flyer() { world.add("flyer", 1, {30, 30}).hit_points = 20; }

  World world;
  std::string cases = rival_plans;
  agent::RehearsalConfig config;
  std::shared_ptr<WatchedStage> stage = std::make_shared<WatchedStage>();
  arena::Report report;
  std::vector<int> taken_up;
};

TEST_F(Rehearsing, TheSoundPlanThatWinsIsChosenOverTheOneThatRetrievalFavors) {
  add_enemy_flyer();
  const auto choices = play(agent(), 6000);
  ASSERT_EQ(choices.size(), 1U);
  EXPECT_EQ(choices[0].chosen, "archers");
  const auto& plans = choices[0].rehearsal->plans;
  ASSERT_EQ(plans.size(), 2U);
  EXPECT_EQ(plans[0].games.at(0).result, game::Result::win);
  EXPECT_NE(plans[1].games.at(0).result, game::Result::win);
  EXPECT_THAT(*choices[0].candidates.at(2).excluded, testing::HasSubstr("not sound"));
  EXPECT_EQ(report.result, game::Result::win);

  config.enabled = false;
  EXPECT_THAT(play(agent(), 6000), testing::IsEmpty());
  EXPECT_NE(report.result, game::Result::win);
}

TEST_F(Rehearsing, AnOpeningIsWorkedOutOnceForAllSeedsAndACacheChangesNothing) {
  const support::TemporaryFolder cache;
  const auto uncached = play(agent(), 900);
  const auto ending = report.state_hash;
  const int games = stage->games;
  ASSERT_GT(games, 0);
  EXPECT_EQ(play(agent(2), 2).at(0).rehearsal, uncached.at(0).rehearsal);
  EXPECT_EQ(stage->games, games);

  const auto with_files = [&] {
    stage = std::make_shared<WatchedStage>(cache.path());
    EXPECT_EQ(play(agent(), 900), uncached);
    EXPECT_EQ(report.state_hash, ending);
    return stage->games.load();
  };
  EXPECT_EQ(with_files(), games);
  EXPECT_EQ(with_files(), 0);
  const auto file = std::filesystem::directory_iterator(cache / "openings")->path();
  auto text = support::read_text(file);
  support::write_file(file, text.replace(text.find("footmen"), 7, "archers"));
  EXPECT_EQ(with_files(), games);

  world.state.players[0].stock.gold += 100;
  play(agent(), 2);
  EXPECT_GT(stage->games, games);
}

TEST_F(Rehearsing, ItKeepsWithinItsWork) {
  const int usual = play(agent(), 2).at(0).rehearsal->work;
  config.opening_work = usual / 4;
  const auto short_one = *play(agent(), 2).at(0).rehearsal;
  EXPECT_LE(short_one.work, config.opening_work);
  for (const auto& plan : short_one.plans) EXPECT_EQ(plan.games.size(), 1U);
}

TEST_F(Rehearsing, AnUnluckyPlanIsCalledBackWhenAsTheEnemyItBeatsTheFinalists) {
  constexpr int plans = 5;
  config.rivals = plans;
  config.evidence_weight = 0;
  cases = R"(behavior strong for win { train melee up to 6 attack all with 6 melee
                                       episode win outcome 1 in () })";
  for (int i = 1; i < plans; ++i)
    cases += fmt::format(" behavior weak-{} for win {{ attack all with {} flyer }}", i, i);
  world = World();
  for (const int slot : {0, 1}) {
    for (const auto* role : {"barracks", "farm", "farm"})
      world.add(role, slot, {4 * static_cast<int>(world.state.units.size()), 20 * slot})
          .hit_points = 100;
    world.state.players[slot].stock = {4000, 0, 0};
  }
  // In each game of the first round, the first plan has no gold and is hurt.
  stage->tamper = [](game::State& state, int game) {
    if (game >= plans * plans || game % plans != 0) return;
    state.players[0].stock = {};
    state.units[0].hit_points = 1;
  };

  const auto choice = play(agent(), 2).at(0);
  EXPECT_EQ(choice.chosen, "strong");
  const auto& tried = choice.rehearsal->plans;
  ASSERT_EQ(tried.size(), std::size_t{plans});
  ASSERT_EQ(tried[0].games.size(), tried[1].games.size());
  for (std::size_t i = 0; i < tried[0].games.size(); ++i) {
    EXPECT_EQ(tried[0].games[i].against, tried[1].games[i].against);
    EXPECT_TRUE(i >= plans || tried[0].games[i].score < tried[1].games[i].score ||
                tried[0].games[i].against == "strong");
  }
}

TEST_F(Rehearsing, ALostWaveAndASpentMineCallForAnother) {
  config.pause = game::Cycle(30);
  world.state.players[0].stock = {1300, 5000, 0};
  world.state.units[0].amount = 100;
  world.state.units[6].hit_points = 1200;
  const auto choices = play(agent(), 2400, [](game::Engine& engine) {
    for (const auto& unit : engine.state().units) {
      if (unit.owner == 0 && rules()[unit.type].is_soldier() && unit.tile.y > 14)
        engine.kill(unit.id);
    }
  });
  std::vector<Occasion> occasions;
  occasions.reserve(choices.size());
  for (const auto& choice : choices) occasions.push_back(choice.rehearsal->occasion);
  EXPECT_THAT(occasions, testing::IsSupersetOf(
                             {Occasion::opening, Occasion::lost_wave, Occasion::spent_mine}));
}

TEST_F(Rehearsing, APlanThatCannotFinishTheEnemyGivesWayToOneThatCan) {
  add_enemy_flyer();
  world.state.players[0].stock.gold = 20'000;
  config.opening_work = 0;
  const auto choices = play(agent(), 12'000);
  ASSERT_FALSE(choices.empty());
  EXPECT_EQ(choices[0].rehearsal->occasion, Occasion::finished_plan);
  EXPECT_EQ(choices[0].chosen, "archers");
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Rehearsing, AgainstAPersonNoBeatWaitsAndTheAnswerComesAtItsCycle) {
  add_enemy_flyer();
  const auto direct = play(agent(), 2);
  stage = std::make_shared<WatchedStage>();
  // Were a beat to wait for the rehearsal, the gate would never open.
  stage->gate.acquire();
  const auto choices = play(agent(1, true), 900, [&](game::Engine& engine) {
    if (engine.state().cycle != game::Cycle(301)) return;
    stage->gate.release();
    stage->answered.acquire();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));  // For the thread to hand it over.
  });
  ASSERT_FALSE(choices.empty());
  EXPECT_EQ(choices[0].rehearsal, direct.at(0).rehearsal);
  EXPECT_EQ(choices[0].chosen, "archers");
  EXPECT_EQ(taken_up[0], 1 + config.opening_delay.count());
}

TEST(Lookout, NotesANewKindOfEnemyAndKnowsTheEnemysStockOnlyByWhatItSees) {
  World world;
  world.add_bases(1);
  auto& peon = world.add("worker", 1, {20, 20});
  peon.cargo = game::Resource::gold;
  peon.amount = 100;
  world.state.players[1].stock = {77'777, 55'555, 0};
  planexec::Plan plan;
  agent::Lookout lookout;
  const auto look = [&](int cycle) {
    world.state.cycle = game::Cycle(cycle);
    lookout.watch(world.view(), plan, {{"usual", {.makes = {{"barracks", 1}}}}});
    return lookout.position(world.view(), plan);
  };
  EXPECT_EQ(look(1).state.players[1].stock, world.state.players[0].stock);
  EXPECT_EQ(lookout.change()->occasion, Occasion::opening);
  lookout.clear();
  plan.nodes[planexec::Plan::root] = {};

  peon.amount = 0;
  EXPECT_EQ(look(16).state.players[1].stock.gold, 2100);
  EXPECT_FALSE(lookout.change());

  // Five grunts cost 900 more than it can have had, and that took two minutes.
  for (int i = 0; i < 5; ++i) world.add("melee", 1, {20 + i, 22});
  const auto position = look(3601);
  EXPECT_EQ(position.state.players[1].stock.gold, 0);
  EXPECT_EQ(position.gifts.gold, 450);
  EXPECT_EQ(lookout.change()->cause, "the enemy has its first melee");

  lookout.clear();
  world.add("barracks", 1, {14, 26});
  look(3616);
  EXPECT_FALSE(lookout.change());
}

TEST(Shortlist, TakesPlansThatDifferBeforeCopiesOfTheBest) {
  const auto text = [](const char* name, const char* role, double outcome) {
    return fmt::format(
        "behavior {} for win {{ train {} up to 9 attack all episode win outcome {} in (gold 2000) "
        "}}\n",
        name, role, outcome);
  };
  const auto player = make_agent(
      parse(text("best", "melee", 1) + text("copy", "melee", 0.9) + text("other", "ranged", 0.5)));
  World world;
  world.add_bases(1);
  std::vector<std::string> names;
  for (const auto& one : shortlist(proposals(player.knowledge(), world.view()), 2, rules()))
    names.push_back(one.outline->plan);
  EXPECT_THAT(names, testing::ElementsAre("best", "other"));

  const auto& plans = player.knowledge().plans;
  const std::map<std::string, int> owned{{"ranged", 3}, {"farm", 2}};
  EXPECT_EQ(misfit(plans.at("other"), owned, rules()), 0);
  EXPECT_GT(misfit(plans.at("best"), owned, rules()), 1);
}

}  // namespace
}  // namespace jalad::tests

#include "planexec/reflexes/reflexes.h"

#include "arena/arena.h"
#include "arena/repair/mending.h"
#include "planexec/agent/agent.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/stage.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using testing::HasSubstr;
using testing::IsEmpty;

std::shared_ptr<const reflexes::Program> program(const reflexes::ReflexConfig& config = {}) {
  return std::make_shared<reflexes::Program>(config, vocabulary());
}

struct Reflexes : testing::Test {
  Reflexes() { world.add_bases(6); }

  std::vector<game::Command> beats(int count = 1) {
    std::vector<game::Command> all;
    for (; count > 0; --count, world.state.cycle += game::beat) {
      for (auto& command : layer.act(world.view(), {}, events)) all.push_back(std::move(command));
    }
    return all;
  }
  std::vector<game::Unit*> workers() {
    std::vector<game::Unit*> all;
    for (auto& unit : world.state.units) {
      if (rules()[unit.type].is_worker()) all.push_back(&unit);
    }
    return all;
  }
  void send_to_mine() {
    for (auto* worker : workers()) {
      worker->activity = game::Activity::busy;
      worker->target = world.view().mines()[0]->tile;
    }
  }
  void use_lua(const std::string& lua,
               const std::string& drive = "(d (trigger (ready)) go (hz 2))") {
    layer = reflexes::Reflexes(program({.plan = "((SDC r (drives (" + drive + "))))", .lua = lua}));
  }

  World world;
  reflexes::Reflexes layer{program()};
  traces::Events events;
};

TEST_F(Reflexes, PutIdleWorkersToWorkOnceThePlanHasHadItsTurn) {
  EXPECT_THAT(beats(3), IsEmpty());
  const auto command = beats(3).at(0);
  EXPECT_EQ(command.order.kind, OrderKind::harvest);
  EXPECT_EQ(command.layer + " " + command.origin, "reflex work/work");
}

TEST_F(Reflexes, AHuntedWorkerFleesInTheSameBeatAndIsReturnedToItsMine) {
  send_to_mine();
  const auto worker = *workers()[0];
  for (int i = 0; i < 4; ++i)
    world.add("cavalry", 1, worker.tile + game::Tile{1, 1}).target = worker.tile;
  const auto flight = beats().at(0).order;
  EXPECT_EQ(flight.kind, OrderKind::move);
  EXPECT_GT(steps(*flight.tile, worker.tile + game::Tile{1, 1}), 3);
  EXPECT_TRUE(layer.borrowed().contains(worker.id));

  world.state.units.resize(world.state.units.size() - 4);
  const auto back = beats(8).at(0);
  EXPECT_EQ(back.origin, "returned");
  EXPECT_EQ(back.order.target, world.view().mines()[0]->id);
  EXPECT_THAT(layer.borrowed(), IsEmpty());
}

TEST_F(Reflexes, WorkersTurnOnALoneRaiderAndIdleSoldiersAnswerIt) {
  send_to_mine();
  const auto place = workers()[0]->tile + game::Tile{1, 1};
  const auto raider = world.add("melee", 1, place).id;
  const auto guard = world.add("melee", 0, {30, 1}).id;
  const auto commands = beats();
  ASSERT_EQ(commands.size(), 7U);
  EXPECT_EQ(commands[0].order.target, raider);
  EXPECT_THAT(commands[6].order.actors, testing::ElementsAre(guard));
}

TEST_F(Reflexes, WorkersTurnOnAnEnemyWorkerThatStrikesAndLetOneGoThatPassesBy) {
  send_to_mine();
  const auto victim = workers()[0]->tile;
  auto& stranger = world.add("worker", 1, victim + game::Tile{1, 1});
  stranger.target = {30, 1};
  EXPECT_THAT(beats(4), IsEmpty());
  stranger.target = victim;
  const auto commands = beats();
  ASSERT_EQ(commands.size(), 6U);
  EXPECT_EQ(commands[0].order.target, stranger.id);
}

TEST_F(Reflexes, IdleSoldiersPullDownABuildingInOurBaseButATowerOnlyIfTheyAreEnough) {
  send_to_mine();
  const game::Tile site{12, 3};
  world.add("guard-tower", 1, site);
  world.add("melee", 0, {22, 1});
  EXPECT_THAT(beats(4), IsEmpty());
  for (int i = 0; i < 7; ++i) world.add("melee", 0, {23 + i, 1});
  EXPECT_EQ(beats(2).at(0).order.tile, site);

  world.state.units.resize(world.state.units.size() - 9);
  world.add("tower", 1, site);
  world.add("melee", 0, {22, 1});
  EXPECT_EQ(beats(2).at(0).order.tile, site);
}

TEST_F(Reflexes, RepairABuildingThatIsBadlyDamaged) {
  send_to_mine();
  world.state.players[0].stock = {500, 500};
  auto& farm = world.add("farm", 0, {14, 14});
  farm.hit_points -= 10;
  EXPECT_THAT(beats(4), IsEmpty());
  farm.hit_points = 50;
  const auto commands = beats(8);
  ASSERT_EQ(commands.size(), 1U);
  EXPECT_EQ(commands[0].order.target, farm.id);
}

TEST_F(Reflexes, LuaAddsSensesAndActsWhoseMemoryACopyKeeps) {
  use_lua(R"(
    local forgotten = 0
    function senses.ready() return sensor("count", "worker") == 6 end
    function acts.go(memory)
      local worker = own("worker")[1]
      forgotten = forgotten + 1
      memory[worker.id] = {steps = (memory[worker.id] or {steps = 0}).steps + 1}
      borrow(worker, 30)
      order{kind = "move", units = {worker}, x = memory[worker.id].steps, y = forgotten}
      return true
    end)");
  EXPECT_EQ(beats(2).at(1).order.tile, (game::Tile{2, 1}));
  EXPECT_EQ(layer.borrowed().size(), 1U);
  auto copy = layer;
  EXPECT_EQ(beats(2).at(1).order.tile->x, 4);
  layer = copy;
  EXPECT_EQ(beats().at(0).order.tile->x, 3);
}

TEST_F(Reflexes, LuaGetsTheArgumentsOfItsCall) {
  use_lua(R"(function senses.ready(_, given) return given[1] == "a\tb" and given.sure end
             function acts.go(_, given) order{kind = given.how, units = {1}, x = given[1], y = given[3]} end)",
          R"((d (trigger ((ready("a\tb", $sure=true) true))) go(3, nil, 4, $how='move) (hz 2)))");
  EXPECT_EQ(beats().at(0).order.tile, (game::Tile{3, 4}));
  use_lua("function senses.ready(_, given) return given == nil end",
          "(d (trigger (ready)) succeed (hz 2))");
  events.clear();
  beats();
  EXPECT_EQ(events.size(), 1U);
}

TEST_F(Reflexes, ArgumentsThatGoNowhereAreWarnedOf) {
  EXPECT_THAT(
      program({.plan = "((AP s (work(3))) (DC r (drives ((d s(1)) (e s($n=1))))))"})->warnings("p"),
      testing::ElementsAre(HasSubstr("p:1:9: 'work' ignores its arguments"),
                           HasSubstr("'s' has fewer variables")));
}

TEST_F(Reflexes, LuaStaysInItsSandboxAndBuildsNothing) {
  for (const auto& [body, error] : std::map<std::string, std::string>{
           {"os.exit()", "reflexes.lua:2: attempt to index global 'os'"},
           {"while true do end", "limit on instructions"},
           {"string.find(('a'):rep(99), ('a-'):rep(9) .. 'b')",
            "reflexes.lua:2: the script passed the limit on instructions, in string.find (in "
            "acts.go"},
           {"return ('x'):rep(2^26)", "not enough memory"},
           {"return math.random()", "attempt to call field 'random'"},
           {"order{kind = 'move', units = {1}, traget = 2}", "did you mean 'target'"},
           {"return 0 / 0", "a number is NaN"},
           {"own('wroker')", "reflexes.lua:2: unknown role 'wroker'"},
           {"order{kind = 'train', units = {1}}", "a reflex cannot train"}}) {
    use_lua("function senses.ready() return true end\nfunction acts.go() " + body + " end");
    EXPECT_THAT(input_error([&] { beats(); }), HasSubstr(error));
  }
}

TEST_F(Reflexes, AnEndlessNumberFromLuaIsLargerThanAny) {
  use_lua(
      R"(function senses.far(memory) memory.best = memory.best or math.huge return memory.best end
             function acts.go() order{kind = "move", units = {own("worker")[1]}, x = 1, y = 1} return true end)",
      "(d (trigger ((far 1000 >))) go (hz 2))");
  EXPECT_EQ(beats(2).size(), 2U);
}

TEST_F(Reflexes, ASensorIsNotComparedWithAWord) {
  EXPECT_THAT(input_error([&] { use_lua("", "(d (trigger ((count-worker >5))) work (hz 2))"); }),
              HasSubstr("'count-worker' gives a number"));
}

TEST_F(Reflexes, TheCollectionsCommentIsKept) {
  EXPECT_THAT(
      reflexes::ReflexConfig{.plan = R"lap(((SDC r (drives ((d work))) "mine")))lap"}.wording(),
      HasSubstr("\"mine\""));
}

TEST_F(Reflexes, ThePlanGivesNoOrderToABorrowedUnit) {
  casebase::Snapshot cases{vocabulary()};
  cases.add(parse("behavior b for win { harvest gold up to 6 }"));
  const auto keeping = program({.plan = "((SDC r (drives ((d keep (hz 2))))))",
                                .lua = "function acts.keep() borrow(own('worker')[1], 99) end"});
  agent::Agent player(std::make_shared<planexec::Knowledge>(cases, planexec::PlannerConfig()), {},
                      1, keeping);
  const auto commands = player.act(world.view());
  EXPECT_EQ(commands.size(), 5U);
  for (const auto& command : commands) EXPECT_NE(command.order.actors.at(0), workers()[0]->id);
}

TEST(Layers, BuildNoArmyWithoutACaseForOne) {
  casebase::Snapshot cases{vocabulary()};
  cases.add(parse("behavior b for win { achieve have(1, barracks) maintain economy(12) }"));
  arena::Arena arena(rules(), quick_venue());
  const auto report = arena.play(
      {.map = "homestead", .opponent = "soldier-rush", .knowledge = arena.prepare(cases)});
  EXPECT_EQ(report.result, game::Result::loss);
  EXPECT_GE(report.produced.at("unit-human-barracks"), 1);
  for (const auto& made : report.produced)
    EXPECT_FALSE(rules()[rules().id(made.first)].is_soldier()) << made.first;
}

TEST(Layers, ADriveThatIsLackingIsProposedTriedAndAdded) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "cases.jalad", "behavior b for win { maintain economy(12) }");
  const auto cases = " --casebase " + quoted(folder / "cases.db");
  const auto trace = quoted(folder / "game.jsonl");
  const auto plan = quoted(folder / "mine.lap");
  jalad("cases import " + quoted(folder / "cases.jalad") + cases);
  const auto fix_for_raids = [&](const std::string& options) -> std::string {
    jalad("play --map homestead --opponent soldier-rush --trace " + trace + cases + options);
    const auto diagnosis = jalad("diagnose --json " + trace).json();
    for (const auto& finding : diagnosis["findings"].array()) {
      for (const auto& fix : finding["fixes"].array()) {
        if (fix["name"] == "flee_reflex")
          return fmt::format(" --finding {} --fix {}", finding["finding"].dump(),
                             fix["fix"].dump());
      }
    }
    return "";
  };
  const auto fix = fix_for_raids(" --no-reflexes");
  const auto tried = jalad("what-if --json --seeds 1 " + trace + fix + cases).json();
  EXPECT_NE(tried["fixes"].array().at(0)["outcome"]["mean_cycles"],
            tried["unchanged"]["mean_cycles"]);
  EXPECT_THAT(jalad("fix " + trace + fix).err, HasSubstr("--reflexes"));
  EXPECT_THAT(jalad("fix " + trace + fix + " --reflexes " + plan).out, HasSubstr("+       ((flee"));
  EXPECT_EQ(jalad("reflexes check --json " + plan).json()["drives"], 1);
  EXPECT_EQ(fix_for_raids(" --reflexes " + plan), "");
  EXPECT_THAT(support::read_text(folder / "game.jsonl"),
              HasSubstr(R"("layer":"reflex","origin":"flee/flee")"));
}

TEST(Layers, ASecondDriveKeepsTheFirstBackupWithItsRemarks) {
  const support::TemporaryFolder folder;
  const std::string original = "; mine\n((SDC r (drives ((d work)))))";
  support::write_file(folder / "a.lap", original);
  for (const char* drive : {"(f flee)", "(a answer)"}) {
    diagnosis::Proposal proposal;
    proposal.remedy.fix.drive = drive;
    arena::add_drive(folder / "a.lap", proposal);
  }
  EXPECT_EQ(support::read_text(folder / "a.lap.bak"), original);
  EXPECT_THAT(support::read_text(folder / "a.lap.bak2"), HasSubstr("flee"));
}

}  // namespace
}  // namespace jalad::tests

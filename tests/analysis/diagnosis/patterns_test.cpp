// Each bundled pattern, in a game where it occurs and in one where it nearly does.

#include <fmt/core.h>

#include "analysis/diagnosis/links.h"
#include "support/installation.h"
#include "tests/analysis/diagnosis/holdup_scenes.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using game::Activity;
using game::Unit;
using traces::Trace;

void each(World& world, const char* role, int owner, const std::function<void(Unit&)>& change) {
  for (auto& unit : world.state.units) {
    if (unit.owner == owner && rules().role_of(unit.type) == role) change(unit);
  }
}

void set_busy(World& world, const char* role, bool busy) {
  each(world, role, 0, [&](Unit& unit) { unit.activity = busy ? Activity::busy : Activity::idle; });
}

void add(World& world, int count, const char* role, int owner, game::Tile corner) {
  for (int i = 0; i < count; ++i) world.add(role, owner, corner + game::Tile{i % 6, i / 6});
}

void lose(World& world, const char* role) {
  auto& units = world.state.units;
  units.erase(std::find_if(units.begin(), units.end(),
                           [&](const Unit& unit) { return unit.type == type(role); }));
}

/// Four workers on gold, and nothing wrong.
World base() {
  World world;
  world.add_bases(4);
  world.state.players[0].stock = {500, 500};
  each(world, "worker", 0, [](Unit& unit) {
    unit.activity = Activity::busy;
    unit.target = {0, 0};
  });
  return world;
}

Trace still(int seconds, const std::function<void(World&)>& prepare) {
  auto world = base();
  prepare(world);
  return scene(world, seconds, [](World& /*world*/, int /*second*/) {});
}

Trace played(const std::string& behaviors, int cycles,
             const std::function<void(Rehearsal&)>& prepare = {}) {
  Rehearsal game;
  game.config.planner.execution.patience = game::Cycle(300);
  if (prepare) prepare(game);
  game.run(behaviors, cycles);
  return game.trace;
}

Trace planned(const std::string& body, int cycles = 600,
              const std::function<void(Rehearsal&)>& prepare = {}) {
  return played("behavior plan for win { " + body + " }", cycles, prepare);
}

/// Each is told whether the pattern is to occur.
const Scenes& scenes() {
  static const Scenes all{
      {"idle_worker",
       [](bool occurs) {
         // In the near miss some worker is always idle, but none for long.
         return scene(base(), 70, [&](World& world, int second) {
           int place = 0;
           each(world, "worker", 0, [&](Unit& unit) {
             unit.activity =
                 place++ == (occurs ? 0 : second / 25) ? Activity::idle : Activity::busy;
           });
         });
       }},
      {"idle_building",
       [](bool occurs) {
         return still(50, [&](World& world) {
           world.add("barracks", 0, {12, 4});
           world.state.players[0].stock.gold = occurs ? 1500 : 1400;
         });
       }},
      {"undefended",
       [](bool occurs) {
         auto start = base();
         start.add("melee", 0, {14, 14});
         set_busy(start, "melee", !occurs);
         return scene(start, 20, [](World& world, int /*second*/) {
           each(world, "hall", 0, [](Unit& unit) { unit.hit_points -= 5; });
         });
       }},
      {"failed_precondition",
       [](bool occurs) {
         return planned(
             fmt::format("require cycle >= {} train worker up to 9", occurs ? 400 : 200));
       }},
      {"failed_alive_condition",
       [](bool occurs) {
         return planned(fmt::format("alive cycle < {} train worker up to 99", occurs ? 500 : 700));
       }},
      {"failed_success_condition",
       [](bool occurs) {
         return played(
             fmt::format("behavior plan for win {{ achieve have(6, worker) train worker up to 99 }}"
                         "behavior some for have(6, worker) {{ train worker {} }}",
                         occurs ? "" : "train worker"),
             500);
       }},
      {"broken_constraint",
       [](bool occurs) {
         return planned(
             fmt::format("constraint count(worker) <= {} train worker up to 5 attack all",
                         occurs ? 4 : 5),
             250);
       }},
      {"inadequate_steps",
       [](bool occurs) {
         return played(
             fmt::format(
                 "behavior plan for win {{ achieve army(6) attack all }}"
                 "behavior some for army(6) {{ train melee up to 3 train ranged up to {} }}",
                 occurs ? 2 : 3),
             30);
       }},
      {"stray_step",
       [](bool occurs) {
         return played(fmt::format("behavior plan for win {{ achieve army(6) attack all }}"
                                   "behavior some for army(6) {{ build {} train melee up to 6 }}",
                                   occurs ? "shipyard" : "barracks"),
                       30);
       }},
      {"no_food",
       [](bool occurs) {
         return still(80, [&](World& world) {
           auto& player = world.state.players[0];
           player.stock.gold = 900;
           player.demand = player.supply - (occurs ? 0 : 1);
         });
       }},
      {"no_gold",
       [](bool occurs) {
         return still(occurs ? 46 : 44, [](World& world) {
           each(world, "worker", 0, [](Unit& unit) { unit.target = {0, 14}; });
         });
       }},
      {"no_wood",
       [](bool occurs) {
         return still(70, [&](World& world) {
           world.state.players[0].stock = {3000, occurs ? 200 : 250};
         });
       }},
      {"hoarding",
       [](bool occurs) {
         return still(270, [&](World& world) {
           world.state.players[0].stock = {7000, 2000};
           add(world, occurs ? 9 : 10, "melee", 0, {14, 14});
         });
       }},
      {"few_workers",
       [](bool occurs) {
         return still(70, [&](World& world) { add(world, occurs ? 5 : 4, "worker", 1, {20, 22}); });
       }},
      {"workers_not_replaced",
       [](bool occurs) {
         return scene(base(), 140, [&](World& world, int second) {
           if (second >= 10 && second < 13) lose(world, "worker");
           if (second == 70 && !occurs) world.add("worker", 0, {4, 12});
         });
       }},
      {"exhausted_mine",
       [](bool occurs) {
         return still(40, [&](World& world) { world.state.units[0].amount = occurs ? 900 : 1000; });
       }},
      {"no_site",
       [](bool occurs) {
         return planned("build farm attack all", 900,
                        [&](Rehearsal& game) { game.engine.sites_to_block = occurs ? 3 : 2; });
       }},
      {"outnumbered",
       [](bool occurs) {
         return still(10, [&](World& world) {
           add(world, 3, "melee", 1, {12, 10});
           add(world, occurs ? 2 : 3, "melee", 0, {4, 20});
         });
       }},
      {"no_soldiers",
       [](bool occurs) {
         return planned("attack all with 2 army", 400, [&](Rehearsal& game) {
           if (!occurs) game.engine.world.add("melee", 0, {14, 14});
         });
       }},
      {"passive_army",
       [](bool occurs) {
         auto trace = still(120, [](World& world) { add(world, 20, "melee", 0, {14, 14}); });
         if (!occurs)
           trace.frames[60].events.emplace_back(traces::OrderGiven{0, {{game::OrderKind::attack}}});
         return trace;
       }},
      {"piecemeal_attack",
       [](bool occurs) {
         return planned("repeat until enemies(all) == 0 { attack all with 1 melee share 0 }", 3000,
                        [&](Rehearsal& game) {
                          game.config.tactics = tactics::TacticsConfig::plain();
                          add(game.engine.world, occurs ? 2 : 1, "melee", 0, {14, 14});
                          for (int i = 0; i < 3; ++i)
                            game.engine.world.add("guard-tower", 1, {23 + 2 * i, 23});
                        });
       }},
      {"raid",
       [](bool occurs) {
         const int pause = occurs ? 30 : 31;
         return scene(base(), 100, [&](World& world, int second) {
           if (second % pause == 1 && second <= 2 * pause + 1) lose(world, "worker");
         });
       }},
      {"site_astray",
       [](bool occurs) {
         return planned("build farm at enemy_base", 60, [&](Rehearsal& game) {
           for (int y = occurs ? 0 : 8; y < 32; ++y)
             game.engine.world.paint({{11, y}}, game::Ground::rock);
         });
       }},
      {"no_answer_to_flyers",
       [](bool occurs) {
         return scene(base(), 70, [&](World& world, int second) {
           if (second == 0) add(world, 3, "flyer", 1, {20, 2});
           if (second == 0) add(world, occurs ? 2 : 3, "ranged", 0, {14, 14});
           each(world, "hall", 0, [](Unit& hall) { --hall.hit_points; });
         });
       }},
      {"no_siege",
       [](bool occurs) {
         return scene(base(), 20, [&](World& world, int second) {
           if (second == 0) add(world, 10, "melee", 0, {20, 20});
           if (second == 0) add(world, 2, "guard-tower", 1, {22, 26});
           if (second == 0 && !occurs) world.add("siege", 0, {18, 18});
           each(world, "melee", 0, [](Unit& soldier) { --soldier.hit_points; });
           if (second > 5 && second <= 12) lose(world, "melee");
         });
       }},
      {"wall_gap",
       [](bool occurs) {
         return still(5, [&](World& world) {
           for (int x = 0; x < 32; ++x) {
             if (x < 10 || x > 19) world.paint({{x, 16}}, game::Ground::rock);
           }
           for (int i = 0; i < (occurs ? 3 : 4); ++i) world.add("farm", 0, {10 + 2 * i, 15});
           add(world, 2, "melee", 1, {11, 10});
         });
       }},
      {"blindsided",
       [](bool occurs) {
         World world;
         world.add_bases(4);
         add(world, 4, "melee", 1, {20, 28});
         if (!occurs) world.add("worker", 0, {20, 25});
         auto trace = scene(world, 40, [](World& now, int second) {
           for (auto& unit : now.state.units) {
             if (second == 20 && rules()[unit.type].is_soldier())
               unit.tile = unit.tile - game::Tile{12, 16};
           }
           if (second > 25 && second <= 28) lose(now, "worker");
         });
         trace.header.fog = true;
         return trace;
       }},
      {"no_way",
       [](bool occurs) {
         return still(190, [&](World& world) {
           add(world, 15, "melee", 0, {12, 14});
           for (int y = occurs ? 0 : 1; y < 32; ++y) world.paint({{20, y}}, game::Ground::forest);
         });
       }},
  };
  return all;
}

const std::function<Trace(bool)>& scene_for(const std::string& pattern) {
  return (scenes().contains(pattern) ? scenes() : holdup_scenes()).at(pattern);
}

struct BundledPattern : testing::TestWithParam<std::string> {};

TEST_P(BundledPattern, OccursButNotInANearMiss) {
  const auto& make = scene_for(GetParam());
  EXPECT_NE(find(diagnose(make(true)), GetParam()), nullptr);
  EXPECT_EQ(find(diagnose(make(false)), GetParam()), nullptr);
}

std::vector<std::string> scene_names() {
  std::vector<std::string> names;
  for (const auto* some : {&scenes(), &holdup_scenes()}) {
    for (const auto& entry : *some) names.push_back(entry.first);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Each, BundledPattern, testing::ValuesIn(scene_names()),
                         [](const auto& test) { return test.param; });

TEST(BundledPatterns, AllHaveAScene) {
  std::vector<std::string> names;
  for (const auto& pattern : diagnosis::Catalog::load(vocabulary()).patterns) {
    if (pattern.weight > 0) names.push_back(pattern.name);
  }
  EXPECT_THAT(scene_names(), testing::UnorderedElementsAreArray(names));
}

TEST(BundledPatterns, OfPlacesAndAnswersOfferTheirFixes) {
  const auto offered = [](const Trace& trace, const char* pattern) {
    const auto found = diagnose(trace);
    std::vector<std::string> names;
    for (const auto& fix : find(found, pattern)->fixes) names.push_back(fix.remedy.fix.name);
    return names;
  };
  EXPECT_THAT(offered(scenes().at("site_astray")(true), "site_astray"),
              testing::Contains("any_site"));
  for (const auto& [pattern, fix] : {std::pair{"no_answer_to_flyers", "answer_flyers"},
                                     {"no_siege", "bring_siege"},
                                     {"wall_gap", "close_wall"},
                                     {"blindsided", "post_lookout"}}) {
    const auto trace = with_plan(scenes().at(pattern)(true), "behavior plan for win { attack all }",
                                 {{"attack all", traces::Status::running}});
    EXPECT_THAT(offered(trace, pattern), testing::Contains(fix));
  }
}

/// Each finding with those that it blames and the fixes that it offers, after a change to every
/// failure in a game.
std::string verdicts(Trace trace, const std::function<void(traces::StatusChanged&)>& change) {
  for (auto& frame : trace.frames) {
    for (auto& event : frame.events) {
      if (auto* status = std::get_if<traces::StatusChanged>(&event);
          status != nullptr && status->failure)
        change(*status);
    }
  }
  std::string text;
  for (const auto& finding : diagnose(trace).findings) {
    text += fmt::format("{} with {} fixes:", finding.pattern, finding.fixes.size());
    for (const auto& suspect : finding.blamed)
      text += fmt::format(" {} {} {};", suspect.behavior, suspect.share,
                          suspect.condition.value_or(""));
  }
  return text;
}

TEST(BundledPatterns, DoNotAccuseAStepThatAsksForAManoeuvre) {
  const behaviors::Vocabulary words(rules());
  const auto cases = parse(R"(
    behavior round for destroy(all) { repeat until enemies(all) == 0 { achieve flank } }
    behavior posted for army(6) { maintain hold(choke) train melee up to 6 }
    behavior farming for destroy(all) { achieve food(4) }
    behavior docked for army(6) { achieve have(1, shipyard) train melee up to 6 })");
  EXPECT_EQ(diagnosis::shortfall(cases.behaviors[0], words), std::nullopt);
  EXPECT_EQ(diagnosis::stray_step(cases.behaviors[1], words), std::nullopt);
  EXPECT_EQ(diagnosis::shortfall(cases.behaviors[2], words),
            "none of its steps advances enemies(all) == 0");
  EXPECT_EQ(diagnosis::stray_step(cases.behaviors[3], words), "achieve have(1, shipyard)");
}

TEST(FailureKinds, DecideFindingsAndBlameHoweverTheReasonIsWordedAndInRelease1sTraces) {
  for (const auto* pattern :
       {"failed_precondition", "failed_alive_condition", "failed_success_condition", "no_site",
        "no_soldiers", "piecemeal_attack"}) {
    const auto trace = scenes().at(pattern)(true);
    const auto expected = verdicts(trace, [](auto& /*status*/) {});
    EXPECT_THAT(expected, testing::HasSubstr(pattern));
    EXPECT_EQ(
        verdicts(trace, [](auto& status) { status.reason = "a step failed: in other words"; }),
        expected);
    EXPECT_EQ(verdicts(trace,
                       [](auto& status) {
                         status = {status.node, status.status, status.reason};
                       }),
              expected);
  }
}

TEST(FailureKinds, AUsersPatternNamesOneOrQuotesPartOfTheReason) {
  const auto found = diagnose(scenes().at("no_soldiers")(true), R"(
      pattern by_kind "" { when failed(No_Soldiers) }  pattern by_text "" { when failed("soldiers come") }
      pattern other_kind "" { when failed(no_site) }  pattern kind_as_text "" { when failed("no_soldiers") })");
  EXPECT_NE(find(found, "by_kind"), nullptr);
  EXPECT_NE(find(found, "by_text"), nullptr);
  EXPECT_EQ(find(found, "other_kind"), nullptr);
  EXPECT_EQ(find(found, "kind_as_text"), nullptr);
}

TEST(FailureKinds, AreAllInTheManualAndTheSchema) {
  const auto manual = support::read_text(support::bundled("docs/diagnosis.md"));
  const auto schema = support::read_text(support::bundled("docs/trace.schema.json"));
  for (const std::string kind : names(game::FailureKind{})) {
    EXPECT_THAT(manual, testing::HasSubstr("`" + kind + "`"));
    EXPECT_THAT(schema, testing::HasSubstr('"' + kind + '"'));
  }
}

}  // namespace
}  // namespace jalad::tests

// Compiled scripts, played under Lua 5.1 in mock_wargus.lua.

#include "analysis/compiler/compiler.h"

#include "support/fields.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::string mock_types() {
  std::string text = "types = {\n";
  for (const auto id : rules().all()) {
    const auto& one = rules()[id];
    std::string makers;
    std::string bases;
    std::string needs;
    for (const auto& maker : one.makers) makers += fmt::format("['{}'] = true,", maker);
    for (const auto base : rules().all())
      bases += rules().is_a(id, base) ? fmt::format("['{}'] = true,", rules()[base].name) : "";
    for (const auto& choice : one.needs) needs += "{'" + support::join(choice, "','") + "'},";
    text += fmt::format(
        "['{}'] = {{ cost = {{{}, {}, {}}}, time = {}, supply = {}, demand = {}, made = '{}', "
        "worker = {}, hall = {}, makers = {{{}}}, is = {{{}}}, needs = {{{}}} }},\n",
        one.name, one.cost.gold, one.cost.wood, one.cost.oil, one.time.count() / 3, one.supply,
        one.demand, one.made_with ? support::name_of(*one.made_with) : "", one.is_worker(),
        one.is_hall(), makers, bases, needs);
  }
  return text + "}\n";
}

struct Compiler : testing::Test {
  using Lines = std::vector<std::string>;

  static casebase::Snapshot cases_of(const std::string& text) {
    casebase::Snapshot cases{vocabulary()};
    cases.add(parse(text));
    return cases;
  }
  /// With four workers and food for them.
  static compiler::Script plan(const std::string& steps, const std::string& more = "") {
    return compiler::compile(
        cases_of(more + "\nbehavior p for win { train worker up to 4\n" + steps + " }"), {"p"});
  }

  void play(const std::vector<compiler::Script>& scripts, const std::string& scenario = "") {
    support::write_file(folder / "game.lua",
                        mock_types() + "race = 'human' seconds = 400 " + scenario);
    auto command = fmt::format("{} {} {}", JALAD_LUA,
                               quoted(support::bundled("tests/analysis/compiler/mock_wargus.lua")),
                               quoted(folder / "game.lua"));
    for (std::size_t i = 0; i < scripts.size(); ++i) {
      support::write_file(folder / std::to_string(i), scripts[i].text);
      command += " " + quoted(folder / std::to_string(i));
    }
    const auto exit = shell(command);
    EXPECT_EQ(exit.code, 0) << exit.err;
    EXPECT_THAT(exit.out, testing::Not(HasSubstr("cheated")));
    log = exit.out;
  }
  /// The roles that slot 0 made, or sent, in their order, without workers and farms.
  [[nodiscard]] Lines roles(const std::string& start = "0 made ") const {
    Lines found;
    for (const auto line : support::split(log, '\n')) {
      if (!line.starts_with(start)) continue;
      const auto& role = rules().role_of(rules().id(line.substr(start.size())));
      if (role != "worker" && role != "farm") found.push_back(role);
    }
    return found;
  }
  [[nodiscard]] long made(const std::string& role) const {
    return std::ranges::count(roles(), role);
  }

  support::TemporaryFolder folder;
  std::string log;
};

TEST_F(Compiler, KeepsTheBuildOrderForBothRaces) {
  const auto script = plan(
      "build mill up to 1  build barracks up to 1  train ranged up to 2  train melee up to 1 "
      "wait until cycle > 99999");
  play({script});
  EXPECT_THAT(roles(), ElementsAre("mill", "barracks", "ranged", "ranged", "melee"));
  EXPECT_THAT(log, HasSubstr("unit-archer"));
  play({script}, "race = 'orc'");
  EXPECT_THAT(roles(), ElementsAre("mill", "barracks", "ranged", "ranged", "melee"));
  EXPECT_THAT(log, HasSubstr("unit-axethrower"));
}

TEST_F(Compiler, ScalesAnArmyMixToANumberOrAFormula) {
  const std::string mix =
      "behavior mix for army(4) { parallel { train melee up to 3  train ranged up to 1 } }";
  for (const std::string size : {"8", "4 * enemies(all)"}) {
    play({plan("maintain army(" + size + ")", mix)});
    EXPECT_EQ(made("melee"), 6) << size;
    EXPECT_EQ(made("ranged"), 2) << size;
  }
}

TEST_F(Compiler, SendsAWaveOnlyOnceItsGroupIsThere) {
  play({plan("parallel { train melee up to 7  attack all with 4 melee reinforce 3 }")});
  const auto set_out = log.substr(0, log.find("sent"));
  EXPECT_THAT(set_out, testing::ContainsRegex("(made unit-footman.*){4}"));
  EXPECT_EQ(roles("0 sent ").size(), 7);
  play({plan("parallel { train melee up to 7  attack all with 4 melee share 1 }")});
  EXPECT_EQ(roles("0 sent ").size(), 4);
}

TEST_F(Compiler, AGroupRaidsAndWithdrawsBeforeTheNextStep) {
  play({plan(R"(train melee up to 5
                group raiders with 2 melee { attack worker until elapsed > 150  withdraw }
                build mill up to 1  wait until cycle > 99999)")});
  EXPECT_THAT(roles("0 sent "), ElementsAre("melee", "melee"));
  EXPECT_THAT(log.substr(log.find("sent")), HasSubstr("made unit-elven-lumber-mill"));
}

TEST_F(Compiler, AnswersOnlyWhenTheConditionHolds) {
  const auto script =
      plan("train melee up to 1",
           "behavior a for answer_flyers { train ranged up to 2 * enemies(flyer) }");
  play({script});
  EXPECT_EQ(made("ranged"), 0);
  play({script}, "events = { [50] = { enemy = 'unit-dragon' } }");
  EXPECT_EQ(made("ranged"), 2);
}

TEST_F(Compiler, RaisesAUsersOwnGoalAndChoosesAmongItsBehaviorsByTheirAlive) {
  const auto script = plan("wait until cycle > 99999", R"(
    goal guard when cycle > 3000 means count(army) >= 2
    behavior bows for guard { alive enemies(flyer) >= 1  train ranged up to 2 }
    behavior swords for guard { train melee up to 2 })");
  play({script});
  EXPECT_THAT(roles(), ElementsAre("barracks", "melee", "melee"));
  play({script}, "events = { { enemy = 'unit-dragon' } }");
  EXPECT_EQ(made("ranged"), 2);
}

TEST_F(Compiler, GetsThePrerequisitesThatTheEngineWouldSkip) {
  play({plan("research melee-damage-2  upgrade keep up to 1  upgrade guard-tower up to 1")});
  EXPECT_THAT(roles(),
              testing::UnorderedElementsAre("smithy", "melee-damage-1", "melee-damage-2",
                                            "barracks", "keep", "mill", "tower", "guard-tower"));
}

TEST_F(Compiler, WaitsForAPrerequisiteThatTookTheLastOil) {
  play({plan("train flyer up to 1  attack all")});
  EXPECT_THAT(roles("0 sent "), ElementsAre("flyer"));
}

TEST_F(Compiler, UpgradesNoMoreThanThePlanSaysNorOnceAPrerequisiteIsLost) {
  play({plan("build tower up to 2  maintain have(1, guard-tower)  wait until cycle > 99999")},
       "events = { [200] = { lose = 'unit-elven-lumber-mill' },"
       "           [201] = { lose = 'unit-human-guard-tower' } }");
  EXPECT_THAT(roles(), ElementsAre("tower", "tower", "mill", "guard-tower", "mill", "guard-tower"));
}

TEST_F(Compiler, GoesOnPastWhatTheMapCannotGive) {
  play({plan("build smithy up to 1  train melee up to 1")}, "stock = { 2000, 1000, 0 }");
  EXPECT_THAT(roles(), ElementsAre("barracks", "melee"));
  play({plan("build barracks up to 1  build mill up to 1  train melee up to 1")},
       "barren = true stock = { 2000, 1000, 0 }");
  EXPECT_THAT(roles(), ElementsAre("barracks", "melee"));
  play({plan("wait until count(aviary) >= 1  train melee up to 1")});
  EXPECT_EQ(made("melee"), 1);
}

TEST_F(Compiler, MakesUpAnArmyWithoutItsForbiddenKindAndAttacks) {
  play({plan("achieve army(4)  attack all with 2 melee, 2 ranged",
             "behavior mix for army(4) { train melee up to 2  train ranged up to 2 }")},
       "forbidden = { ['unit-archer'] = true }");
  EXPECT_THAT(roles("0 sent "), ElementsAre("melee", "melee", "melee", "melee"));
}

TEST_F(Compiler, GoesOnAlikeInASavedGame) {
  const auto script =
      plan("build tower  parallel { train melee up to 6  attack all with 3 melee reinforce 3 }");
  play({script});
  const auto whole = log;
  for (const int second : {30, 70, 110}) {
    play({script}, fmt::format("saved_at = {}", second));
    EXPECT_EQ(log, whole) << second;
  }
  EXPECT_EQ(made("tower"), 1);
}

TEST_F(Compiler, SeveralCopiesAndSeveralModsShareAGame) {
  const auto swords = plan("train melee up to 2");
  const auto bows =
      compiler::compile(cases_of("behavior b for win { train ranged up to 1 }"), {"b"});
  play({swords, bows, swords}, "stock = { 9000, 9000, 0 }");
  EXPECT_THAT(roles(), ElementsAre("barracks", "melee", "melee"));
  EXPECT_THAT(roles("1 made "), Contains("ranged"));
  EXPECT_EQ(roles("2 made "), roles());
  EXPECT_THAT(log, HasSubstr("menu Map Default|Jalad b|Jalad p\n"));
}

TEST_F(Compiler, UsersTextStaysText) {
  auto cases = cases_of("behavior p for win { train melee up to 1 }");
  cases.cases[0].behavior.name = "]]\nerror('ran')\r--[[\"\\";
  play({compiler::compile(cases, {cases.cases[0].behavior.name, "Zoë's ]] AI"})});
  EXPECT_THAT(log, HasSubstr("|Zoë's ]] AI\n"));
  EXPECT_THROW(compiler::compile(cases, {cases.cases[0].behavior.name, "a\"b"}),
               support::InputError);
}

TEST_F(Compiler, ListsWhatItLeavesOut) {
  const auto script = plan("cast spell-blizzard  attack all via left_flank  achieve flank");
  EXPECT_THAT(script.left_out, Contains(HasSubstr("p: 'cast spell-blizzard': the engine casts")));
  EXPECT_THAT(script.left_out, Contains(HasSubstr("via left_flank': it goes straight")));
  EXPECT_THAT(script.left_out, Contains("p: There is no behavior for flank."));
  EXPECT_THAT(script.text, HasSubstr("-- * p: There is no behavior for flank.\n"));
}

TEST_F(Compiler, ChoosesTheSoundPlanWithTheBestEvidence) {
  const auto cases = cases_of(R"(
    behavior idle for win { train worker  episode win outcome 1 in (gold 1) }
    behavior poor for win { train melee  attack all  episode win outcome 0.2 in (gold 1) }
    behavior good for win { train melee  attack all  episode win outcome 0.9 in (gold 1) })");
  EXPECT_EQ(compiler::compile(cases).plan, "good");
  EXPECT_EQ(compiler::compile(cases, {"poor"}).plan, "poor");
  EXPECT_THAT([&] { compiler::compile(cases, {"god"}); },
              testing::ThrowsMessage<support::InputError>(HasSubstr("did you mean 'good'")));
  EXPECT_THROW(compiler::compile(cases_of("")), support::InputError);
}

TEST_F(Compiler, TakesAnotherPlanForRichStartsIfTheEvidenceSaysSo) {
  const auto script = compiler::compile(cases_of(R"(
    behavior swords for win { train worker up to 4  train melee up to 1  attack all
      episode win outcome 1 in (gold 2000)  episode win outcome 0 in (gold 10000) }
    behavior bows for win { train worker up to 4  train ranged up to 1  attack all
      episode win outcome 0 in (gold 2000)  episode win outcome 1 in (gold 10000) })"));
  EXPECT_EQ(script.plans(), "swords, or with 6000 gold or more at the start, bows");
  play({script});
  EXPECT_THAT(roles("0 sent "), ElementsAre("melee"));
  play({script}, "stock = { 6000, 1000, 0 }");
  EXPECT_THAT(roles("0 sent "), ElementsAre("ranged"));
}

TEST_F(Compiler, TakesAPlanThatFliesOnlyWhereNoLandLeadsToTheEnemy) {
  const std::string walks = R"(behavior swords for win { train worker up to 4  train melee up to 1
    attack all  episode win outcome 1 in (gold 2000) })";
  const std::string sails =
      " behavior ships for win { train destroyer  attack all with 1 warship }";
  const auto script = compiler::compile(cases_of(
      walks + sails +
      " behavior wings for win { train worker up to 4  train flyer up to 1  attack all }"));
  EXPECT_EQ(script.plans(), "swords, or where no land leads to an enemy, wings");
  EXPECT_EQ(compiler::compile(cases_of(walks + sails)).crossing_plan, "ships");
  EXPECT_EQ(compiler::compile(cases_of(walks + R"(
    behavior afoot for army(4) { train melee up to 4 }
    behavior aloft for army(40) { train flyer up to 40 }
    behavior any for win { achieve army(4)  attack all })"))
                .crossing_plan,
            "");
  for (const auto& [scenario, soldier] : std::vector<std::pair<std::string, std::string>>{
           {"", "melee"},
           {"divide = 'forest'", "melee"},
           {"divide = 'rock'", "flyer"},
           {"divide = 'water'", "flyer"},
           {"divide = 'rock' forbidden = { ['unit-castle'] = true }", "melee"}}) {
    play({script}, scenario);
    EXPECT_GE(made(soldier), 1) << scenario;
    EXPECT_EQ(made(soldier == "melee" ? "flyer" : "melee"), 0) << scenario;
  }
}

TEST_F(Compiler, RefusesGoalsThatUnfoldWithoutEnd) {
  std::string text = "behavior p for win { achieve g0 }\n";
  constexpr int levels = 30;
  for (int i = levels - 1; i >= 0; --i) text.insert(0, fmt::format("goal g{} means done\n", i));
  for (int i = 0; i + 1 < levels; ++i)
    text += fmt::format("behavior b{0} for g{0} {{ achieve g{1}  achieve g{1} }}\n", i, i + 1);
  EXPECT_THAT([&] { compiler::compile(cases_of(text), {"p"}); },
              testing::ThrowsMessage<support::InputError>(HasSubstr("at most 5000 steps")));
}

TEST_F(Compiler, TheCommandCompilesTheBundledCasesIntoAnArmy) {
  const auto file = folder / "My AI.lua";
  const auto json = jalad("cases compile --json -o " + quoted(file)).json();
  EXPECT_EQ(json["name"].string(), "My AI");
  EXPECT_FALSE(json["left_out"].array().empty());
  play({{support::read_text(file)}});
  EXPECT_THAT(roles("0 sent "), Contains("melee"));
  EXPECT_EQ(jalad("cases compile nothing -o " + quoted(file)).code, 2);
}

}  // namespace
}  // namespace jalad::tests

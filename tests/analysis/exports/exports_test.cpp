#include "analysis/exports/tables.h"
#include "analysis/exports/tree_pictures.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "support/text.h"
#include "tests/analysis/exports/queries.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

struct Export : testing::Test {
  Export() { first = play("a.jsonl.zst", 1); }

  Json play(const std::string& name, int seed, int cycles = 3000) const {
    return jalad(
               "play --json --no-tactics --no-reflexes --map ridge-gap --opponent soldier-rush "
               "--max-cycles " +
               std::to_string(cycles) + " --seed " + std::to_string(seed) + " --trace " +
               quoted(folder / "games" / name))
        .json();
  }
  [[nodiscard]] Exit run(const std::string& format) const {
    return jalad("export --json " + quoted(folder / "games") + " --format " + format + " -o " +
                 quoted(out));
  }
  [[nodiscard]] std::string ask(const std::string& sql) const {
    return rows_of(out, sql).at(0).at(0);
  }

  support::TemporaryFolder folder;
  support::Path out = folder / "out";
  Json first;
};

TEST_F(Export, ADataSetGrowsByTheNewGamesAndPassesOverBadOnes) {
  EXPECT_EQ(run("sqlite").json()["games"].integer(), 1);
  EXPECT_EQ(ask("SELECT count(*) FROM orders WHERE slot = 0 AND refused IS NULL"),
            first["orders"].dump());
  EXPECT_EQ(ask("SELECT gold FROM resources WHERE cycle = 1 AND slot = 0"), "2000");
  EXPECT_EQ(ask("SELECT count(*) FROM units WHERE cycle = 1 AND slot = 0 AND role = 'worker'"),
            "2");
  EXPECT_EQ(ask("SELECT behavior FROM retrievals WHERE goal = 'win' AND chosen"),
            ask("SELECT text FROM goals WHERE node = 2"));

  play("b.jsonl", 2);
  play("same.jsonl", 1);
  support::write_file(folder / "games/bad.jsonl",
                      support::read_text(folder / "games/b.jsonl") + "{}\n");
  const auto json = run("sqlite").json();
  EXPECT_EQ(json["games"].integer(), 1);
  EXPECT_EQ(json["skipped"].integer(), 2);
  EXPECT_THAT(json["errors"].dump(), HasSubstr("bad.jsonl:"));
  EXPECT_EQ(ask("SELECT count(DISTINCT game) FROM units"), "2");

  play("b.jsonl", 3);
  EXPECT_EQ(run("sqlite").json()["games"].integer(), 1);
  EXPECT_EQ(ask("SELECT group_concat(seed) FROM games"), "1,3");
}

TEST_F(Export, PlansAndInterruptsJoinTheirGoals) {
  support::write_file(folder / "cases.jalad", R"(
    goal calm importance 1 when cycle > 600 and cycle < 700 means cycle > 900
    behavior rest for calm { hold cue cycle < 0 }
    behavior knights for win { achieve have(5, cavalry) })");
  const auto cases = " --casebase " + quoted(folder / "cases.db");
  ASSERT_EQ(jalad("cases import " + quoted(folder / "cases.jalad") + cases).err, "");
  ASSERT_EQ(jalad("play --map homestead --opponent idle --max-cycles 1200 --think 20 --trace " +
                  quoted(folder / "games/a.jsonl.zst") + cases)
                .err,
            "");
  ASSERT_EQ(run("sqlite").code, 0);

  const std::string of_knights =
      " JOIN goals USING (game, node) WHERE text = 'achieve have(5, cavalry)' ";
  EXPECT_EQ(ask("SELECT group_concat(effect) FROM (SELECT effect FROM interrupts" + of_knights +
                "ORDER BY cycle)"),
            "execute,suspend,resume");
  EXPECT_EQ(ask("SELECT count(*) > 1 AND max(abstractness) > 0 FROM plans" + of_knights), "1");
  EXPECT_EQ(ask("SELECT abstractness = 0 AND duration > 5000 FROM plans" + of_knights +
                "ORDER BY steps DESC"),
            "1");
}

TEST_F(Export, CastsJoinTheUnitsThatTheyCharmed) {
  std::filesystem::copy(support::bundled("data/demonstrations/casters.jsonl.zst"),
                        folder / "games");
  ASSERT_EQ(run("sqlite").code, 0);
  EXPECT_EQ(ask("SELECT group_concat(DISTINCT charms) FROM magic JOIN casts USING (game) "
                "WHERE unit = target AND spell = 'spell-bloodlust'"),
            "bloodlust");
  EXPECT_EQ(ask("SELECT group_concat(DISTINCT role) FROM magic JOIN units "
                "USING (game, cycle, unit) WHERE mana > 0"),
            "elite-cavalry,caster");
}

TEST_F(Export, OtherFilesAreNotWrittenOver) {
  jalad("learn " + quoted(support::bundled("data/demonstrations/soldier-rush.jsonl.zst")) +
        " --casebase " + quoted(out));
  EXPECT_THAT(run("sqlite").err, HasSubstr("not a data set"));
  out = folder / "games/a.jsonl.zst";
  EXPECT_THAT(run("perfetto").err, HasSubstr("would lose"));
}

TEST_F(Export, TheDocumentedTablesAndQueriesAreRight) {
  play("undecided.jsonl.zst", 1, 20'000);
  ASSERT_EQ(run("sqlite").code, 0);
  const auto docs = support::read_text(support::bundled("docs/exports.md"));
  for (const auto& [name, columns] : exports::tables()) {
    const auto start = docs.find("| `" + name + "` |");
    ASSERT_NE(start, std::string::npos) << name;
    const auto row = docs.substr(start, docs.find('\n', start) - start);
    for (std::size_t i = 1; i < columns.size(); ++i)
      EXPECT_THAT(row, HasSubstr("`" + columns[i].substr(0, columns[i].find(' ')) + "`"));
  }
  const auto queries = documented_queries();
  ASSERT_EQ(queries.size(), 6);
  // The first three have tests of their own.
  for (const auto& query : std::span(queries).subspan(3))
    EXPECT_NE(ask("SELECT count(*) FROM (" + query + ")"), "0");
  EXPECT_THAT(ask("SELECT evidence FROM findings WHERE pattern IN ('cut_short', 'undecided')"),
              HasSubstr("The game ended in a draw at 1:40"));
}

TEST_F(Export, ANameThatLooksLikeAFormulaStaysText) {
  play("b.jsonl", 2);
  auto text = support::read_text(folder / "games/b.jsonl");
  support::write_file(folder / "games/aa.jsonl", text + "{}\n");
  support::write_file(folder / "games/b.jsonl",
                      text.replace(text.find("ridge-gap"), 9, "=cmd(),x"));
  ASSERT_EQ(run("csv").json()["games"].integer(), 2);
  EXPECT_THAT(support::read_text(out / "games.csv"), HasSubstr(",\"'=cmd(),x\","));
  // The bad game left nothing behind.
  const auto resources = support::read_text(out / "resources.csv");
  EXPECT_EQ(std::count(resources.begin(), resources.end(), '\n'), 1 + 2 * 2 * 21);
}

TEST_F(Export, InPerfettoGoalsThatRunTogetherHaveTracksOfTheirOwn) {
  ASSERT_EQ(run("perfetto").code, 0);
  std::map<long, long> busy_until;
  std::set<long> running_at_a_minute;
  const auto json = Json::read(out);
  for (const auto& event : json["traceEvents"].array()) {
    const auto& name = event["name"].string();
    if (event["ph"] != "X" || !(name.starts_with("achieve") || name.starts_with("maintain")))
      continue;
    const long from = event["ts"].integer();
    const long to = from + event["dur"].integer();
    EXPECT_GE(from, std::exchange(busy_until[event["tid"].integer()], to));
    if (from < 60'000'000 && to > 60'000'000) running_at_a_minute.insert(event["tid"].integer());
  }
  EXPECT_GE(running_at_a_minute.size(), 4);
}

TEST(TreePictures, ShowTheTreeOfThatCycleAndEscapeNames) {
  diagnosis::History tree;
  tree.apply(game::Cycle(1), traces::TreeNode{1, 0, traces::NodeKind::goal, "achieve win"});
  tree.apply(game::Cycle(5), traces::TreeNode{2, 1, traces::NodeKind::behavior, R"(<b>"&\)"});
  tree.apply(game::Cycle(9), traces::StatusChanged{2, traces::Status::failed});
  EXPECT_THAT(exports::tree_as_dot(tree, game::Cycle(4)), testing::Not(HasSubstr("n2")));
  EXPECT_THAT(exports::tree_as_dot(tree, game::Cycle(8)),
              HasSubstr(R"(n2 [label="&#60;b&#62;&#34;&#38;\\\nwaiting")"));
  EXPECT_THAT(exports::tree_as_svg(tree, game::Cycle(9)),
              HasSubstr(R"(>failed: &#60;b&#62;&#34;&#38;\</text>)"));
}

}  // namespace
}  // namespace jalad::tests

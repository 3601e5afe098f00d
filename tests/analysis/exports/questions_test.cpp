// The tables that answer the questions in docs/exports.md, and data sets from before them.

#include <gmock/gmock.h>

#include <set>

#include "support/temporary_folder.h"
#include "support/text.h"
#include "tests/analysis/exports/queries.h"
#include "tests/helpers/program.h"

namespace jalad::tests {
namespace {

/// A run of two lost games, each with one change of plan, and a longer demonstration that was won.
struct Questions : testing::Test {
  Questions() {
    support::write_file(folder / "cases.jalad", R"(
      behavior first for win { alive cycle < 900  hold cue cycle < 0 }
      behavior second for win { alive cycle > 100  maintain economy(3) }
      behavior few for economy(3) { train worker up to 3 })");
    const auto cases = " --casebase " + quoted(folder / "meek.db");
    EXPECT_EQ(jalad("cases import " + quoted(folder / "cases.jalad") + cases).code, 0);
    EXPECT_EQ(jalad("tournament --map ridge-gap --opponent soldier-rush --games 1 --traces all " +
                    cases + " --out " + quoted(run))
                  .code,
              0);
  }

  [[nodiscard]] Exit add(const std::string& paths) const {
    return jalad("export --json " + paths + " --format sqlite -o " + quoted(out));
  }
  [[nodiscard]] TextRows ask(const std::string& sql) const { return rows_of(out, sql); }
  /// Whether two queries give the same rows, and some.
  void expect_same(const std::string& one, const std::string& other) const {
    EXPECT_THAT(ask(one), testing::Not(testing::IsEmpty())) << one;
    EXPECT_THAT(ask(one), testing::UnorderedElementsAreArray(ask(other))) << one;
  }

  support::TemporaryFolder folder;
  support::Path run = folder / "run";
  support::Path out = folder / "games.db";
  std::string won = quoted(support::bundled("data/demonstrations/veterans.jsonl.zst"));
};

TEST_F(Questions, EachIsOneDocumentedQuery) {
  ASSERT_EQ(add(quoted(run) + " " + won).err, "");
  const auto queries = documented_queries();

  std::map<std::string, double> blame;
  for (const auto& game : ask("SELECT file FROM games WHERE result = 'loss'")) {
    const auto diagnosis = jalad("diagnose --json " + quoted(support::Path(game[0]))).json();
    for (const auto& suspect : diagnosis["games"].array().at(0)["blamed"].array())
      blame[suspect["behavior"].string()] += suspect["share"].number();
  }
  const auto blamed = ask(queries.at(0));
  ASSERT_EQ(blamed.size(), blame.size());
  EXPECT_EQ(blamed.at(0)[0], "second");
  for (const auto& row : blamed) EXPECT_NEAR(std::stod(row[1]), blame[row[0]], 0.005) << row[0];
  EXPECT_EQ(ask("SELECT round(sum(game_share), 9) FROM blame WHERE game = 1"), TextRows{{"1.0"}});

  expect_same("SELECT cycle, army_value FROM (" + queries.at(1) +
                  ") WHERE result = 'win' AND army_value > 0 AND still_playing",
              "SELECT cycle - 1, total(value) FROM games JOIN units USING (game, slot) "
              "JOIN unit_types USING (game, type) WHERE result = 'win' AND class = 'soldier' "
              "GROUP BY cycle");
  EXPECT_EQ(ask("SELECT DISTINCT army_value, still_playing FROM (" + queries.at(1) +
                ") WHERE result = 'loss' AND cycle IN (0, (SELECT max(cycle) FROM series))"),
            (TextRows{{"0.0", "2"}, {"0.0", "0"}}));

  EXPECT_EQ(ask(queries.at(2)), (TextRows{{"1", "2"}}));
  EXPECT_EQ(ask("SELECT DISTINCT opening, cycle / 100, old_plan, new_plan, status "
                "FROM games JOIN plan_changes USING (game)"),
            (TextRows{{"first", "9", "first", "second", "failed"}}));

  EXPECT_EQ(ask("SELECT DISTINCT run, configuration, casebase, length(casebase_hash), "
                "json_extract(config, '$.rehearsal.enabled') FROM games"),
            (TextRows{{std::filesystem::canonical(run), "jalad", "meek.db", "16", "0"},
                      {"", "", "", "", ""}}));
  EXPECT_EQ(ask("SELECT role, class, gold, wood, value, food FROM unit_types "
                "WHERE game = 1 AND type = 'unit-archer'"),
            (TextRows{{"ranged", "soldier", "500", "50", "550", "1"}}));
  EXPECT_EQ(ask("SELECT class, count(*), sum(killer_slot = 1 - slot), killer_type "
                "FROM games JOIN deaths USING (game, slot) JOIN unit_types USING (game, type) "
                "WHERE game = 1 AND class = 'worker'"),
            (TextRows{{"worker", "3", "3", "unit-grunt"}}));
  expect_same(
      "SELECT game, slot, max(lost_value) FROM series WHERE lost_value > 0 GROUP BY game, slot",
      "SELECT game, slot, sum(value) FROM deaths JOIN unit_types USING (game, type) "
      "WHERE value > 0 GROUP BY game, slot");
}

TEST_F(Questions, TheSeriesLacksNoRowInWhateverOrderTheGamesCome) {
  const std::string all = "SELECT * FROM series JOIN (SELECT game, hash FROM games) USING (game)";
  const std::string by_hash =
      "SELECT hash, cycle, slot, playing, workers, total_value FROM (" + all + ") ORDER BY 1, 2, 3";
  ASSERT_EQ(add(won + " " + quoted(run)).code, 0);
  const auto longest_first = ask(by_hash);
  out = folder / "other.db";
  ASSERT_EQ(add(quoted(run)).code, 0);
  ASSERT_EQ(add(won).code, 0);
  EXPECT_TRUE(ask(by_hash) == longest_first);
  expect_same("SELECT count(*), count(DISTINCT cycle) FROM series",
              "SELECT 3 * 2 * (max(cycles) / 300 + 2), max(cycles) / 300 + 2 FROM games");
  expect_same("SELECT game, max(cycle) FROM series WHERE playing GROUP BY game",
              "SELECT game, cycles / 300 * 300 FROM games");
  // The loser stays beaten, and the winner keeps what it had.
  EXPECT_EQ(ask("SELECT side, max(total_value) > 0, count(DISTINCT total_value) FROM series "
                "WHERE game = 1 AND NOT playing GROUP BY side"),
            (TextRows{{"enemy", "1", "1"}, {"own", "0", "1"}}));

  const auto tables = folder / "tables";
  ASSERT_EQ(jalad("export " + quoted(run) + " " + won + " --format csv -o " + quoted(tables)).code,
            0);
  const auto csv = support::read_text(tables / "series.csv");
  std::multiset<std::string> lines;
  for (const auto line : support::split(csv, '\n')) {
    if (!line.empty() && !line.starts_with("game")) lines.emplace(line.substr(0, line.find('\r')));
  }
  std::multiset<std::string> expected;
  for (const auto& row : ask("SELECT * FROM series")) expected.insert(support::join(row, ","));
  EXPECT_TRUE(lines == expected);
}

TEST(StoredTables, EachVersionKeepsItsGameAndTakesMore) {
  const auto samples = support::bundled("tests/samples");
  for (const char* version : {"tables-v1", "tables-v2"}) {
    SCOPED_TRACE(version);
    const support::TemporaryFolder folder;
    const auto file = folder / "games.db";
    std::filesystem::copy(samples / version / "games.db", file);
    const auto add = [&](const char* trace) {
      return jalad(fmt::format("export {} --format sqlite -o {}", quoted(samples / "v1" / trace),
                               quoted(file)))
          .code;
    };
    const std::string orders = "SELECT cycle, kind, product, behavior FROM orders WHERE game = 1";
    const auto before = rows_of(file, orders);
    ASSERT_FALSE(before.empty());
    for (const char* trace : {"demonstration.jsonl.zst", "game.jsonl.zst"}) {
      EXPECT_EQ(add(trace), 0);
      EXPECT_TRUE(rows_of(file, orders) == before);
    }
    EXPECT_EQ(rows_of(file, "SELECT DISTINCT game FROM series ORDER BY game"),
              (TextRows{{"1"}, {"2"}}));
  }
}

TEST_F(Questions, AnOlderDataSetTakesNewGamesAndCompletesItsOwn) {
  std::string previous = "PRAGMA user_version = 1;";
  for (const char* table : {"blame", "deaths", "plan_changes", "unit_types", "series"})
    previous += fmt::format("DROP TABLE {};", table);
  for (const char* column :
       {"run", "configuration", "config", "casebase", "casebase_hash", "opening", "tables_version"})
    previous += fmt::format("ALTER TABLE games DROP {};", column);
  for (const char* column : {"rehearsal", "cause", "from_cycle", "work"})
    previous += fmt::format("ALTER TABLE rehearsals DROP {};", column);
  auto released = previous + "ALTER TABLE goals DROP failure;";
  for (const char* table : {"rehearsals", "seats", "casts", "magic", "sides", "sightings"})
    released += fmt::format("DROP TABLE {};", table);

  const auto contents = [&] {
    return ask(
        "SELECT games.*, (SELECT count(*) FROM units WHERE game = games.game), "
        "(SELECT count(failure) FROM goals WHERE game = games.game), "
        "(SELECT count(*) FROM series WHERE game = games.game) FROM games ORDER BY game");
  };
  const auto shown = quoted(support::bundled("data/demonstrations/lean-rush.jsonl.zst"));
  ASSERT_EQ(add(quoted(run)).code, 0);
  std::filesystem::copy(out, folder / "run.db");
  ASSERT_EQ(add(shown).code, 0);
  const auto expected = contents();
  for (const auto& layout : {released, previous}) {
    std::filesystem::copy(folder / "run.db", out,
                          std::filesystem::copy_options::overwrite_existing);
    SQLite::Database(out.string(), SQLite::OPEN_READWRITE).exec(layout);
    EXPECT_THAT(add(shown).err, testing::HasSubstr("lack 2 games that an earlier Jalad exported"));
    const auto again = add(quoted(run));
    EXPECT_EQ(again.err, "");
    EXPECT_EQ(again.json()["games"].integer(), 2);
    EXPECT_EQ(contents(), expected);
  }
}

TEST_F(Questions, ATraceOutsideARunGivesTheCaseBaseThatItNames) {
  support::write_file(folder / "lone.jsonl",
                      R"({"t": "jalad-trace", "version": 1, "casebase": "my.db", )"
                      R"("casebase_hash": "12ab", "players": [{"slot": 0, "player": "jalad"}]})");
  EXPECT_THAT(add(quoted(folder / "lone.jsonl")).err, testing::HasSubstr("with other rules"));
  EXPECT_EQ(ask("SELECT run IS NULL, casebase, casebase_hash FROM games"),
            (TextRows{{"1", "my.db", "12ab"}}));
}

TEST_F(Questions, ARunThatKeptOnlySomeTracesIsWarnedOf) {
  std::filesystem::remove(run / "0001-ridge-gap-soldier-rush-slot0-seed1.jsonl.zst");
  EXPECT_THAT(add(quoted(run)).err, testing::HasSubstr("only 1 of its 2 games have traces"));
}

}  // namespace
}  // namespace jalad::tests

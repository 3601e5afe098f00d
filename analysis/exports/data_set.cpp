#include "analysis/exports/data_set.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include "analysis/exports/series.h"
#include "analysis/exports/table_list.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::exports {
namespace {

using support::InputError;
using support::Json;

constexpr int application_id = 0x4A4C4453;  // "JLDS"
constexpr int milliseconds_to_wait = 30'000;

void insert(SQLite::Statement& statement, const Json::Array& row) {
  statement.reset();
  statement.clearBindings();
  for (int i = 0; i < std::ssize(row); ++i) {
    const auto& value = row[i].value();
    if (const auto* text = std::get_if<std::string>(&value)) statement.bind(i + 1, *text);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) statement.bind(i + 1, *whole);
    if (const auto* number = std::get_if<double>(&value)) statement.bind(i + 1, *number);
  }
  statement.exec();
}

/// An earlier release's data set lacks the tables and columns that have been added since.
void complete(SQLite::Database& database, const Table& table) {
  const auto& [name, columns] = table;
  database.exec(
      fmt::format("CREATE TABLE IF NOT EXISTS {0} ({1}); CREATE {2} INDEX IF NOT EXISTS "
                  "{0}_by_game ON {0} (game)",
                  name, support::join(columns, ", "), name == "games" ? "UNIQUE" : ""));
  const auto names = table.column_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto has =
        fmt::format("SELECT count(*) FROM pragma_table_info('{}') WHERE name = '{}' COLLATE NOCASE",
                    name, names[i]);
    if (database.execAndGet(has).getInt() == 0)
      database.exec(fmt::format("ALTER TABLE {} ADD COLUMN {}", name, columns[i]));
  }
}

/// The last cycle of a game in `series`, or 0. The game is given as SQL.
int series_end(SQLite::Database& database, const std::string& game) {
  return database.execAndGet("SELECT max(cycle) FROM series WHERE game = " + game).getInt();
}

/// Repeats the samples of one cycle up to a later one, for the games that `which` holds for.
void prolong_series(SQLite::Database& database, const std::string& which, int from, int to) {
  auto columns = tables()[Place::series].column_names();
  const auto names = support::join(columns, ", ");
  columns[series_cycle_column] = "later";
  database.exec(fmt::format(
      "WITH RECURSIVE times(later) AS (SELECT {0} UNION ALL SELECT later + {1} FROM times WHERE "
      "later < {2}) INSERT INTO series ({3}) SELECT {4} FROM series CROSS JOIN times "
      "WHERE {5} AND cycle = {0} AND later > {0}",
      from, series_period.count(), to, names, support::join(columns, ", "), which));
}

}  // namespace

DataSet::DataSet(support::Path path) : path_(std::move(path)) {
  if (std::error_code ignored; path_.has_parent_path())
    std::filesystem::create_directories(path_.parent_path(), ignored);
  guarded([&] {
    database_ = std::make_shared<SQLite::Database>(std::filesystem::absolute(path_).string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   milliseconds_to_wait);
    prepare();
  });
}

void DataSet::guarded(const std::function<void()>& action) const {
  try {
    action();
  } catch (const SQLite::Exception& error) {
    throw support::OutputError("{}: cannot use this data set: {}", path_.string(), error.what());
  }
}

void DataSet::prepare() {
  SQLite::Transaction all(*database_, SQLite::TransactionBehavior::IMMEDIATE);
  const auto number = [&](const char* sql) { return database_->execAndGet(sql).getInt(); };
  if (number("SELECT count(*) FROM sqlite_master") == 0)
    database_->exec(fmt::format("PRAGMA application_id = {}", application_id));
  if (number("PRAGMA application_id") != application_id)
    throw InputError("{}: not a data set that Jalad exported; name a new file", path_.string());
  if (number("PRAGMA user_version") > tables_version)
    throw InputError("{}: this data set needs a newer Jalad", path_.string());
  if (number("PRAGMA user_version") < tables_version)
    database_->exec(fmt::format("PRAGMA user_version = {}", tables_version));
  for (const auto& table : tables()) complete(*database_, table);
  all.commit();
}

int DataSet::outdated() const {
  int games = 0;
  guarded([&] {
    games = database_
                ->execAndGet(fmt::format(
                    "SELECT count(*) FROM games WHERE tables_version IS NOT {}", tables_version))
                .getInt();
  });
  return games;
}

bool DataSet::add(const support::Path& trace, const TableOptions& options, const RunEntry& entry) {
  auto file = GameFile::of(0, trace);
  bool added = false;
  guarded([&] {
    SQLite::Transaction all(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    const auto game_with = [&](const std::string& condition, const std::string& value) {
      SQLite::Statement row(*database_, "SELECT game FROM games WHERE " + condition);
      row.bind(1, value);
      return row.executeStep() ? std::optional(row.getColumn(0).getInt64()) : std::nullopt;
    };
    if (game_with(fmt::format("hash = ? AND tables_version = {}", tables_version), file.hash))
      return;
    auto known = game_with("hash = ?", file.hash);
    if (!known) known = game_with("file = ?", file.path);
    file.game = known.value_or(database_->execAndGet("SELECT max(game) FROM games").getInt64() + 1);

    std::vector<SQLite::Statement> inserts;
    for (const auto& table : tables()) {
      const auto& [name, columns] = table;
      database_->exec(fmt::format("DELETE FROM {} WHERE game = {}", name, file.game));
      inserts.emplace_back(*database_, fmt::format("INSERT INTO {} ({}) VALUES ({})", name,
                                                   support::join(table.column_names(), ", "),
                                                   support::join({columns.size(), "?"}, ", ")));
    }
    // All the games' series end at the same cycle.
    const int others_end = series_end(*database_, "(SELECT max(game) FROM series)");
    tabulate(
        file, options,
        [&](std::size_t table, const Json::Array& row) { insert(inserts[table], row); }, entry);
    const int own_end = series_end(*database_, std::to_string(file.game));
    if (own_end != others_end) {
      prolong_series(*database_,
                     fmt::format("game {} {}", own_end < others_end ? "=" : "!=", file.game),
                     std::min(own_end, others_end), std::max(own_end, others_end));
    }
    all.commit();
    added = true;
  });
  return added;
}

}  // namespace jalad::exports

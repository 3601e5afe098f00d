#include "analysis/exports/data_set.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include "support/error.h"
#include "support/text.h"

namespace jalad::exports {
namespace {

using support::InputError;
using support::Json;

constexpr int application_id = 0x4A4C4453;  // "JLDS"
constexpr int format_version = 1;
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
  if (number("SELECT count(*) FROM sqlite_master") == 0) {
    database_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                application_id, format_version));
  }
  if (number("PRAGMA application_id") != application_id)
    throw InputError("{}: not a data set that Jalad exported; name a new file", path_.string());
  if (number("PRAGMA user_version") > format_version)
    throw InputError("{}: this data set needs a newer Jalad", path_.string());
  // An earlier release's data set lacks the tables that have been added since.
  for (const auto& [name, columns] : tables()) {
    database_->exec(
        fmt::format("CREATE TABLE IF NOT EXISTS {0} ({1}); CREATE {2} INDEX IF NOT EXISTS "
                    "{0}_by_game ON {0} (game)",
                    name, support::join(columns, ", "), name == "games" ? "UNIQUE" : ""));
  }
  all.commit();
}

bool DataSet::add(const support::Path& trace, const TableOptions& options) {
  auto file = GameFile::of(0, trace);
  bool added = false;
  guarded([&] {
    SQLite::Transaction all(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    const auto game_with = [&](const std::string& column, const std::string& value) {
      SQLite::Statement row(*database_, "SELECT game FROM games WHERE " + column + " = ?");
      row.bind(1, value);
      return row.executeStep() ? std::optional(row.getColumn(0).getInt64()) : std::nullopt;
    };
    if (game_with("hash", file.hash)) return;
    file.game = game_with("file", file.path)
                    .value_or(database_->execAndGet("SELECT max(game) FROM games").getInt64() + 1);

    std::vector<SQLite::Statement> inserts;
    for (const auto& table : tables()) {
      const auto& [name, columns] = table;
      database_->exec(fmt::format("DELETE FROM {} WHERE game = {}", name, file.game));
      inserts.emplace_back(*database_, fmt::format("INSERT INTO {} ({}) VALUES ({})", name,
                                                   support::join(table.column_names(), ", "),
                                                   support::join({columns.size(), "?"}, ", ")));
    }
    tabulate(file, options,
             [&](std::size_t table, const Json::Array& row) { insert(inserts[table], row); });
    all.commit();
    added = true;
  });
  return added;
}

}  // namespace jalad::exports

#include "casebase/wreck.h"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "support/temporary_folder.h"

namespace jalad::casebase::database {
namespace {

/// Where pages are broken, row ids are tried one by one until so many in a row give nothing.
constexpr int most_misses = 2000;

SQLite::Database open_leniently(const support::Path& file) {
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
  // With this SQLite passes over a definition that it cannot read, and a file that is cut short.
  database.exec("PRAGMA writable_schema = ON");
  return database;
}

/// Puts the definitions of the tables back as their format has them.
void restore_schema(const support::Path& file) {
  auto damaged = open_leniently(file);
  SQLite::Database sound(":memory:", SQLite::OPEN_READWRITE);
  const int format = damaged.tableExists("checksums") ? checked_format : format_of(damaged);
  migrate(sound, std::clamp(format, 1, latest_format));
  for (auto row = query(sound, "SELECT name, sql FROM sqlite_master WHERE type = 'table'");
       row.executeStep();)
    query(damaged,
          "UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2 WHERE name "
          "= ?1 OR sql = ?2",
          row.getColumn(0).getString(), row.getColumn(1).getString())
        .exec();
}

/// Reads a table from its start, and if that breaks off, from its end and then row by row.
class TableReader {
 public:
  TableReader(const SQLite::Database& database, const char* table)
      : database_(database), table_(table) {
    complete = read("ORDER BY rowid", rows);
    if (complete) return;
    const auto from = last_;
    std::vector<Wreck::Row> tail;
    read("ORDER BY rowid DESC", tail);
    const auto to = tail.empty() ? std::numeric_limits<std::int64_t>::max() : last_;
    for (std::int64_t id = from, misses = 0; id < to && misses < most_misses; ++id) {
      const auto before = rows.size();
      read(fmt::format("WHERE rowid = {}", id + 1), rows);
      misses = rows.size() > before ? 0 : misses + 1;
    }
    rows.insert(rows.end(), tail.rbegin(), tail.rend());
  }

  std::vector<Wreck::Row> rows;
  bool complete = false;

 private:
  bool read(const std::string& which, std::vector<Wreck::Row>& into) {
    const bool again = std::exchange(begun_, true);
    try {
      for (SQLite::Statement row(database_,
                                 fmt::format("SELECT rowid, * FROM {} {}", table_, which));
           row.executeStep();) {
        const auto id = row.getColumn(0).getInt64();
        if (!seen_.insert(id).second && again) continue;
        last_ = id;
        auto& cells = into.emplace_back(Wreck::Row{{}, checksummer_.of(table_, row, 1)}).cells;
        for (int i = 1; i < row.getColumnCount(); ++i) {
          const auto cell = row.getColumn(i);
          cells.emplace_back();
          if (cell.isFloat())
            cells.back() = cell.getDouble();
          else if (!cell.isNull())
            cells.back() = cell.getString();
        }
      }
      return true;
    } catch (const SQLite::Exception&) {
      return false;
    }
  }

  const SQLite::Database& database_;
  const char* table_;
  Checksummer checksummer_;
  std::set<std::int64_t> seen_;
  std::int64_t last_ = 0;
  bool begun_ = false;
};

/// Nothing if there are none, or they are broken.
std::optional<std::set<std::int64_t>> stored_checksums(const SQLite::Database& database) {
  try {
    std::set<std::int64_t> all;
    for (auto row = query(database, "SELECT checksum FROM checksums"); row.executeStep();)
      all.insert(row.getColumn(0).getInt64());
    return all;
  } catch (const SQLite::Exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string Wreck::Row::text(std::size_t column) const {
  const auto* found = column < cells.size() ? std::get_if<std::string>(&cells[column]) : nullptr;
  return found != nullptr ? *found : "";
}

Wreck::Wreck(const support::Path& file) {
  namespace fs = std::filesystem;
  const support::TemporaryFolder folder;
  const auto copy = folder / "copy";
  for (const std::string ending : {"", "-journal"}) {
    if (!fs::exists(file.string() + ending)) continue;
    fs::copy_file(file.string() + ending, copy.string() + ending);
    fs::permissions(copy.string() + ending, fs::perms::owner_write, fs::perm_options::add);
  }
  restore_schema(copy);
  const auto database = open_leniently(copy);
  for (const char* table : tables) {
    TableReader reader(database, table);
    rows[table] = std::move(reader.rows);
    if (!reader.complete) broken_tables.emplace_back(table);
  }

  auto unclaimed = stored_checksums(database);
  if (!unclaimed) return;
  std::vector<Row*> strange;
  for (auto& [table, all] : rows) {
    for (auto& row : all) {
      if (unclaimed->erase(row.checksum) == 0) strange.push_back(&row);
    }
  }
  // A changed row leaves its checksum over, as does the definition of each table. If too few are
  // left, it is the checksums that are damaged.
  verified = strange.size() + tables.size() <= unclaimed->size();
  if (!verified) return;
  vanished = unclaimed->size() - tables.size() - strange.size();
  for (auto* row : strange) row->whole = false;
}

}  // namespace jalad::casebase::database

#include "casebase/integrity.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "support/counted.h"
#include "support/hash.h"

namespace jalad::casebase::database {
namespace {

using Checksums = std::vector<std::int64_t>;

Checksums without(const Checksums& all, const Checksums& others) {
  Checksums left;
  std::set_difference(all.begin(), all.end(), others.begin(), others.end(),
                      std::back_inserter(left));
  return left;
}

/// How the rows differ from the checksums that are stored.
struct Discrepancy {
  explicit Discrepancy(const SQLite::Database& database) {
    Checksums present;
    Checksummer checksummer;
    for (const char* table : tables) {
      for (auto row = query(database, "SELECT sql FROM sqlite_master WHERE name = ?", table);
           row.executeStep();)
        present.push_back(checksummer.of("sqlite_master", row));
      for (SQLite::Statement row(database, fmt::format("SELECT * FROM {} NOT INDEXED", table));
           row.executeStep();)
        present.push_back(checksummer.of(table, row));
    }
    Checksums stored;
    for (auto row = query(database, "SELECT checksum FROM checksums"); row.executeStep();)
      stored.push_back(row.getColumn(0).getInt64());
    std::sort(present.begin(), present.end());
    std::sort(stored.begin(), stored.end());
    added = without(present, stored);
    gone = without(stored, present);
  }

  Checksums added;
  Checksums gone;
};

}  // namespace

std::int64_t Checksummer::of(const char* table, const SQLite::Statement& row, int first) {
  support::Hash hash;
  hash.add(table);
  for (int i = first; i < row.getColumnCount(); ++i) {
    const auto cell = row.getColumn(i);
    hash.add(cell.getType());
    if (cell.isFloat()) {
      hash.add(std::bit_cast<std::int64_t>(cell.getDouble()));
    } else {
      const char* text = cell.getText();
      hash.add({text, static_cast<std::size_t>(cell.getBytes())});
    }
  }
  const std::uint64_t sum = std::stoull(hash.hex(), nullptr, 16);
  return static_cast<std::int64_t>(sum + seen_[sum]++);
}

void seal(SQLite::Database& database) {
  if (format_of(database) < checked_format) return;
  const Discrepancy found(database);
  const auto run = [&](const char* sql, const Checksums& checksums) {
    auto statement = query(database, sql);
    for (const auto checksum : checksums) {
      statement.bind(1, checksum);
      statement.exec();
      statement.reset();
    }
  };
  run("DELETE FROM checksums WHERE checksum = ?", found.gone);
  run("INSERT INTO checksums VALUES (?)", found.added);
}

std::optional<std::string> broken_structure(SQLite::Database& database) {
  const auto finds = [&](const char* sql) { return query(database, sql).executeStep(); };
  if (database.execAndGet("PRAGMA integrity_check(1)").getString() != "ok")
    return "SQLite finds its pages or indexes broken";
  if (database.tableExists("checksums") != (format_of(database) >= checked_format))
    return "its tables are not those of its format";
  if (finds("PRAGMA foreign_key_check")) return "it has parts of a behavior that is missing";
  if (finds("SELECT 1 FROM behaviors LEFT JOIN versions ON behavior = name GROUP BY name HAVING "
            "count(version) IS NOT max(version)"))
    return "a version of a behavior is missing";
  return std::nullopt;
}

std::optional<std::string> changed_rows(SQLite::Database& database) {
  if (format_of(database) < checked_format) return std::nullopt;
  const Discrepancy found(database);
  const auto count = std::max(found.added.size(), found.gone.size());
  if (count == 0) return std::nullopt;
  return fmt::format("{} {} not as Jalad left {}", support::counted(count, "record"),
                     count == 1 ? "is" : "are", count == 1 ? "it" : "them");
}

std::string legible(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char byte) { return byte != '\n' && (byte < ' ' || byte > '~'); }, '?');
  return text;
}

}  // namespace jalad::casebase::database

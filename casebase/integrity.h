#pragma once

// Notices damage to a case base. SQLite checks the structure of a file, but not what its rows say.
// So the table `checksums` holds a hash of each row of the other tables, and of how they are
// defined. Include this in .cpp files only.

#include <optional>
#include <unordered_map>

#include "casebase/database.h"

namespace jalad::casebase::database {

/// Gives the checksums of rows, which differ also for rows that are alike. They do not depend on
/// row ids, which VACUUM may change.
class Checksummer {
 public:
  /// Of the columns from `first` on.
  std::int64_t of(const char* table, const SQLite::Statement& row, int first = 0);

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> seen_;
};

/// Brings the checksums up to date. The caller holds a transaction, in which it found no damage.
void seal(SQLite::Database& database);

/// These say what is wrong, if anything is. The caller holds a transaction. The second needs
/// checksums, and so finds nothing in a format without them.
std::optional<std::string> broken_structure(SQLite::Database& database);
std::optional<std::string> changed_rows(SQLite::Database& database);

/// With `?` for each byte that is not plain ASCII, since damage can put any there.
std::string legible(std::string text);

}  // namespace jalad::casebase::database

#pragma once

// Reads what can still be read of a damaged case base. Include this in .cpp files only.

#include <map>
#include <variant>

#include "casebase/integrity.h"
#include "support/files.h"

namespace jalad::casebase::database {

struct Wreck {
  struct Row {
    std::vector<std::variant<std::monostate, double, std::string>> cells;
    std::int64_t checksum = 0;
    bool whole = true;  ///< As far as is known.

    /// Empty unless that cell has a text or a whole number.
    [[nodiscard]] std::string text(std::size_t column) const;
  };

  /// It works on a copy. Throws SQLite::Exception if the file is no database at all.
  explicit Wreck(const support::Path& file);

  std::map<std::string, std::vector<Row>> rows;  ///< By table, in their order.
  bool verified = false;                         ///< Whether its checksums could be used.
  std::size_t vanished = 0;                      ///< So many more rows have a checksum.
  std::vector<std::string> broken_tables;        ///< Those that could not be read to the end.
};

}  // namespace jalad::casebase::database

#pragma once

#include <fstream>
#include <vector>

#include "analysis/exports/tables.h"
#include "support/temporary_folder.h"

namespace jalad::exports {

/// The tables of many games as CSV files in a folder. Those that are there stay until finish().
class CsvTables {
 public:
  explicit CsvTables(support::Path folder);

  /// Adds a game whole or not at all.
  void add(const support::Path& trace, const TableOptions& options);
  void finish();

 private:
  void put_in_place(std::size_t first) const;

  support::Path folder_;
  support::TemporaryFolder drafts_;
  std::vector<std::ofstream> files_;
  long games_ = 0;
};

}  // namespace jalad::exports

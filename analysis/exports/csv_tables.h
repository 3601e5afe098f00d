#pragma once

#include <deque>
#include <fstream>
#include <vector>

#include "analysis/exports/tables.h"
#include "support/draft.h"
#include "support/temporary_folder.h"

namespace jalad::exports {

/// The tables of many games as CSV files in a folder. Those that are there stay until finish().
class CsvTables {
 public:
  explicit CsvTables(const support::Path& folder);

  /// Adds a game whole or not at all.
  void add(const support::Path& trace, const TableOptions& options, const RunEntry& entry = {});
  void finish();

 private:
  void write(std::size_t table, const support::Json::Array& row);
  /// Repeats each game's last samples until the longest game has ended.
  void prolong_series();

  std::deque<support::Draft> drafts_;
  std::vector<std::ofstream> files_;
  long games_ = 0;
  support::Json::Array last_samples_;  // Rows of `series`.
};

}  // namespace jalad::exports

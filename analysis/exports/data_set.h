#pragma once

#include <memory>

#include "analysis/exports/tables.h"

namespace SQLite {
class Database;
}

namespace jalad::exports {

/// The tables of many games in an SQLite file. Failures throw InputError.
class DataSet {
 public:
  /// Makes it if there is none. Any other file is refused.
  explicit DataSet(support::Path path);

  /// Adds a game whole or not at all. False if it is there already, under any name. One from a file
  /// of the same path, which has since changed, is replaced. So is an outdated one, which keeps its
  /// number.
  bool add(const support::Path& trace, const TableOptions& options, const RunEntry& entry = {});
  /// How many games an earlier Jalad exported, which lack the newer tables and columns.
  [[nodiscard]] int outdated() const;

 private:
  void prepare();
  void guarded(const std::function<void()>& action) const;

  support::Path path_;
  std::shared_ptr<SQLite::Database> database_;
};

}  // namespace jalad::exports

#pragma once

// Games as rows of tables, which docs/exports.md describes.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "support/json.h"

namespace jalad::exports {

struct Table {
  std::string name;
  std::vector<std::string> columns;  ///< Each with its SQL type. The first is the game's number.

  [[nodiscard]] std::vector<std::string> column_names() const;
};

const std::vector<Table>& tables();

/// What a run's folder says of one of its games.
struct RunEntry {
  std::optional<std::string> run;
  std::optional<std::string> configuration;
  std::optional<std::string> case_base;
  std::optional<std::string> case_base_hash;
};

struct TableOptions {
  const diagnosis::Catalog& catalog;
  const behaviors::Vocabulary& vocabulary;
  game::Cycle unit_period{300};  ///< Between two samples of the units.
};

/// A trace, with what tells it from others.
struct GameFile {
  long game = 0;
  support::Path path;
  std::string hash;

  /// Reads the file for its hash.
  static GameFile of(long game, const support::Path& path);
};

/// An error from reading a trace, with the file in front unless it names that already.
std::string naming_file(const std::string& error, const support::Path& file);

/// Is given a table's place in tables(), and a row of it.
using RowSink = std::function<void(std::size_t table, const support::Json::Array& row)>;

/// Reads a trace, and hands over its rows as it goes. Its `series` ends with the rows of its last
/// state, which a collection of games repeats until its longest game has ended.
void tabulate(const GameFile& file, const TableOptions& options, const RowSink& sink,
              const RunEntry& entry = {});

}  // namespace jalad::exports

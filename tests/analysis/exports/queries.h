#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <string>
#include <vector>

#include "support/installation.h"

namespace jalad::tests {

using TextRows = std::vector<std::vector<std::string>>;

inline TextRows rows_of(const support::Path& data_set, const std::string& sql) {
  const SQLite::Database database(data_set.string());
  SQLite::Statement statement(database, sql);
  TextRows rows;
  while (statement.executeStep()) {
    auto& row = rows.emplace_back();
    for (int i = 0; i < statement.getColumnCount(); ++i)
      row.push_back(statement.getColumn(i).getString());
  }
  return rows;
}

/// The SQL in docs/exports.md, in its order.
inline std::vector<std::string> documented_queries() {
  const std::string fence = "```sql";
  const auto docs = support::read_text(support::bundled("docs/exports.md"));
  std::vector<std::string> queries;
  for (auto start = docs.find(fence); start != std::string::npos; start = docs.find(fence, start)) {
    start += fence.size();
    queries.push_back(docs.substr(start, docs.find(';', start) - start));
  }
  return queries;
}

}  // namespace jalad::tests

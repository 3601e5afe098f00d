#pragma once

// The tables of a case base, in each of its formats. Include this in .cpp files only.

#include <SQLiteCpp/SQLiteCpp.h>

namespace jalad::casebase::database {

constexpr int application_id = 0x4A4C4144;  // "JLAD"
constexpr int latest_format = 2;

/// 0 for a file that has no tables yet.
int format_of(SQLite::Database& database);
/// Brings the tables to the latest format. The caller holds a transaction.
void migrate(SQLite::Database& database);

template <class... Values>
SQLite::Statement query(const SQLite::Database& database, const char* sql,
                        const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int index = 0;
  (statement.bind(++index, values), ...);
  return statement;
}

}  // namespace jalad::casebase::database

#pragma once

// The tables of a case base, in each of its formats. Include this in .cpp files only. All SQL must
// run on the oldest SQLite that docs/behaviors.md names, and so has no upserts.

#include <SQLiteCpp/SQLiteCpp.h>

#include "behaviors/vocabulary.h"

namespace jalad::casebase::database {

constexpr int application_id = 0x4A4C4144;  // "JLAD"
constexpr int latest_format = 3;
/// The first with comments and checksums.
constexpr int checked_format = 3;

/// Those that hold what was stored, each after those that it refers to.
constexpr std::array tables{"goals",    "demonstrations", "behaviors", "versions",
                            "episodes", "also_shown",     "batches"};

/// 0 for a file that has no tables yet.
int format_of(SQLite::Database& database);
/// Brings the tables to that format. The caller holds a transaction.
void migrate(SQLite::Database& database, int wanted = latest_format);

/// From a row of the table of episodes, in any format.
behaviors::Episode episode_in(const SQLite::Statement& row, const std::string& source,
                              const behaviors::Vocabulary& vocabulary);
/// From the text of a version. Throws InputError unless that is one behavior of this name.
behaviors::Behavior behavior_in(const std::string& text, const std::string& name,
                                const std::string& source, behaviors::Vocabulary& vocabulary);

template <class... Values>
SQLite::Statement query(const SQLite::Database& database, const char* sql,
                        const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int index = 0;
  (statement.bind(++index, values), ...);
  return statement;
}

}  // namespace jalad::casebase::database

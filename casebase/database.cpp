#include "casebase/database.h"

#include <fmt/core.h>

#include <array>

namespace jalad::casebase::database {
namespace {

/// Each makes a format of the one before it. Case bases of every format are on users' disks, so a
/// change to the tables is a further step.
constexpr std::array<const char*, latest_format> migrations{
    R"(
CREATE TABLE goals (name TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE demonstrations (name TEXT PRIMARY KEY, hash TEXT NOT NULL);
CREATE TABLE behaviors (name TEXT PRIMARY KEY, enabled INTEGER NOT NULL, demonstration TEXT NOT NULL);
CREATE TABLE versions (
  behavior TEXT NOT NULL REFERENCES behaviors ON DELETE CASCADE,
  version INTEGER NOT NULL,
  text TEXT NOT NULL,
  previous INTEGER NOT NULL, -- The version that undoing this one brings back, or 0.
  PRIMARY KEY (behavior, version));
CREATE TABLE episodes (
  behavior TEXT NOT NULL REFERENCES behaviors ON DELETE CASCADE,
  goal TEXT NOT NULL,
  outcome REAL NOT NULL,
  situation TEXT NOT NULL);
CREATE TABLE also_shown (
  behavior TEXT NOT NULL REFERENCES behaviors ON DELETE CASCADE,
  demonstration TEXT NOT NULL);
CREATE TABLE batches (name TEXT PRIMARY KEY);
CREATE INDEX also_shown_by_behavior ON also_shown (behavior);
CREATE INDEX episodes_by_behavior ON episodes (behavior);
)",
    R"(
ALTER TABLE episodes ADD demonstration TEXT NOT NULL DEFAULT '';
ALTER TABLE episodes ADD engine TEXT NOT NULL DEFAULT '';
ALTER TABLE episodes ADD opposition REAL;
ALTER TABLE episodes ADD trial_against TEXT NOT NULL DEFAULT '';
-- A hash of what was played, and as JSON the goals that it defined and when it began on each goal.
ALTER TABLE demonstrations ADD game TEXT NOT NULL DEFAULT '';
ALTER TABLE demonstrations ADD goals TEXT NOT NULL DEFAULT '[]';
ALTER TABLE demonstrations ADD starts TEXT NOT NULL DEFAULT '[]';
)"};

}  // namespace

int format_of(SQLite::Database& database) {
  return database.execAndGet("PRAGMA user_version").getInt();
}

void migrate(SQLite::Database& database) {
  for (int format = format_of(database); format < latest_format; ++format)
    database.exec(fmt::format("{} PRAGMA user_version = {};", migrations.at(format), format + 1));
}

}  // namespace jalad::casebase::database

#include "casebase/database.h"

#include <fmt/core.h>

#include <array>

#include "behaviors/parse.h"
#include "support/fields.h"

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
)",
    R"(
-- The text with its comments, if it has any.
ALTER TABLE goals ADD commented TEXT NOT NULL DEFAULT '';
ALTER TABLE versions ADD commented TEXT NOT NULL DEFAULT '';
CREATE TABLE checksums (checksum INTEGER PRIMARY KEY);
)"};

}  // namespace

int format_of(SQLite::Database& database) {
  return database.execAndGet("PRAGMA user_version").getInt();
}

void migrate(SQLite::Database& database, int wanted) {
  for (int format = format_of(database); format < wanted; ++format)
    database.exec(fmt::format("{} PRAGMA user_version = {};", migrations.at(format), format + 1));
}

behaviors::Episode episode_in(const SQLite::Statement& row, const std::string& source,
                              const behaviors::Vocabulary& vocabulary) {
  behaviors::Episode episode{
      behaviors::parse_goal(row.getColumn(1).getString(), source, vocabulary),
      row.getColumn(2).getDouble(),
      support::from_json<std::vector<behaviors::Feature>>(
          support::Json::parse(row.getColumn(3).getString(), source))};
  if (row.getColumnCount() == 4) return episode;  // Format 1.
  episode.demonstration = row.getColumn(4).getString();
  episode.engine = row.getColumn(5).getString();
  if (!row.isColumnNull(6)) episode.opposition = row.getColumn(6).getDouble();
  episode.trial_against = row.getColumn(7).getString();
  return episode;
}

behaviors::Behavior behavior_in(const std::string& text, const std::string& name,
                                const std::string& source, behaviors::Vocabulary& vocabulary) {
  auto found = behaviors::parse_library(text, source, vocabulary).behaviors;
  if (found.size() != 1 || found[0].name != name)
    throw support::InputError("{}: this is not the text of that behavior", source);
  return std::move(found[0]);
}

}  // namespace jalad::casebase::database

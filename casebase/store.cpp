#include "casebase/store.h"

#include <sqlite3.h>

#include <set>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/integrity.h"
#include "support/fields.h"
#include "support/input_guard.h"

namespace jalad::casebase {
namespace {

using database::query;
using support::InputError;

constexpr int milliseconds_to_wait = 30'000;

void within_savepoint(SQLite::Database& database, const std::function<void()>& changes) {
  database.exec("SAVEPOINT part");
  try {
    changes();
  } catch (...) {
    // After some errors, such as a full disk, SQLite has already taken everything back.
    database.tryExec("ROLLBACK TO part; RELEASE part");
    throw;
  }
  database.exec("RELEASE part");
}

/// Does nothing if the behavior is not there.
void insert(const SQLite::Database& database, const NewEpisode& episode) {
  auto statement = query(
      database,
      "INSERT INTO episodes SELECT name, ?2, ?3, ?4, ?5, ?6, ?8, ?7 FROM behaviors WHERE name = ?1",
      episode.behavior, episode.goal, episode.outcome, support::to_json(episode.situation).dump(),
      episode.demonstration, episode.engine, episode.trial_against);
  if (episode.opposition) statement.bind(8, *episode.opposition);
  statement.exec();
}

void insert(const SQLite::Database& database, const std::string& behavior,
            const behaviors::Episode& episode) {
  insert(database,
         {behavior, to_text(episode.goal), episode.outcome, episode.situation,
          episode.demonstration, episode.engine, episode.opposition, episode.trial_against});
}

std::string salvage_advice(const support::Path& path) {
  auto saved = path;
  saved.replace_filename(path.stem().string() + "-salvaged.db");
  return fmt::format(
      "to save what is whole in a new file, run: jalad cases salvage --casebase {} -o {}",
      support::shell_word(path.string()), support::shell_word(saved.string()));
}

}  // namespace

Store::Store(support::Path path, Access access) : path_(std::move(path)) {
  if (access != Access::create && !std::filesystem::exists(path_)) {
    throw InputError("{}: no such case base; make one with 'jalad learn'", path_.string());
  }
  if (std::error_code ignored; access == Access::create && path_.has_parent_path()) {
    std::filesystem::create_directories(path_.parent_path(), ignored);
  }
  support::note_input(path_);
  guarded([&] {
    // Even a reader opens for writing, where it may, to roll back what a killed writer left.
    const int flags = SQLite::OPEN_READWRITE | (access == Access::create ? SQLite::OPEN_CREATE : 0);
    database_ = std::make_shared<SQLite::Database>(std::filesystem::absolute(path_).string(), flags,
                                                   milliseconds_to_wait);
    database_->exec("PRAGMA foreign_keys = ON");
    prepare_schema(access);
    if (access == Access::read) database_->exec("PRAGMA query_only = ON");
  });
}

void Store::prepare_schema(Access access) {
  const auto number = [&](const char* sql) { return database_->execAndGet(sql).getInt(); };
  if (access == Access::create) {
    transaction([&] {
      if (number("SELECT count(*) FROM sqlite_master") > 0) return;
      database_->exec(fmt::format("PRAGMA application_id = {}", database::application_id));
      database::migrate(*database_);
      changing_ = true;
    });
  }
  const int version = database::format_of(*database_);
  if (number("PRAGMA application_id") != database::application_id || version < 1) {
    throw InputError("{}: not a Jalad case base; make one with 'jalad learn'", path_.string());
  }
  if (version > database::latest_format) {
    throw InputError("{}: this case base is in format {}, which needs a newer Jalad",
                     path_.string(), version);
  }
  const SQLite::Transaction steady(*database_);
  refuse_if(database::broken_structure(*database_));
  refuse_if(database::changed_rows(*database_));
}

void Store::refuse_if(const std::optional<std::string>& damage) const {
  if (damage)
    throw support::OutputError("{}: this case base is damaged: {}; {}", path_.string(), *damage,
                               salvage_advice(path_));
}

void Store::guarded(const std::function<void()>& action) const {
  try {
    action();
  } catch (const SQLite::Exception& error) {
    // The second is such as a column that is not there.
    if (error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_ERROR)
      refuse_if(database::legible(error.what()));
    throw support::OutputError("{}: cannot use this case base: {}", path_.string(), error.what());
  }
}

void Store::transaction(const std::function<void()>& changes) {
  guarded([&] {
    if (in_transaction_) return within_savepoint(*database_, changes);
    SQLite::Transaction all(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    in_transaction_ = true;
    try {
      changes();
    } catch (...) {
      in_transaction_ = changing_ = false;
      throw;
    }
    in_transaction_ = false;
    if (std::exchange(changing_, false)) database::seal(*database_);
    all.commit();
  });
}

void Store::change(const std::function<void()>& changes) {
  transaction([&] {
    if (!changing_) refuse_if(database::changed_rows(*database_));
    changing_ = true;
    database::migrate(*database_);
    changes();
  });
}

Snapshot Store::snapshot(behaviors::Vocabulary vocabulary) const {
  Snapshot snapshot{std::move(vocabulary)};
  const auto source = [&](const std::string& name) {
    return fmt::format("{} ({})", path_.string(), name);
  };
  const auto read = [&] {
    std::optional<SQLite::Transaction> steady;
    if (!in_transaction_) steady.emplace(*database_);
    for (auto row = query(*database_, "SELECT name, text FROM goals ORDER BY rowid");
         row.executeStep();) {
      snapshot.add(behaviors::parse_library(row.getColumn(1).getString(), source(row.getColumn(0)),
                                            snapshot.vocabulary));
    }
    auto row = query(*database_,
                     "SELECT name, text, max(version), enabled FROM behaviors JOIN versions ON "
                     "behavior = name GROUP BY name ORDER BY behaviors.rowid");
    while (row.executeStep()) {
      const std::string name = row.getColumn(0);
      auto behavior =
          database::behavior_in(row.getColumn(1), name, source(name), snapshot.vocabulary);
      behavior.enabled = row.getColumn(3).getInt() != 0;
      auto also =
          query(*database_,
                "SELECT demonstration FROM also_shown WHERE behavior = ? ORDER BY rowid", name);
      while (also.executeStep()) behavior.also_shown.push_back(also.getColumn(0));
      auto stored =
          query(*database_, "SELECT * FROM episodes WHERE behavior = ? ORDER BY rowid", name);
      while (stored.executeStep()) {
        auto episode = database::episode_in(stored, path_, snapshot.vocabulary);
        // An edit can give a behavior another goal, of which its old episodes say nothing.
        if (match(behavior.goal, episode.goal)) behavior.episodes.push_back(std::move(episode));
      }
      snapshot.cases.push_back({std::move(behavior), row.getColumn(2).getInt()});
    }
  };
  guarded([&] {
    try {
      read();
    } catch (const InputError& error) {
      // With checksums it is known to be whole, and may need other rules or another program's
      // sensors.
      if (database::format_of(*database_) >= database::checked_format) throw;
      throw InputError("{}\nThe case base may be damaged; {}", error.what(), salvage_advice(path_));
    }
  });
  return snapshot;
}

int Store::put(const behaviors::Library& library) {
  int changed = 0;
  change([&] {
    for (const auto& goal : library.goals) put(goal);
    for (const auto& behavior : library.behaviors) changed += put(behavior) ? 1 : 0;
  });
  return changed;
}

int Store::put(const behaviors::Library& library, const behaviors::Comments& comments) {
  int changed = 0;
  change([&] {
    for (const auto& goal : library.goals) {
      put(goal);
      query(*database_, "UPDATE goals SET commented = ? WHERE name = ?",
            behaviors::commented_text(comments.goals, goal.name), goal.name)
          .exec();
    }
    for (const auto& behavior : library.behaviors)
      changed +=
          put(behavior, behaviors::commented_text(comments.behaviors, behavior.name)) ? 1 : 0;
  });
  return changed;
}

void Store::put(const behaviors::Goal& goal) {
  if (query(*database_, "SELECT 1 FROM goals WHERE name = ? AND text != ?", goal.name,
            to_text(goal))
          .executeStep()) {
    throw InputError(
        "{}: the goal '{}' is already defined in another way; give this one a new name",
        path_.string(), goal.name);
  }
  query(*database_, "INSERT OR IGNORE INTO goals (name, text) VALUES (?, ?)", goal.name,
        to_text(goal))
      .exec();
}

bool Store::put(const behaviors::Behavior& behavior, const std::optional<std::string>& commented) {
  const auto& name = behavior.name;
  for (const auto* sql : {"UPDATE behaviors SET enabled = ?2, demonstration = ?3 WHERE name = ?1",
                          "INSERT OR IGNORE INTO behaviors VALUES (?1, ?2, ?3)"})
    query(*database_, sql, name, behavior.enabled ? 1 : 0, behavior.demonstration).exec();
  if (!behavior.episodes.empty())
    query(*database_, "DELETE FROM episodes WHERE behavior = ?", name).exec();
  for (const auto& episode : behavior.episodes) insert(*database_, name, episode);
  if (!behavior.also_shown.empty())
    query(*database_, "DELETE FROM also_shown WHERE behavior = ?", name).exec();
  for (const auto& demonstration : behavior.also_shown)
    query(*database_, "INSERT INTO also_shown VALUES (?, ?)", name, demonstration).exec();

  const auto text = wording(behavior);
  auto latest = query(
      *database_, "SELECT max(version), text, commented FROM versions WHERE behavior = ?", name);
  latest.executeStep();
  const int version = latest.getColumn(0).getInt();
  const auto old_comments = latest.getColumn(2).getString();
  const auto comments = commented.value_or(old_comments);
  const bool same = behaviors::with_comments(latest.getColumn(1), old_comments) ==
                    behaviors::with_comments(text, comments);
  // A comment can move to an episode or to `disabled`, which are no part of a version.
  query(*database_,
        same ? "UPDATE versions SET text = ?3, commented = ?4 WHERE behavior = ?1 AND version = ?2"
             : "INSERT INTO versions VALUES (?1, ?2 + 1, ?3, ?2, ?4)",
        name, version, text, comments)
      .exec();
  return !same;
}

void Store::overwrite(const behaviors::Behavior& behavior) {
  change([&] {
    query(*database_, "DELETE FROM episodes WHERE behavior = ?", behavior.name).exec();
    query(*database_, "DELETE FROM also_shown WHERE behavior = ?", behavior.name).exec();
    put(behavior);
  });
}

void Store::add_episodes(const std::vector<NewEpisode>& episodes, int most) {
  change([&] {
    std::set<std::string> grown;
    for (const auto& episode : episodes) {
      insert(*database_, episode);
      grown.insert(episode.behavior);
    }
    for (const auto& name : grown) {
      query(
          *database_,
          "WITH counted AS (SELECT rowid AS id FROM episodes WHERE behavior = ? AND trial_against "
          "= '') "
          "DELETE FROM episodes WHERE rowid IN (SELECT id FROM counted WHERE id > (SELECT min(id) "
          "FROM counted) ORDER BY id DESC LIMIT -1 OFFSET ?)",
          name, std::max(0, most - 1))
          .exec();
    }
  });
}

void Store::replace_trials(const std::string& behavior, const std::vector<NewEpisode>& episodes) {
  change([&] {
    require(behavior);
    query(*database_, "DELETE FROM episodes WHERE behavior = ? AND trial_against != ''", behavior)
        .exec();
    for (auto episode : episodes) {
      episode.behavior = behavior;
      insert(*database_, episode);
    }
  });
}

bool Store::add_batch(const std::string& name) {
  bool added = false;
  change([&] {
    added = query(*database_, "INSERT OR IGNORE INTO batches VALUES (?)", name).exec() > 0;
  });
  return added;
}

void Store::require(const std::string& name) const {
  std::vector<std::string> names;
  for (auto row = query(*database_, "SELECT name FROM behaviors"); row.executeStep();)
    names.push_back(row.getColumn(0));
  if (!game::contains(names, name))
    throw InputError("{}: {}", path_.string(), support::unknown("behavior", name, names));
}

void Store::set_enabled(const std::string& name, bool enabled) {
  change([&] {
    require(name);
    query(*database_, "UPDATE behaviors SET enabled = ? WHERE name = ?", enabled ? 1 : 0, name)
        .exec();
  });
}

void Store::remove(const std::string& name) {
  change([&] {
    require(name);
    query(*database_, "DELETE FROM behaviors WHERE name = ?", name).exec();
    database_->exec(
        "DELETE FROM demonstrations WHERE name NOT IN (SELECT demonstration FROM behaviors "
        "UNION SELECT demonstration FROM also_shown)");
  });
}

void Store::remove_goal(const std::string& name) {
  change([&] { query(*database_, "DELETE FROM goals WHERE name = ?", name).exec(); });
}

std::vector<std::string> Store::goal_names() const {
  std::vector<std::string> names;
  guarded([&] {
    for (auto row = query(*database_, "SELECT name FROM goals ORDER BY rowid"); row.executeStep();)
      names.push_back(row.getColumn(0));
  });
  return names;
}

void Store::redefine(const behaviors::Goal& goal) {
  change([&] {
    query(*database_, "UPDATE goals SET text = ? WHERE name = ?", to_text(goal), goal.name).exec();
  });
}

behaviors::Vocabulary vocabulary_for(const support::Path& case_base, const game::Rules& rules) {
  behaviors::Vocabulary bundled(rules);
  if (!std::filesystem::exists(case_base)) return bundled;
  return Store(case_base, Store::Access::create).snapshot(bundled).vocabulary;
}

}  // namespace jalad::casebase

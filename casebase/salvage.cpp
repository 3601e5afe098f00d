#include "casebase/salvage.h"

#include <set>

#include "behaviors/parse.h"
#include "casebase/store.h"
#include "casebase/wreck.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::casebase {
namespace {

using database::legible;
using database::query;
using database::Wreck;

bool succeeds(const std::function<void()>& reading) {
  try {
    reading();
    return true;
  } catch (const support::InputError&) {
    return false;
  }
}

/// Fills a new case base with the whole rows, and then takes out what no longer makes sense.
class Salvager {
 public:
  Salvager(const Wreck& wreck, const support::Path& file, behaviors::Vocabulary vocabulary)
      : wreck_(wreck),
        database_(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE),
        vocabulary_(std::move(vocabulary)) {}

  Salvage run() {
    SQLite::Transaction all(database_);
    database_.exec(fmt::format("PRAGMA application_id = {}", database::application_id));
    database::migrate(database_);
    for (const char* table : database::tables) copy(table);
    check_goals();
    check_demonstrations();
    for (const auto& name : texts("SELECT name FROM behaviors UNION SELECT behavior FROM versions"))
      check_behavior(name);
    check_episodes();
    database::seal(database_);
    all.commit();
    return report();
  }

 private:
  template <class... Values>
  std::vector<std::string> texts(const char* sql, const Values&... values) {
    std::vector<std::string> all;
    for (auto row = query(database_, sql, values...); row.executeStep();)
      all.push_back(row.getColumn(0));
    return all;
  }

  void lose(const std::string& sentence) { result_.losses.push_back(legible(sentence)); }

  void copy(const std::string& table) {
    const auto columns = SQLite::Statement(database_, "SELECT * FROM " + table);
    for (const auto& row : wreck_.rows.at(table)) {
      // An older format has fewer.
      std::vector<std::string> names;
      for (int i = 0; i < std::ssize(row.cells) && i < columns.getColumnCount(); ++i)
        names.emplace_back(columns.getColumnName(i));
      SQLite::Statement insert(database_, fmt::format("INSERT OR IGNORE INTO {} ({}) VALUES ({})",
                                                      table, support::join(names, ", "),
                                                      support::join({names.size(), "?"}, ", ")));
      for (int i = 0; i < std::ssize(names); ++i) {
        if (const auto* number = std::get_if<double>(&row.cells[i])) insert.bind(i + 1, *number);
        if (const auto* text = std::get_if<std::string>(&row.cells[i])) insert.bind(i + 1, *text);
      }
      if (!row.whole || insert.exec() == 0) note_damaged(table, row);
    }
  }

  void note_damaged(const std::string& table, const Wreck::Row& row) {
    const auto name = row.text(0);
    if (table == "episodes") {
      ++lost_episodes_[name];
    } else if (table == "versions") {
      lose(fmt::format("version {} of {} is damaged", row.text(1), name));
      result_.remains.push_back(legible(row.text(2)));
    } else if (table == "goals") {
      lose(fmt::format("the goal {} is damaged", name));
      result_.remains.push_back(legible(row.text(1)));
    } else {
      lose(fmt::format("the entry for {} in the table {} is damaged", name, table));
    }
  }

  void check_goals() {
    for (const auto& text : texts("SELECT text FROM goals ORDER BY rowid")) {
      if (succeeds([&] { behaviors::parse_library(text, "", vocabulary_); })) continue;
      lose("a goal cannot be read");
      result_.remains.push_back(legible(text));
      query(database_, "DELETE FROM goals WHERE text = ?", text).exec();
    }
  }

  void check_demonstrations() {
    for (const auto& name : texts("SELECT name FROM demonstrations")) {
      const auto json = [&](const char* sql) {
        return support::Json::parse(texts(sql, name).at(0), "");
      };
      if (succeeds([&] {
            DemonstrationRecord record;
            support::read_into(json("SELECT goals FROM demonstrations WHERE name = ?"),
                               record.goals);
            support::read_into(json("SELECT starts FROM demonstrations WHERE name = ?"),
                               record.starts);
          }))
        continue;
      lose(fmt::format("the record of the demonstration {} cannot be read", name));
      query(database_, "DELETE FROM demonstrations WHERE name = ?", name).exec();
    }
  }

  /// The latest version that can be read, after those that cannot have been taken out.
  std::optional<behaviors::Behavior> latest_readable(const std::string& name) {
    for (const auto& text :
         texts("SELECT text FROM versions WHERE behavior = ? ORDER BY version DESC", name)) {
      behaviors::Behavior found;
      if (succeeds([&] { found = database::behavior_in(text, name, "", vocabulary_); }))
        return found;
      lose(fmt::format("a version of {} cannot be read", name));
      result_.remains.push_back(legible(text));
      query(database_, "DELETE FROM versions WHERE behavior = ? AND text = ?", name, text).exec();
    }
    return std::nullopt;
  }

  void check_behavior(const std::string& name) {
    const auto behavior = latest_readable(name);
    if (!behavior) {
      lose(fmt::format("the behavior {} is left out, with its episodes", name));
      lost_episodes_.erase(name);
      for (const auto* sql :
           {"DELETE FROM behaviors WHERE name = ?", "DELETE FROM episodes WHERE behavior = ?"})
        query(database_, sql, name).exec();
      return;
    }
    if (query(database_, "INSERT OR IGNORE INTO behaviors VALUES (?, 1, ?)", name,
              behavior->demonstration)
            .exec() > 0)
      switched_on_.push_back(name);
    close_gaps(name);
  }

  /// Versions count from 1, and each is undone to the latest whole one that is not after its own.
  void close_gaps(const std::string& name) {
    const auto ids = texts("SELECT rowid FROM versions WHERE behavior = ? ORDER BY version", name);
    if (texts("SELECT max(version) FROM versions WHERE behavior = ?", name).at(0) ==
        std::to_string(ids.size()))
      return;
    lose(fmt::format("the versions of {} are numbered anew", name));
    query(database_,
          "UPDATE versions SET previous = (SELECT count(*) FROM versions AS old WHERE old.behavior "
          "= ?1 AND old.version <= versions.previous) WHERE behavior = ?1",
          name)
        .exec();
    for (int version = 0; const auto& id : ids)
      query(database_, "UPDATE OR REPLACE versions SET version = ? WHERE rowid = ?", ++version, id)
          .exec();
  }

  void check_episodes() {
    const auto names = texts("SELECT name FROM behaviors");
    const std::set<std::string> known(names.begin(), names.end());
    std::vector<std::int64_t> unreadable;
    auto id = query(database_, "SELECT rowid FROM episodes ORDER BY rowid");
    for (auto row = query(database_, "SELECT * FROM episodes ORDER BY rowid");
         row.executeStep() && id.executeStep();) {
      if (known.contains(row.getColumn(0)) &&
          succeeds([&] { database::episode_in(row, "", vocabulary_); }))
        continue;
      ++lost_episodes_[row.getColumn(0)];
      unreadable.push_back(id.getColumn(0).getInt64());
    }
    for (const auto row : unreadable)
      query(database_, "DELETE FROM episodes WHERE rowid = ?", row).exec();
    database_.exec("DELETE FROM also_shown WHERE behavior NOT IN (SELECT name FROM behaviors)");
  }

  Salvage report() {
    if (!switched_on_.empty())
      lose("these are switched on, since it is not known whether they were: " +
           support::join(switched_on_, ", "));
    for (const auto& [name, count] : lost_episodes_)
      lose(fmt::format("{} of {} could not be saved", support::counted(count, "episode"), name));
    for (const auto& table : wreck_.broken_tables)
      lose(fmt::format("the table {} could not be read whole", table));
    if (wreck_.vanished > 0)
      lose(
          fmt::format("{} could not be found at all", support::counted(wreck_.vanished, "record")));
    const auto count = [&](const std::string& table) {
      return database_.execAndGet("SELECT count(*) FROM " + table).getInt();
    };
    result_.goals = count("goals");
    result_.behaviors = count("behaviors");
    result_.episodes = count("episodes");
    result_.verified = wreck_.verified;
    return result_;
  }

  const Wreck& wreck_;
  SQLite::Database database_;
  behaviors::Vocabulary vocabulary_;
  std::map<std::string, int> lost_episodes_;
  std::vector<std::string> switched_on_;
  Salvage result_;
};

}  // namespace

Salvage salvage(const support::Path& damaged, const support::Path& saved,
                const behaviors::Vocabulary& vocabulary) {
  if (!std::filesystem::is_regular_file(damaged))
    throw support::InputError("{}: no such case base", damaged.string());
  if (std::filesystem::exists(saved))
    throw support::InputError("{} is there already; name a new file", saved.string());
  Salvage result;
  try {
    const Wreck wreck(damaged);
    support::replace_file(saved, [&](const support::Path& draft) {
      result = Salvager(wreck, draft, vocabulary).run();
      if (result.goals + result.behaviors == 0 && result.remains.empty())
        throw support::InputError("{}: no goal or behavior is left in it to save",
                                  damaged.string());
    });
  } catch (const SQLite::Exception& error) {
    throw support::InputError("{}: nothing could be saved: {}", damaged.string(),
                              legible(error.what()));
  } catch (const std::filesystem::filesystem_error& error) {
    throw support::InputError("{}: nothing could be saved: {}", damaged.string(),
                              error.code().message());
  }
  return result;
}

}  // namespace jalad::casebase

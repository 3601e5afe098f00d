// The part of Store that deals with the versions of a behavior.

#include "casebase/database.h"
#include "casebase/store.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::casebase {

using database::query;
using support::InputError;

namespace {

/// Both have the latest format.
void copy_rows(const SQLite::Database& from, const SQLite::Database& to, const std::string& table,
               const std::string& condition, const std::string& name) {
  const auto select = fmt::format("SELECT * FROM {} WHERE {} ORDER BY rowid", table, condition);
  for (auto row = query(from, select.c_str(), name); row.executeStep();) {
    const std::vector<std::string> marks(row.getColumnCount(), "?");
    SQLite::Statement insert(
        to, fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table, support::join(marks, ",")));
    for (int i = 0; i < row.getColumnCount(); ++i) {
      // The columns' types turn a whole number back from its text, but a fraction would lose
      // digits.
      const auto value = row.getColumn(i);
      if (value.isFloat()) insert.bind(i + 1, value.getDouble());
      if (value.isText() || value.isInteger()) insert.bind(i + 1, value.getString());
    }
    insert.exec();
  }
}

}  // namespace

void Store::undo(const std::string& name) {
  change([&] {
    const auto line = lineage(name);
    if (line.size() < 2) throw InputError("{}: {} has no change to undo", path_.string(), name);
    go_back(name, line[line.size() - 2].number);
  });
}

std::vector<Version> Store::lineage(const std::string& name) const {
  std::vector<Version> line;
  guarded([&] {
    require(name);
    auto row = query(*database_,
                     "SELECT version, text, previous FROM versions WHERE behavior = ? ORDER BY "
                     "version DESC",
                     name);
    for (int wanted = 0; row.executeStep();) {
      if (!line.empty() && row.getColumn(0).getInt() != wanted) continue;
      line.insert(line.begin(), {row.getColumn(0).getInt(), row.getColumn(1).getString()});
      wanted = row.getColumn(2).getInt();
    }
  });
  return line;
}

void Store::go_back(const std::string& name, int version) {
  change([&] {
    query(*database_,
          "INSERT INTO versions SELECT ?1, (SELECT max(version) + 1 FROM versions WHERE behavior = "
          "?1), text, previous, commented FROM versions WHERE behavior = ?1 AND version = ?2",
          name, version)
        .exec();
  });
}

void Store::hand_over(const std::string& name, Store& other) {
  change([&] {
    require(name);
    other.change([&] {
      if (query(*other.database_, "SELECT 1 FROM behaviors WHERE name = ?", name).executeStep())
        throw InputError("{}: there is a behavior called {} already; rename that one first",
                         other.path_.string(), name);
      copy_rows(*database_, *other.database_, "behaviors", "name = ?", name);
      for (const auto* table : {"versions", "episodes", "also_shown"})
        copy_rows(*database_, *other.database_, table, "behavior = ?", name);
      copy_rows(*database_, *other.database_, "demonstrations",
                "name IN (SELECT demonstration FROM behaviors WHERE name = ?1 UNION SELECT "
                "demonstration FROM also_shown WHERE behavior = ?1)",
                name);
    });
    remove(name);
  });
}

std::vector<std::string> Store::versions(const std::string& name) const {
  std::vector<std::string> texts;
  guarded([&] {
    require(name);
    for (auto row = query(*database_,
                          "SELECT text FROM versions WHERE behavior = ? ORDER BY version", name);
         row.executeStep();)
      texts.push_back(row.getColumn(0));
  });
  return texts;
}

std::vector<std::string> Store::commented_versions(const std::string& name) const {
  auto texts = versions(name);
  guarded([&] {
    if (database::format_of(*database_) < database::checked_format) return;
    auto row = query(*database_,
                     "SELECT commented FROM versions WHERE behavior = ? ORDER BY version", name);
    for (auto text = texts.begin(); text != texts.end() && row.executeStep(); ++text)
      *text = behaviors::with_comments(*text, row.getColumn(0));
  });
  return texts;
}

behaviors::Comments Store::comments() const {
  behaviors::Comments found;
  guarded([&] {
    if (database::format_of(*database_) < database::checked_format) return;
    const auto read = [&](const char* sql, std::map<std::string, std::string>& texts) {
      for (auto row = query(*database_, sql); row.executeStep();) {
        if (row.getColumn(1).getBytes() > 0) texts[row.getColumn(0)] = row.getColumn(1).getString();
      }
    };
    read("SELECT name, commented FROM goals", found.goals);
    read("SELECT behavior, commented, max(version) FROM versions GROUP BY behavior",
         found.behaviors);
  });
  return found;
}

std::vector<std::string> Store::versions_since_learned(const std::string& name) const {
  std::vector<std::string> texts;
  guarded([&] {
    for (auto row =
             query(*database_,
                   "SELECT text, previous FROM versions WHERE behavior = ? ORDER BY version", name);
         row.executeStep();) {
      if (row.getColumn(1).getInt() == 0) texts.clear();
      if (texts.empty() || texts.back() != row.getColumn(0).getString())
        texts.push_back(row.getColumn(0));
    }
    if (texts.empty()) require(name);
  });
  return texts;
}

void Store::start_over(const behaviors::Behavior& behavior) {
  change([&] {
    overwrite(behavior);
    query(*database_,
          "UPDATE versions SET previous = 0 WHERE behavior = ?1 AND version = "
          "(SELECT max(version) FROM versions WHERE behavior = ?1)",
          behavior.name)
        .exec();
  });
}

/// A version is what wording() gives: the name is on its first line, and any `from` on the second.
/// It is changed as text, because an old one may use goals that are gone.
void Store::reword(const std::string& name, const std::function<void(std::string& text)>& edit) {
  int version = 0;
  for (auto& text : versions(name)) {
    edit(text);
    query(*database_, "UPDATE versions SET text = ? WHERE behavior = ? AND version = ?", text, name,
          ++version)
        .exec();
  }
}

void Store::rename(const std::string& name, const std::string& new_name) {
  change([&] {
    if (query(*database_, "SELECT 1 FROM behaviors WHERE name = ?", new_name).executeStep())
      throw InputError("{}: there is a behavior called {} already; choose another name",
                       path_.string(), new_name);
    reword(name,
           [&](std::string& text) { text.replace(text.find(' ') + 1, name.size(), new_name); });
    database_->exec("PRAGMA defer_foreign_keys = ON");
    for (const auto* sql : {"UPDATE behaviors SET name = ?2 WHERE name = ?1",
                            "UPDATE versions SET behavior = ?2 WHERE behavior = ?1",
                            "UPDATE also_shown SET behavior = ?2 WHERE behavior = ?1",
                            "UPDATE episodes SET behavior = ?2 WHERE behavior = ?1",
                            "UPDATE episodes SET trial_against = ?2 WHERE trial_against = ?1"})
      query(*database_, sql, name, new_name).exec();
  });
}

void Store::set_origin(const std::string& name, const std::string& demonstration,
                       game::Cycle cycle) {
  const auto line = demonstration.empty()
                        ? ""
                        : fmt::format("  from \"{}\" at {}\n", demonstration, cycle.count());
  change([&] {
    reword(name, [&](std::string& text) {
      const auto second = text.find('\n') + 1;
      const bool has_one = text.substr(second).starts_with("  from \"");
      text.replace(second, has_one ? text.find('\n', second) + 1 - second : 0, line);
    });
    query(*database_, "UPDATE behaviors SET demonstration = ? WHERE name = ?", demonstration, name)
        .exec();
  });
}

}  // namespace jalad::casebase

// The part of Store that keeps the list of demonstrations.

#include "casebase/database.h"
#include "casebase/store.h"
#include "support/fields.h"

namespace jalad::casebase {

using database::query;

bool Store::has_demonstration(const std::string& hash) const {
  bool found = false;
  guarded([&] {
    found = query(*database_, "SELECT 1 FROM demonstrations WHERE hash = ?", hash).executeStep();
  });
  return found;
}

std::string Store::add_demonstration(const std::string& name, const std::string& hash) {
  std::string unique = name;
  change([&] {
    const auto* taken =
        "SELECT 1 FROM demonstrations WHERE name = ?1 UNION SELECT 1 FROM also_shown WHERE "
        "demonstration = ?1 UNION SELECT 1 FROM behaviors WHERE "
        "substr(name, 1, length(?1) + 1) = ?1 || '/'";
    for (int number = 2; query(*database_, taken, unique).executeStep(); ++number)
      unique = fmt::format("{}-{}", name, number);
    query(*database_, "INSERT INTO demonstrations (name, hash) VALUES (?, ?)", unique, hash).exec();
  });
  return unique;
}

std::vector<DemonstrationRecord> Store::demonstrations() const {
  std::vector<DemonstrationRecord> all;
  guarded([&] {
    for (auto row = query(*database_, "SELECT * FROM demonstrations ORDER BY rowid");
         row.executeStep();) {
      auto& record = all.emplace_back(DemonstrationRecord{row.getColumn(0), row.getColumn(1)});
      if (row.getColumnCount() == 2) continue;  // Format 1.
      record.game = row.getColumn(2).getString();
      support::read_into(support::Json::parse(row.getColumn(3).getString(), path_.string()),
                         record.goals);
      support::read_into(support::Json::parse(row.getColumn(4).getString(), path_.string()),
                         record.starts);
    }
    for (auto row =
             query(*database_,
                   "SELECT demonstration FROM behaviors WHERE demonstration != '' UNION "
                   "SELECT demonstration FROM also_shown EXCEPT SELECT name FROM demonstrations");
         row.executeStep();)
      all.push_back({row.getColumn(0)});
  });
  return all;
}

void Store::put_demonstration(const DemonstrationRecord& record) {
  change([&] {
    for (const auto* sql :
         {"UPDATE demonstrations SET hash = ?2, game = ?3, goals = ?4, starts = ?5 WHERE name = ?1",
          "INSERT OR IGNORE INTO demonstrations VALUES (?1, ?2, ?3, ?4, ?5)"})
      query(*database_, sql, record.name, record.lesson, record.game,
            support::to_json(record.goals).dump(), support::to_json(record.starts).dump())
          .exec();
  });
}

void Store::remove_demonstration(const std::string& name) {
  change([&] { query(*database_, "DELETE FROM demonstrations WHERE name = ?", name).exec(); });
}

}  // namespace jalad::casebase

#include "analysis/exports/table_list.h"

#include "analysis/exports/tables.h"

namespace jalad::exports {

std::vector<std::string> Table::column_names() const {
  auto all = columns;
  for (auto& column : all) column = column.substr(0, column.find(' '));
  return all;
}

const std::vector<Table>& tables() {
  static const std::vector<Table> all{
      {"games",
       {"game INTEGER", "file TEXT", "hash TEXT", "engine TEXT", "map TEXT", "player TEXT",
        "slot INTEGER", "opponent TEXT", "seed INTEGER", "difficulty INTEGER", "result TEXT",
        "cycles INTEGER", "run TEXT", "configuration TEXT", "config TEXT", "casebase TEXT",
        "casebase_hash TEXT", "opening TEXT", "tables_version INTEGER"}},
      {"units",
       {"game INTEGER", "cycle INTEGER", "unit INTEGER", "type TEXT", "role TEXT", "slot INTEGER",
        "x INTEGER", "y INTEGER", "hit_points INTEGER", "activity TEXT"}},
      {"resources",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "gold INTEGER", "wood INTEGER",
        "oil INTEGER", "supply INTEGER", "demand INTEGER"}},
      {"orders",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "kind TEXT", "product TEXT",
        "actors INTEGER", "x INTEGER", "y INTEGER", "target INTEGER", "layer TEXT", "node INTEGER",
        "behavior TEXT", "refused TEXT", "origin TEXT"}},
      {"goals",
       {"game INTEGER", "node INTEGER", "parent INTEGER", "kind TEXT", "text TEXT", "behavior TEXT",
        "added INTEGER", "ended INTEGER", "status TEXT", "reason TEXT", "failure TEXT"}},
      {"retrievals",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "goal TEXT", "behavior TEXT", "score REAL",
        "relevance REAL", "chosen INTEGER", "excluded TEXT"}},
      {"findings",
       {"game INTEGER", "finding INTEGER", "pattern TEXT", "from_cycle INTEGER", "to_cycle INTEGER",
        "times INTEGER", "weight REAL", "blamed TEXT", "evidence TEXT"}},
      {"plans",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "steps INTEGER", "abstractness INTEGER",
        "duration INTEGER"}},
      {"interrupts",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "effect TEXT", "cause TEXT"}},
      {"rehearsals",
       {"game INTEGER", "cycle INTEGER", "occasion TEXT", "behavior TEXT", "value REAL",
        "chosen INTEGER", "against TEXT", "result TEXT", "judged_at INTEGER", "score REAL",
        "rehearsal INTEGER", "cause TEXT", "from_cycle INTEGER", "work INTEGER"}},
      {"seats",
       {"game INTEGER", "slot INTEGER", "player TEXT", "ally INTEGER", "resources TEXT",
        "exact INTEGER"}},
      {"casts",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "kind TEXT", "spell TEXT",
        "caster INTEGER", "x INTEGER", "y INTEGER", "target INTEGER", "node INTEGER"}},
      {"magic", {"game INTEGER", "cycle INTEGER", "unit INTEGER", "mana INTEGER", "charms TEXT"}},
      {"sides", {"game INTEGER", "slot INTEGER", "team INTEGER", "eyes TEXT"}},
      {"sightings",
       {"game INTEGER", "slot INTEGER", "unit INTEGER", "from_cycle INTEGER", "to_cycle INTEGER"}},
      {"blame",
       {"game INTEGER", "finding INTEGER", "behavior TEXT", "version INTEGER", "share REAL",
        "game_share REAL", "step TEXT", "evidence TEXT"}},
      {"deaths",
       {"game INTEGER", "cycle INTEGER", "unit INTEGER", "type TEXT", "slot INTEGER", "x INTEGER",
        "y INTEGER", "killer INTEGER", "killer_type TEXT", "killer_slot INTEGER"}},
      {"plan_changes",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "old_plan TEXT", "new_plan TEXT",
        "status TEXT", "reason TEXT", "rehearsal INTEGER"}},
      {"unit_types",
       {"game INTEGER", "type TEXT", "role TEXT", "class TEXT", "domain TEXT", "gold INTEGER",
        "wood INTEGER", "oil INTEGER", "value INTEGER", "food INTEGER", "time INTEGER",
        "max_hit_points INTEGER"}},
      {"series",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "side TEXT", "playing INTEGER",
        "gold INTEGER", "wood INTEGER", "oil INTEGER", "supply INTEGER", "demand INTEGER",
        "workers INTEGER", "soldiers INTEGER", "ships INTEGER", "buildings INTEGER",
        "army_value INTEGER", "total_value INTEGER", "lost_value INTEGER"}},
  };
  return all;
}

}  // namespace jalad::exports

#pragma once

// Turns a plan into an AI script for plain Wargus. The script is the plan as a Lua table, with a
// case chosen for each of its goals, then the rules that it needs, and then the Lua in data/script,
// which carries any such plan out. docs/scripts.md says what is kept.

#include <string>
#include <vector>

#include "casebase/snapshot.h"
#include "planexec/config.h"
#include "planexec/tactics/config.h"

namespace jalad::compiler {

struct Request {
  std::string plan;  ///< A behavior for `win`. If empty, the evidence chooses.
  std::string name;  ///< Of the AI in the game's menu. If empty, it is named after the plan.
  planexec::ExecutionConfig execution;
  tactics::TacticsConfig tactics;
};

struct Script {
  std::string text;
  std::string plan;
  std::string rich_plan;  ///< If there is one, it plays the games that begin with `rich_from` gold.
  int rich_from = 0;
  std::string crossing_plan;  ///< If there is one, it plays where no land leads to an enemy.
  std::string name;
  std::vector<std::string> left_out;  ///< What the script does not do, a sentence each.

  /// In words, such as "rush, or from 6500 gold, boom".
  [[nodiscard]] std::string plans() const;
};

/// Throws InputError if there is no such plan, if it is too large, or if the game cannot take the
/// name.
Script compile(const casebase::Snapshot& cases, const Request& request = {});

/// `text` as a name that the game can take.
std::string menu_name(std::string_view text);

}  // namespace jalad::compiler

#pragma once

#include "planexec/knowledge.h"
#include "support/files.h"
#include "tactics/squad.h"

namespace jalad::agent {

/// Every parameter and switch of the agent.
struct Config {
  planexec::PlannerConfig planner;
  tactics::TacticsConfig tactics;

  /// Darmok's planner as its papers describe it, with every later addition off.
  static Config classic();

  /// Reads a JSON file over this. Throws InputError for an unknown key or a value out of range.
  void read(const support::Path& path);

  void fields(auto&& visit) {
    visit("retrieval", planner.retrieval);
    visit("adaptation", planner.adaptation);
    visit("execution", planner.execution);
    visit("tactics", tactics);
  }
};

}  // namespace jalad::agent

#pragma once

#include "casebase/episode.h"
#include "planexec/knowledge.h"
#include "planexec/reflexes/config.h"
#include "planexec/tactics/config.h"
#include "support/files.h"
#include "support/json.h"

namespace jalad::agent {

/// Every parameter and switch of the agent.
struct Config {
  planexec::PlannerConfig planner;
  tactics::TacticsConfig tactics;
  casebase::ExperienceConfig experience;
  reflexes::ReflexConfig reflexes;

  /// Darmok's planner as its papers describe it, with every later addition off.
  static Config classic();

  /// "default" or "classic".
  static Config preset(const std::string& name);

  /// Reads JSON over this. Throws InputError for an unknown key or a value out of range.
  void read(const support::Json& json);
  void read(const support::Path& path);
  /// What read() needs to make this of the defaults.
  [[nodiscard]] support::Json changes() const;

  void fields(auto&& visit) {
    visit("retrieval", planner.retrieval);
    visit("adaptation", planner.adaptation);
    visit("execution", planner.execution);
    visit("planning", planner.planning);
    visit("interrupts", planner.interrupts);
    visit("tactics", tactics);
    visit("reflexes", reflexes);
    visit("experience", experience);
  }
};

}  // namespace jalad::agent

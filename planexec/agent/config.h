#pragma once

#include "casebase/episode.h"
#include "planexec/agent/arbiter.h"
#include "planexec/knowledge.h"
#include "planexec/reflexes/config.h"
#include "planexec/tactics/config.h"
#include "support/files.h"
#include "support/json.h"

namespace jalad::agent {

using support::get;

/// Work is counted in thousands of units played for a beat.
struct RehearsalConfig {
  bool enabled = true;
  bool trials = true;  ///< Whether learning a game tries its plan against the others.
  int plans = 12;      ///< On the shortlist at the start.
  int rivals = 4;      ///< The plans that stand for the enemy then.
  int opening_work = 10'000;
  game::Cycle opening_horizon{45'000};
  int later_plans = 3;
  int later_rivals = 2;
  int later_work = 3200;  ///< For all the rest of a game.
  game::Cycle horizon{15'000};
  game::Cycle pause{6000};       ///< The least between two rehearsals, unless the plan has stopped.
  double switch_margin = 0.2;    ///< By which another plan must do better than the present one.
  double evidence_weight = 0.5;  ///< Of a plan's score in retrieval, beside its games.
  /// Against a person, how long after its start a rehearsal's answer is taken up.
  game::Cycle opening_delay{450};
  game::Cycle delay{90};

  void fields(auto&& visit) {
    visit("enabled", enabled);
    visit("trials", trials);
    visit("plans", plans);
    visit("rivals", rivals);
    visit("opening_work", opening_work);
    visit("opening_horizon", opening_horizon);
    visit("later_plans", later_plans);
    visit("later_rivals", later_rivals);
    visit("later_work", later_work);
    visit("horizon", horizon);
    visit("pause", pause);
    visit("switch_margin", switch_margin);
    visit("evidence_weight", evidence_weight);
    visit("opening_delay", opening_delay);
    visit("delay", delay);
  }
};

/// Every parameter and switch of the agent.
struct Config {
  planexec::PlannerConfig planner;
  tactics::TacticsConfig tactics;
  casebase::ExperienceConfig experience;
  reflexes::ReflexConfig reflexes;
  RehearsalConfig rehearsal;
  casebase::LearningConfig learning;
  ArbiterConfig arbiter;

  static constexpr std::tuple released{&Config::planner, &Config::tactics, &Config::experience,
                                       &Config::reflexes};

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
    visit("rehearsal", rehearsal);
    visit("learning", learning);
    visit("twins", planner.twins);
    visit("arbiter", arbiter);
  }
};

}  // namespace jalad::agent

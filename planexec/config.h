#pragma once

#include "adaptation/adapter.h"
#include "casebase/retrieval.h"
#include "planexec/campaign.h"
#include "planexec/lookahead/profile.h"
#include "support/released_members.h"

namespace jalad::planexec {

using support::get;

struct ExecutionConfig {
  game::Cycle patience{2700};       ///< Without progress, before a step fails.
  game::Cycle cue_patience{900};    ///< Without coming closer, before a cue is passed over.
  game::Cycle wave_patience{1800};  ///< Without a new soldier, before a short wave sets out.
  game::Cycle cool_down{900};       ///< Before a behavior that failed is tried again for that goal.
  game::Cycle retry_pause{150};     ///< Before what cannot give up tries again.
  game::Cycle order_pause{90};      ///< Between two orders for the same errand to one worker.
  game::Cycle transfer_pause{240};  ///< Between moving workers from one resource to another.
  int attempts = 4;                 ///< For an order whose actor dies or whose site is blocked.
  int surplus = 400;                ///< Beyond all wants, before a resource gives up a worker.
  int glut = 2500;  ///< Gold beyond all wants, before soldiers get one more building to train in.
  game::Cycle horizon{2400};      ///< The time in which the workers are to make up what is lacking.
  game::Cycle prospecting{2100};  ///< Allowed for saving up for a hall and walking to its mine.
  int tankers = 2;                ///< For a purchase that lacks oil, where the plan names no more.
  int ferries = 2;  ///< The most transports for a crossing, where the step names no number.

  using Self = ExecutionConfig;
  static constexpr std::tuple released{
      &Self::patience,    &Self::cue_patience, &Self::wave_patience,  &Self::cool_down,
      &Self::retry_pause, &Self::order_pause,  &Self::transfer_pause, &Self::attempts,
      &Self::surplus,     &Self::glut};

  void fields(auto&& visit) {
    visit("patience", patience);
    visit("cue_patience", cue_patience);
    visit("wave_patience", wave_patience);
    visit("cool_down", cool_down);
    visit("retry_pause", retry_pause);
    visit("order_pause", order_pause);
    visit("transfer_pause", transfer_pause);
    visit("attempts", attempts);
    visit("surplus", surplus);
    visit("glut", glut);
    visit("horizon", horizon);
    visit("prospecting", prospecting);
    visit("tankers", tankers);
    visit("ferries", ferries);
  }
};

constexpr int most_thought = 1'000'000;

/// Work is counted in steps of the search.
struct PlanningConfig {
  bool look_ahead = true;
  int think = 100;          ///< The work allowed in a beat.
  int retrieval_work = 20;  ///< For retrieving and adapting a behavior.
  int weight = 30;          ///< The cycles that the search would give for one less of abstractness.
  lookahead::Profile profile;  ///< In place of the bundled one.

  void fields(auto&& visit) {
    visit("look_ahead", look_ahead);
    visit("think", think);
    visit("retrieval_work", retrieval_work);
    visit("weight", weight);
    visit("profile", profile);
  }
};

struct InterruptConfig {
  bool generators = true;  ///< Whether goals are raised by their `when`, and so suspend others.
  std::vector<behaviors::Importance> importance;

  void fields(auto&& visit) {
    visit("generators", generators);
    visit("importance", importance);
  }
};

struct PlannerConfig {
  casebase::RetrievalConfig retrieval;
  adaptation::AdaptationConfig adaptation;
  ExecutionConfig execution;
  PlanningConfig planning;
  InterruptConfig interrupts;
  TwinsConfig twins;

  static constexpr std::tuple released{&PlannerConfig::retrieval, &PlannerConfig::adaptation,
                                       &PlannerConfig::execution, &PlannerConfig::planning,
                                       &PlannerConfig::interrupts};
};

}  // namespace jalad::planexec

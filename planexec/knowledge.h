#pragma once

#include <memory>

#include "adaptation/adapter.h"
#include "casebase/retrieval.h"

namespace jalad::planexec {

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
  }
};

struct PlannerConfig {
  casebase::RetrievalConfig retrieval;
  adaptation::AdaptationConfig adaptation;
  ExecutionConfig execution;
};

/// The methods that a configuration can name. Add to these to try another.
struct Methods {
  support::Registry<casebase::Retriever> retrievers = casebase::standard_retrievers();
  support::Registry<casebase::Features> features = casebase::standard_features();
  support::Registry<adaptation::Adapter> adapters = adaptation::standard_adapters();
};

/// All that a planner reads and never changes. Games can share one.
struct Knowledge {
  Knowledge(casebase::Snapshot snapshot, PlannerConfig chosen, const Methods& methods = {})
      : cases(std::move(snapshot)),
        config(std::move(chosen)),
        features(methods.features.get(config.retrieval.features)),
        predictor(methods.retrievers.get(config.retrieval.method)
                      ->prepare(cases, *features, config.retrieval)),
        adapter(methods.adapters.get(config.adaptation.method)) {}
  // The predictor refers to the other members.
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  casebase::Snapshot cases;
  PlannerConfig config;
  std::shared_ptr<const casebase::Features> features;
  std::unique_ptr<const casebase::Predictor> predictor;
  std::shared_ptr<const adaptation::Adapter> adapter;
};

}  // namespace jalad::planexec

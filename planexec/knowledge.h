#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "planexec/config.h"
#include "planexec/outline.h"

namespace jalad::planexec {

/// The methods that a configuration can name.
struct Methods {
  support::Registry<casebase::Retriever> retrievers = casebase::standard_retrievers();
  support::Registry<casebase::Features> features = casebase::standard_features();
  support::Registry<adaptation::Adapter> adapters = adaptation::standard_adapters();
};

/// Those that every command starts from. Add to them before any thread starts.
Methods& known_methods();

/// All that a planner reads and never changes. Games can share one.
struct Knowledge {
  /// Throws InputError if the configuration names a method or a goal that there is not.
  Knowledge(casebase::Snapshot snapshot, PlannerConfig chosen,
            const Methods& methods = known_methods());
  // The predictor refers to the other members.
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  casebase::Snapshot cases;
  PlannerConfig config;
  std::shared_ptr<const casebase::Features> features;
  std::unique_ptr<const casebase::Predictor> predictor;
  std::shared_ptr<const adaptation::Adapter> adapter;
  lookahead::Profile profile;
  std::map<std::string, Outline> plans;  ///< Of the behaviors for `win`, by name.
  /// The goals with a `when` that a case or the rules have a behavior for, in order of name.
  std::vector<const behaviors::Goal*> generators;

  /// A hash of the cases, worked out on first use.
  [[nodiscard]] const std::string& fingerprint() const;

 private:
  mutable std::once_flag hashed_;
  mutable std::string fingerprint_;
};

}  // namespace jalad::planexec

#include "planexec/knowledge.h"

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "support/hash.h"

namespace jalad::planexec {

Methods& known_methods() {
  static Methods methods;
  return methods;
}

Knowledge::Knowledge(casebase::Snapshot snapshot, PlannerConfig chosen, const Methods& methods)
    : cases(std::move(snapshot)),
      config(std::move(chosen)),
      features(features_for(config.retrieval, methods.features)),
      predictor(methods.retrievers.get(config.retrieval.method)
                    ->prepare(cases, *features, config.retrieval)),
      adapter(methods.adapters.get(config.adaptation.method)),
      profile(config.planning.profile.empty() ? lookahead::bundled_profile()
                                              : config.planning.profile) {
  lookahead::check_profile(profile);
  for (const auto& importance : config.interrupts.importance)
    static_cast<void>(cases.vocabulary.goal(importance.goal));
  for (const auto& outline : outline_plans(cases)) plans[outline.plan] = outline;
  for (const auto& [name, goal] : cases.vocabulary.goals()) {
    const behaviors::Call call{name};
    const auto serves = [&](const casebase::Case& entry) {
      return entry.behavior.enabled && entry.behavior.goal == call;
    };
    if (goal.when && (std::any_of(cases.cases.begin(), cases.cases.end(), serves) ||
                      adaptation::derive(call, cases.vocabulary, game::Race::human)))
      generators.push_back(&goal);
  }
}

const std::string& Knowledge::fingerprint() const {
  std::call_once(hashed_, [&] {
    support::Hash hash;
    for (const auto& [name, goal] : cases.vocabulary.goals()) hash.add(to_text(goal));
    for (const auto& entry : cases.cases) hash.add(to_text(entry.behavior));
    fingerprint_ = hash.hex();
  });
  return fingerprint_;
}

}  // namespace jalad::planexec

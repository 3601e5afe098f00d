#include "casebase/retrieval.h"

#include <cmath>

#include "casebase/episode_index.h"

namespace jalad::casebase {
namespace {

template <class Kind>
class RetrieverOf : public Retriever {
 public:
  [[nodiscard]] std::unique_ptr<const Predictor> prepare(
      const Snapshot& cases, const Features& features,
      const RetrievalConfig& config) const override {
    return std::make_unique<Kind>(cases, features, config);
  }
};

}  // namespace

support::Registry<Retriever> standard_retrievers() {
  support::Registry<Retriever> registry("retrieval method");
  registry.add("nearest", std::make_shared<RetrieverOf<EpisodeIndex>>());
  registry.add("scan", std::make_shared<RetrieverOf<EpisodeScan>>());
  return registry;
}

double goal_similarity(const behaviors::Call& a, const behaviors::Call& b) {
  double sum = 0;
  int numbers = 0;
  for (std::size_t i = 0; i < a.arguments.size(); ++i) {
    const auto* first = std::get_if<int>(&a.arguments[i]);
    const auto* second = std::get_if<int>(&b.arguments.at(i));
    if (first == nullptr || second == nullptr) continue;
    const auto [low, high] = std::minmax({std::abs(*first), std::abs(*second)});
    sum += high == 0 ? 1 : static_cast<double>(low) / high;
    ++numbers;
  }
  return numbers == 0 ? 1 : sum / numbers;
}

}  // namespace jalad::casebase

#include "casebase/retrieval.h"

#include <cmath>

#include "behaviors/print.h"
#include "casebase/episode_index.h"
#include "game/legality.h"

namespace jalad::casebase {
namespace {

constexpr double success_weight = 0.5;
constexpr double speed_weight = 0.2;
constexpr double result_weight = 0.3;
/// A behavior that takes this long gets half the credit for speed.
constexpr game::Cycle usual_duration{18'000};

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

std::optional<std::string> infeasibility(const behaviors::Behavior& behavior,
                                         const behaviors::Vocabulary& vocabulary,
                                         const game::View& view) {
  if (!behavior.enabled) return "it is switched off";
  for (const auto& condition : behavior.alive) {
    if (!vocabulary.holds(condition, view)) return "it needs " + to_text(condition);
  }
  // Adaptation can drop some of the steps, but not all.
  std::optional<std::string> reason;
  bool any_possible = false;
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    if (std::holds_alternative<behaviors::Block>(step.what)) return;
    const auto* action = std::get_if<behaviors::Action>(&step.what);
    if (action == nullptr || !produces(action->verb)) {
      any_possible = true;
      return;
    }
    const auto product = view.resolve(behaviors::word(action->subject));
    const bool possible = product && game::obtainable(view, *product);
    if (!possible) reason = to_text(action->subject) + " cannot be made in this game";
    any_possible |= possible;
  });
  return any_possible ? std::nullopt : reason;
}

double outcome(bool failed, game::Cycle duration, std::optional<game::Result> game_result) {
  const double speed =
      static_cast<double>(usual_duration.count()) / (usual_duration + duration).count();
  const double result = game_result == game::Result::win    ? 1
                        : game_result == game::Result::loss ? 0
                                                            : 0.5;
  const double blend =
      (failed ? 0 : success_weight + speed_weight * speed) + result_weight * result;
  return std::round(blend * 1000) / 1000;
}

}  // namespace jalad::casebase

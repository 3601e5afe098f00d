#include "casebase/assessment.h"

#include <algorithm>

namespace jalad::casebase {
namespace {

/// Gains are in units of the outcomes' variance. The best threshold on a feature that says nothing
/// seldom gains more than this.
constexpr double chance_gain = 6;
/// Is added to that variance, so that small differences in speed are not taken for a pattern.
constexpr double least_variance = 0.01;

/// A feature's value and an outcome.
using Samples = std::vector<std::pair<int, double>>;

/// By how much the best threshold lessens the squared error of the outcomes, beyond chance.
double gain(Samples& samples) {
  std::sort(samples.begin(), samples.end());
  const auto count = static_cast<double>(samples.size());
  double sum = 0;
  double squares = 0;
  for (const auto& [value, outcome] : samples) {
    sum += outcome;
    squares += outcome * outcome;
  }
  double best = 0;
  double below = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    below += samples[i - 1].second;
    if (samples[i].first == samples[i - 1].first) continue;
    const auto left = static_cast<double>(i);
    const double excess = below - left * sum / count;
    best = std::max(best, excess * excess * count / (left * (count - left)));
  }
  if (best == 0) return 0;
  const double variance = (squares - sum * sum / count) / count + least_variance;
  return std::max(0.0, best / variance - chance_gain);
}

void normalize(std::vector<double>& weights) {
  double greatest = 0;
  for (const double weight : weights) greatest = std::max(greatest, weight);
  for (double& weight : weights) weight = greatest > 0 ? weight / greatest : 0;
}

}  // namespace

Assessment::Assessment(const Snapshot& cases, const Features& features, bool learned)
    : features_(features), scales_(features.scales()), learned_(learned) {
  for (const auto& scale : scales_) usual_.push_back(scale.weight);
  for (const auto& [behavior, version] : cases.cases) {
    if (!learned) break;
    std::map<int, std::vector<Samples>> by_phase;
    for (const auto& episode : behavior.episodes) {
      auto& samples = by_phase.try_emplace(phase(episode.situation), scales_.size()).first->second;
      const auto all = values(episode.situation);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i]) samples[i].emplace_back(*all[i], episode.outcome);
      }
    }
    for (auto& [phase, samples] : by_phase) {
      for (std::size_t i = 0; i < samples.size(); ++i) {
        if (const double gained = gain(samples[i]); gained > 0)
          weights_.try_emplace({behavior.goal.name, phase}, usual_).first->second[i] += gained;
      }
    }
  }
  normalize(usual_);
  for (auto& entry : weights_) normalize(entry.second);
}

std::vector<std::optional<int>> Assessment::values(const Situation& situation) const {
  std::vector<std::optional<int>> found(scales_.size());
  for (std::size_t i = 0; i < scales_.size(); ++i) {
    const auto named = [&](const behaviors::Feature& one) { return one.name == scales_[i].name; };
    // They mostly come in the same order.
    const auto feature = i < situation.size() && named(situation[i])
                             ? situation.begin() + static_cast<long>(i)
                             : std::find_if(situation.begin(), situation.end(), named);
    if (feature != situation.end()) found[i] = std::max(0, feature->value);
  }
  return found;
}

const std::vector<double>& Assessment::weights(const std::string& goal, int phase) const {
  const auto found = weights_.find({goal, phase});
  return found != weights_.end() ? found->second : usual_;
}

}  // namespace jalad::casebase

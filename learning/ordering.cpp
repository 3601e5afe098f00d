#include "learning/ordering.h"

#include <string>

namespace jalad::learning {
namespace {

using behaviors::Block;
using behaviors::Flow;
using behaviors::Step;
/// In order of start.
using Steps = std::vector<TimedStep>;

bool comes_first(const TimedStep& a, const TimedStep& b) {
  return precedes(relate(a.when, b.when)) && (!a.afield || b.fights);
}

/// Cuts wherever everything so far precedes everything that is left.
std::vector<Steps> split_in_series(const Steps& steps) {
  std::vector<Steps> stages;
  for (const auto& step : steps) {
    if (stages.empty() ||
        std::all_of(stages.back().begin(), stages.back().end(),
                    [&](const auto& earlier) { return comes_first(earlier, step); })) {
      stages.emplace_back();
    }
    stages.back().push_back(step);
  }
  return stages;
}

/// Groups the steps that are linked by any chain of orderings.
std::vector<Steps> split_in_parallel(const Steps& steps) {
  std::vector<std::size_t> group(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    group[i] = i;
    for (std::size_t j = 0; j < i; ++j) {
      if (!comes_first(steps[j], steps[i])) continue;
      const auto [kept, merged] = std::minmax({group[i], group[j]});
      std::replace(group.begin(), group.begin() + static_cast<long>(i) + 1, merged, kept);
    }
  }
  std::vector<Steps> branches(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) branches[group[i]].push_back(steps[i]);
  std::erase_if(branches, [](const Steps& branch) { return branch.empty(); });
  return branches;
}

void add_with_dependencies(Steps steps, int& labels, std::vector<Step>& block) {
  for (auto& later : steps) {
    for (auto& earlier : steps) {
      const auto between = [&](const TimedStep& other) {
        return comes_first(earlier, other) && comes_first(other, later);
      };
      if (!comes_first(earlier, later) || std::any_of(steps.begin(), steps.end(), between))
        continue;
      if (earlier.step.name.empty()) earlier.step.name = "step" + std::to_string(++labels);
      later.step.after.push_back(earlier.step.name);
    }
  }
  for (auto& timed : steps) block.push_back(std::move(timed.step));
}

std::vector<Step> nest(const Steps& steps, int& labels) {
  std::vector<Step> sequence;
  for (const auto& stage : split_in_series(steps)) {
    if (stage.size() == 1) {
      sequence.push_back(stage[0].step);
      continue;
    }
    Block parallel{Flow::parallel};
    for (const auto& branch : split_in_parallel(stage)) {
      if (branch.size() == 1) {
        parallel.steps.push_back(branch[0].step);
      } else if (split_in_series(branch).size() > 1) {
        parallel.steps.push_back({Block{Flow::sequence, nest(branch, labels)}});
      } else {
        add_with_dependencies(branch, labels, parallel.steps);
      }
    }
    sequence.push_back({std::move(parallel)});
  }
  return sequence;
}

}  // namespace

std::vector<Step> arrange(std::vector<TimedStep> steps) {
  std::stable_sort(steps.begin(), steps.end(),
                   [](const auto& a, const auto& b) { return a.when.start < b.when.start; });
  int labels = 0;
  return nest(steps, labels);
}

}  // namespace jalad::learning

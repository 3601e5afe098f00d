#include "analysis/diagnosis/gist.h"

#include <algorithm>
#include <set>

#include "behaviors/print.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;

bool bare(const Step& step) {
  return step.name.empty() && step.after.empty() && !step.cue && !step.until;
}

void simplify(std::vector<Step>& steps, Flow flow) {
  std::vector<Step> plain;
  for (auto& step : steps) {
    std::sort(step.after.begin(), step.after.end());
    auto* block = std::get_if<Block>(&step.what);
    if (block != nullptr) simplify(block->steps, block->flow);
    if (block == nullptr || (block->flow != Flow::sequence && block->flow != Flow::parallel)) {
      plain.push_back(std::move(step));
    } else if (bare(step) && (block->flow == flow || block->steps.size() <= 1)) {
      // The one step can be a block of the outer flow.
      if (block->flow != flow) simplify(block->steps, flow);
      plain.insert(plain.end(), block->steps.begin(), block->steps.end());
    } else {
      if (block->steps.size() == 1 && bare(block->steps[0])) step.what = Step(block->steps[0]).what;
      plain.push_back(std::move(step));
    }
  }
  if (flow == Flow::parallel) {
    const auto text = [](const Step& step) { return to_text(Behavior{.body = {step}}); };
    std::sort(plain.begin(), plain.end(),
              [&](const Step& a, const Step& b) { return text(a) < text(b); });
  }
  steps = std::move(plain);
}

}  // namespace

std::string gist(Behavior behavior) {
  std::set<std::string> used;
  for_each_step(behavior.body, [&](Step& step) {
    used.insert(step.after.begin(), step.after.end());
    auto* action = std::get_if<Action>(&step.what);
    if (action == nullptr) return;
    used.insert(action->actor);
    used.insert(action->partners.begin(), action->partners.end());
    if (action->verb == Verb::research) action->up_to.reset();
  });
  for_each_step(behavior.body, [&](Step& step) {
    if (!used.contains(step.name)) step.name.clear();
  });
  simplify(behavior.body, Flow::sequence);
  return wording(behavior);
}

}  // namespace jalad::diagnosis

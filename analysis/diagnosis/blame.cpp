#include "analysis/diagnosis/blame.h"

#include <algorithm>

#include "analysis/diagnosis/account.h"
#include "analysis/diagnosis/links.h"
#include "behaviors/print.h"
#include "game/clock.h"
#include "support/error.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;
using game::clock_text;
using traces::NodeKind;
using traces::Status;

// How a share is divided at each link. What is not kept is passed on.
constexpr double kept_by_failure = 0.2;  ///< When the pattern says what was lacking.
constexpr double kept_by_order = 0.5;    ///< For making a step wait for another.
constexpr double kept_by_cue = 0.3;
constexpr double kept_by_behavior = 0.15;  ///< For not having met its goal.
constexpr double kept_by_wave = 0.2;       ///< For waiting for its group.
constexpr double kept_by_work =
    0.1;  ///< For an order that is merely not done yet. The rest lapses.
constexpr double kept_by_plan = 0.15;  ///< Of a holdup, for having no other way.
constexpr double kept_by_held = 0.15;  ///< Of a holdup, for making a step wait for it.
constexpr double least_share = 0.005;

/// Whether a behavior that fails so is blamed for just that, even if its steps fall short too.
bool explains_itself(FailureKind kind) {
  return kind == FailureKind::precondition || kind == FailureKind::constraint ||
         kind == FailureKind::step_failed;
}

}  // namespace

void Blamer::accuse(const Node& node, double share, const std::string& evidence) {
  const Node* owner = tree_.owner(node, now_);
  if (owner == nullptr) return;
  // The owner's own step is the highest below it that is no block.
  std::optional<std::string> step;
  for (const Node* below = &node; below != owner; below = &tree_[below->parent]) {
    if (below->depth == 0) {
      step.reset();
      break;
    }
    if (below->kind == NodeKind::goal || below->kind == NodeKind::order) step = below->text;
  }
  const auto& used = tree_.behaviors()[*owner->used];
  suspects_.push_back({used.name, used.version, share, evidence, step});
}

bool Blamer::accuse_of_shortfall(const Node& behavior, double share) {
  const auto reason =
      tree_.is_case(behavior) ? shortfall(behaviors_[*behavior.used], vocabulary_) : std::nullopt;
  if (reason)
    accuse(behavior, share,
           fmt::format("It was chosen at {}, but {}.", clock_text(behavior.added()), *reason));
  return reason.has_value();
}

void Blamer::explain_failure(const Failure& failure, double share) {
  const Node& node = tree_[failure.node];
  const Node* owner = tree_.owner(node, now_);
  if (owner == nullptr ||
      (owner == &node && !explains_itself(failure.kind) && accuse_of_shortfall(node, share)))
    return;
  const auto subject = owner == &node ? "It" : fmt::format("'{}'", without_clauses(node.text));
  accuse(
      node, share,
      fmt::format("{} went wrong at {}: {}.", subject, clock_text(failure.cycle), failure.reason));
  if (owner == &node) suspects_.back().condition = failure.condition;
}

void Blamer::explain_holdup(const Holdup& holdup) {
  now_ = holdup.seen;
  const double rest = 1 - kept_by_plan - (holdup.held ? kept_by_held : 0);
  const double kept = holdup.lacking ? rest * kept_by_failure : rest;
  accuse(holdup.node ? tree_[*holdup.node] : *tree_.root(), kept, account_of(holdup));
  if (holdup.lacking) explain_lack(*holdup.lacking, rest - kept);
  if (holdup.held) {
    const Node& held = tree_[*holdup.held];
    accuse(
        held, kept_by_held,
        fmt::format("At {} it still had '{}' wait.", clock_text(now_), without_clauses(held.text)));
  }
  accuse(*tree_.root(), kept_by_plan,
         fmt::format("It was the plan at {}, and had no other way.", clock_text(now_)));
}

void Blamer::find_suppliers(const Node& node, const Call& sensor, std::vector<const Node*>& found) {
  for (const Node* child : tree_.children(node, now_)) {
    if (raised(tree_, *child)) continue;
    if (supplies(step_of_(*child), sensor, vocabulary_)) {
      found.push_back(child);
    } else {
      find_suppliers(*child, sensor, found);
    }
  }
}

void Blamer::explain_lack(const Call& sensor, double share) {
  const Node& root = *tree_.root();
  std::vector<const Node*> suppliers;
  find_suppliers(root, sensor, suppliers);
  if (suppliers.empty())
    return accuse(
        root, share,
        fmt::format("None of its steps saw to {} at {}.", to_text(sensor), clock_text(now_)));

  auto active = suppliers;
  std::erase_if(active, [&](const Node* node) { return needs_nothing(status(*node)); });
  for (const Node* node : active) explain_delay(*node, share / static_cast<double>(active.size()));
  if (!active.empty()) return;
  const auto asked = [&](const Node* node) {
    return capacity({step_of_(*node)}, sensor, vocabulary_);
  };
  const Node& greatest =
      **std::max_element(suppliers.begin(), suppliers.end(),
                         [&](const Node* a, const Node* b) { return asked(a) < asked(b); });
  accuse(greatest, share,
         fmt::format("It asked for no more than '{}', which was met at {}.",
                     headline({step_of_(greatest).what}), clock_text(greatest.at(now_).cycle)));
}

bool Blamer::explain_wait(const Node& node, double share) {
  if (!unstarted(tree_, node, now_)) return false;
  if (explain_wait(tree_[node.parent], share)) return true;

  const Step& step = step_of_(node);
  const auto name = headline({step.what});
  const auto blockers = diagnosis::blockers(tree_, node, now_, step_of_);
  for (const Node* blocker : blockers) {
    const double part = share / static_cast<double>(blockers.size());
    const auto evidence = fmt::format("At {} it still had '{}' wait for '{}'.", clock_text(now_),
                                      name, headline({step_of_(*blocker).what}));
    accuse(node, part * kept_by_order * 2 / 3, evidence);
    accuse(*blocker, part * kept_by_order / 3, evidence);
    explain_delay(*blocker, part * (1 - kept_by_order));
  }
  if (!blockers.empty() || !step.cue) return !blockers.empty();

  auto needs = thresholds(*step.cue);
  // No step makes time pass.
  std::erase_if(needs, [](const Threshold& need) { return need.sensor.name == "cycle"; });
  accuse(node, needs.empty() ? share : share * kept_by_cue,
         fmt::format("At {} '{}' was waiting for its cue, {}.", clock_text(now_), name,
                     to_text(*step.cue)));
  for (const auto& need : needs)
    explain_lack(need.sensor, share * (1 - kept_by_cue) / static_cast<double>(needs.size()));
  return true;
}

void Blamer::explain_goal(const Node& goal, double share) {
  const Node* latest = nullptr;
  for (const int id : goal.children) {
    const Node& behavior = tree_[id];
    if (behavior.added() > now_) break;
    if (behavior.kind != NodeKind::behavior) continue;
    if (accuse_of_shortfall(behavior, share)) return;
    latest = &behavior;
  }
  if (latest != nullptr && tree_.is_case(*latest)) {
    const auto age = now_ - latest->added();
    accuse(*latest, share * kept_by_behavior,
           age < std::chrono::seconds(1)
               ? fmt::format("It was only chosen at {}, when its goal was needed already.",
                             clock_text(now_))
               : fmt::format("At {} it had run for {} without meeting its goal.", clock_text(now_),
                             clock_text(age)));
    share *= 1 - kept_by_behavior;
  }
  if (latest != nullptr) return explain_delay(*latest, share);
  accuse(goal, share,
         fmt::format("It asked for '{}', for which there was no behavior.", goal.text));
}

void Blamer::explain_order(const Node& order, double share) {
  const auto* action = std::get_if<Action>(&step_of_(order).what);
  const auto& change = order.at(now_);
  if (change.status == Status::failed && change.failure)
    return explain_failure(Failure::of(order.id, change), share * kept_by_order);
  if (action != nullptr && action->verb == Verb::attack && change.status == Status::waiting) {
    accuse(order, share * kept_by_wave,
           fmt::format("At {} '{}' was waiting for its group.", clock_text(now_), order.text));
    return explain_lack(count_of("army"), share * (1 - kept_by_wave));
  }
  if (action != nullptr && action->verb == Verb::harvest)
    return explain_lack(count_of("worker"), share * kept_by_order);
  accuse(order, share * kept_by_work,
         fmt::format("At {} '{}' was not yet done.", clock_text(now_), order.text));
}

void Blamer::explain_return(const Node& node, double share) {
  const auto last = without_clauses(path_.back()->text);
  const bool itself = path_.back() == &node;
  // One that has begun is only among those that supply what is awaited below it.
  const auto state =
      !unstarted(tree_, node, now_)
          ? (itself ? "was not yet done"
                    : fmt::format("was not yet done, and '{}' needed it", last))
      : itself ? "had not begun, as its cue asks for what it makes itself"
               : fmt::format("had not begun, as it came after '{}', which needed it", last);
  accuse(node, share,
         fmt::format("At {} '{}' {}.", clock_text(now_), without_clauses(node.text), state));
}

void Blamer::explain_delay(const Node& node, double share) {
  if (share < least_share) return;
  if (game::contains(path_, &node)) return explain_return(node, share);
  path_.push_back(&node);
  auto below = tree_.children(node, now_);
  std::erase_if(below, [&](const Node* child) {
    return needs_nothing(status(*child)) || status(*child) == Status::cancelled;
  });
  if (node.kind != NodeKind::parallel && node.kind != NodeKind::queue && below.size() > 1)
    below.resize(1);

  if (const auto& last = node.at(now_);
      last.status == Status::cancelled && node.kind != NodeKind::behavior) {
    accuse(node, share,
           fmt::format("It broke off at {}, and with it '{}'.", clock_text(last.cycle),
                       without_clauses(node.text)));
  } else if (explain_wait(node, share)) {
    // Nothing below it has begun.
  } else if (node.kind == NodeKind::goal) {
    explain_goal(node, share);
  } else if (!below.empty()) {
    for (const Node* child : below)
      explain_delay(*child, share / static_cast<double>(below.size()));
  } else if (node.kind == NodeKind::order) {
    explain_order(node, share);
  } else if (const auto& change = node.at(now_); !change.reason.empty()) {
    explain_failure(Failure::of(node.id, change), share * kept_by_order);
  }
  path_.pop_back();
}

std::vector<Suspect> Blamer::blame(const Pattern& pattern, const Span& span) {
  if (tree_.root() == nullptr) return {};
  if (span.holdup != nullptr && span.failure == nullptr) {
    explain_holdup(*span.holdup);
    return std::exchange(suspects_, {});
  }
  // Just before a failure the tree still has the steps that it ends.
  const auto first =
      std::max(tree_.root()->added(),
               span.failure != nullptr ? span.failure->cycle - game::Cycle(1) : span.from);
  double share = 1;
  if (span.failure != nullptr) {
    now_ = span.failure->cycle;
    explain_failure(*span.failure, pattern.lacking ? kept_by_failure : 1);
    share = pattern.lacking ? 1 - kept_by_failure : 0;
  }
  const auto moments = span.failure != nullptr ? std::vector{first}
                                               : std::vector{first, first + (span.to - first) / 2};
  for (const auto moment : moments) {
    now_ = moment;
    const double part = share / static_cast<double>(moments.size());
    if (pattern.lacking) {
      explain_lack(*pattern.lacking, part);
    } else if (part > 0) {
      accuse(*tree_.root(), part, fmt::format("It was the plan at {}.", clock_text(now_)));
    }
  }
  return std::exchange(suspects_, {});
}

}  // namespace jalad::diagnosis

#include "planexec/lookahead/deliberation.h"

#include <fmt/format.h>

#include "behaviors/print.h"
#include "behaviors/vocabulary.h"
#include "planexec/lookahead/domain.h"
#include "support/fields.h"

namespace jalad::lookahead {

namespace {

using namespace behaviors;

/// Turns a plan's tasks into steps, without those that an earlier one covers.
class Writer {
 public:
  Writer(const Problem& problem, std::vector<std::string>& notes)
      : problem_(problem), notes_(notes), counts_(Forecast(problem).counts()) {}

  void add(const Work& work) {
    const auto [index, count] = work.quota;
    if (work.kind >= Work::Kind::help || count <= counts_[index]) return;
    counts_[index] = count;
    const auto& product = problem_.products[index];
    const Source* source = work.source ? &problem_.sources[*work.source] : nullptr;
    // Retrieval has nothing for the goal itself, or there would be no plan.
    const bool retrieved = source != nullptr ? !source->action
                                             : work.kind == Work::Kind::have &&
                                                   goal_for(product, count) != problem_.goal;
    if (retrieved) return steps.push_back({Subgoal{goal_for(product, count)}});

    auto action = source != nullptr ? *source->action : Action{product.verb, product.role};
    if (action.verb != Verb::research) action.up_to = count;
    if (source != nullptr)
      note(fmt::format("took '{} {}' from {}", support::name_of(action.verb), product.role,
                       source->behavior));
    // One step can train many side by side, but builds one at a time.
    auto* last = steps.empty() ? nullptr : std::get_if<Action>(&steps.back().what);
    if (last != nullptr && last->verb == Verb::train && last->subject == action.subject) {
      last->up_to = count;
    } else {
      steps.push_back({std::move(action)});
    }
  }

  /// So that the plan also waits for what was on the way when it was made.
  void close() {
    for (const auto& [index, count] : problem_.wanted) {
      const auto& product = problem_.products[index];
      if (count <= product.count)
        steps.push_back(
            {Action{product.verb, product.role,
                    product.verb == Verb::research ? std::nullopt : std::optional<Term>(count)}});
    }
  }

  std::vector<Step> steps;

 private:
  static Call goal_for(const Product& product, int count) {
    return product.verb == Verb::research ? Call{"research", {product.role}}
                                          : have_goal(count, product.role);
  }

  void note(std::string sentence) {
    if (!game::contains(notes_, sentence)) notes_.push_back(std::move(sentence));
  }

  const Problem& problem_;
  std::vector<std::string>& notes_;
  Counts counts_;
};

}  // namespace

struct Deliberation::Running {
  htn::Search<Domain> search;
};

Deliberation::Deliberation() = default;
Deliberation::Deliberation(Problem problem, int weight)
    : problem_(std::move(problem)), weight_(weight) {}
Deliberation::Deliberation(const Deliberation& other)
    : problem_(other.problem_),
      weight_(other.weight_),
      steps_(other.steps_),
      running_(other.running_ ? std::make_unique<Running>(*other.running_) : nullptr) {}
Deliberation::Deliberation(Deliberation&& other) noexcept = default;
Deliberation::~Deliberation() = default;

Deliberation& Deliberation::operator=(Deliberation other) noexcept {
  problem_ = std::move(other.problem_);
  weight_ = other.weight_;
  steps_ = other.steps_;
  running_ = std::move(other.running_);
  return *this;
}

Deliberation::Running& Deliberation::running() {
  if (!running_) {
    const auto domain = std::make_shared<const Domain>(problem_);
    running_ =
        std::make_unique<Running>(Running{{domain, Forecast(problem_), domain->tasks(), weight_}});
    running_->search.run(steps_);
  }
  return *running_;
}

bool Deliberation::feasible() { return running().search.best().has_value(); }

int Deliberation::run(int budget) {
  const int taken = running().search.run(budget);
  steps_ += taken;
  return taken;
}

Deliberation::Progress Deliberation::progress() {
  const auto best = running().search.best().value();
  return {steps_, best.abstractness, game::Cycle(best.cost), running().search.exhausted()};
}

Behavior Deliberation::plan(std::vector<std::string>& notes) {
  const auto best = running().search.best().value();
  Writer writer(problem_, notes);
  for (const auto task : best.actions) writer.add(Work::of(task));
  for (std::size_t step = 0; step < best.rest.size(); ++step) {
    // Farms that have no place in the order yet would all come first. Orders raise what they need.
    const auto work = Work::of(best.rest.task(step));
    const auto asked = [&](Quota quota) { return quota.product == work.quota.product; };
    if (work.quota.product != problem_.farm || work.source ||
        std::any_of(problem_.wanted.begin(), problem_.wanted.end(), asked))
      writer.add(work);
  }
  writer.close();
  return {.name = name_for(planned_prefix, problem_.goal),
          .goal = problem_.goal,
          .body = {{Block{Flow::queue, std::move(writer.steps)}}}};
}

}  // namespace jalad::lookahead

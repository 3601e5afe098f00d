#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "planexec/htn/network.h"
#include "planexec/htn/relaxation.h"

namespace jalad::htn {

/// What the search has to be told about a world and one problem in it.
template <class D>
concept Domain = requires(const D& domain, const typename D::State& state, Task task,
                          const Network& network) {
  // Whether no action undoes anything. Then it does not matter which task is reduced first.
  { D::monotone } -> std::convertible_to<bool>;
  { domain.primitive(task) } -> std::same_as<bool>;
  // A free step whose task holds needs nothing done, and is dropped.
  { domain.holds(task, state) } -> std::same_as<bool>;
  // The ways to reduce an abstract task of `network`, the preferred one first.
  { domain.methods(task, state, network) } -> std::same_as<std::vector<Network>>;
  // Nothing if a primitive task cannot be done in this state.
  { domain.apply(task, state) } -> std::same_as<std::optional<typename D::State>>;
  { domain.solved(state) } -> std::same_as<bool>;
  // What a plan that has come to `state` is expected to cost once `network` is done too. Nothing if
  // it cannot be.
  { domain.cost(state, network) } -> std::same_as<std::optional<int>>;
  { domain.hash(state) } -> std::same_as<std::uint64_t>;
  // For the measure of abstractness: the actions, what is true, and what a task is to make true.
  { domain.relaxation() } -> std::same_as<const Relaxation&>;
  { domain.facts(state) } -> std::same_as<std::vector<Atom>>;
  { domain.aim(task) } -> std::same_as<std::optional<Atom>>;
};

/// The sum over the steps of HSP's estimate of the actions that each needs. A step that is
/// primitive but has no place in the order yet counts 1, so only a finished plan has 0.
template <Domain D>
int abstractness(const D& domain, const typename D::State& state, const Network& network) {
  const auto costs = domain.relaxation().costs(domain.facts(state));
  int sum = 0;
  for (std::size_t step = 0; step < network.size(); ++step) {
    const auto aim =
        domain.primitive(network.task(step)) ? std::nullopt : domain.aim(network.task(step));
    sum += aim ? std::max(1, costs[*aim]) : 1;
  }
  return sum;
}

/// A whole plan at some level of abstraction.
struct Plan {
  std::vector<Task> actions;  ///< Primitive, and in an order that works.
  Network rest;               ///< What is to be done after them.
  int abstractness = 0;
  int cost = 0;
};

/// An anytime search for a plan, after Hawes's A-UMCP: weighted A* over the reductions of a task
/// network, by cost + weight × abstractness. It is a value, so a copy goes on by itself.
///
/// The best plan is the least abstract so far, and among equals the cheapest. Once one is finished,
/// the search looks for a cheaper one, with half the weight for each that it finds.
template <Domain D>
class Search {
 public:
  using State = typename D::State;

  Search(std::shared_ptr<const D> domain, State start, Network tasks, int weight)
      : domain_(std::move(domain)), weight_(weight) {
    consider(none, std::nullopt, std::move(start), std::move(tasks));
  }

  /// Expands the most promising plan. It must not be exhausted.
  void step() {
    std::pop_heap(open_.begin(), open_.end(), worse());
    const int index = open_.back();
    open_.pop_back();
    ++steps_;
    const auto state = std::move(nodes_[index].state);
    const auto rest = nodes_[index].rest;

    const auto abstract = [&](std::size_t step) {
      return rest.free(step) && !domain_->primitive(rest.task(step));
    };
    for (std::size_t step = 0; step < rest.size(); ++step) {
      if (!abstract(step)) continue;
      for (const auto& body : domain_->methods(rest.task(step), state, rest)) {
        if (auto network = rest.reduced(step, body))
          consider(index, std::nullopt, state, std::move(*network));
      }
      if (D::monotone) return;
    }
    for (std::size_t step = 0; step < rest.size(); ++step) {
      auto next = rest.free(step) && !abstract(step) ? domain_->apply(rest.task(step), state)
                                                     : std::nullopt;
      if (!next) continue;
      auto network = rest;
      network.remove(step);
      consider(index, rest.task(step), std::move(*next), std::move(network));
    }
  }

  /// Takes up to `budget` steps, and gives how many it took.
  int run(int budget) {
    int taken = 0;
    for (; taken < budget && !exhausted(); ++taken) step();
    return taken;
  }

  [[nodiscard]] bool exhausted() const { return open_.empty(); }
  [[nodiscard]] int steps() const { return steps_; }

  /// Nothing if the domain says from the start that there is no plan.
  [[nodiscard]] std::optional<Plan> best() const {
    if (best_ == none) return std::nullopt;
    Plan plan{{}, nodes_[best_].rest, nodes_[best_].abstractness, nodes_[best_].cost};
    for (int index = best_; index != none; index = nodes_[index].parent) {
      if (nodes_[index].action) plan.actions.push_back(*nodes_[index].action);
    }
    std::reverse(plan.actions.begin(), plan.actions.end());
    return plan;
  }

 private:
  static constexpr int none = -1;

  struct Node {
    int parent = none;
    std::optional<Task> action;  ///< That led here, unless a reduction did.
    State state;                 ///< Until it is expanded.
    Network rest;
    int abstractness = 0;
    int cost = 0;
    int depth = 0;
  };

  /// Among equals, the deeper one goes first, and then the older.
  [[nodiscard]] auto worse() const {
    const auto rank = [this](int index) {
      const Node& node = nodes_[index];
      return std::tuple(node.cost + std::int64_t{weight_} * node.abstractness, -node.depth, index);
    };
    return [rank](int a, int b) { return rank(a) > rank(b); };
  }

  void consider(int parent, std::optional<Task> action, State state, Network rest) {
    // A step is numbered after those before it, so one pass also finds those that become free.
    for (std::size_t step = 0; step < rest.size();) {
      if (rest.free(step) && domain_->holds(rest.task(step), state)) {
        rest.remove(step);
      } else {
        ++step;
      }
    }
    if (rest.empty() && !domain_->solved(state)) return;
    if (!seen_.insert(domain_->hash(state) ^ rest.hash()).second) return;
    const auto cost = domain_->cost(state, rest);
    if (!cost) return;

    const int index = static_cast<int>(nodes_.size());
    const int measure = abstractness(*domain_, state, rest);
    nodes_.push_back({parent, action, std::move(state), std::move(rest), measure, *cost,
                      parent == none ? 0 : nodes_[parent].depth + 1});
    const bool better =
        best_ == none ||
        std::pair(measure, *cost) < std::pair(nodes_[best_].abstractness, nodes_[best_].cost);
    if (better) best_ = index;
    if (measure > 0) {
      open_.push_back(index);
      std::push_heap(open_.begin(), open_.end(), worse());
    } else if (better) {
      weight_ = (weight_ + 1) / 2;
      std::make_heap(open_.begin(), open_.end(), worse());
    }
  }

  std::shared_ptr<const D> domain_;
  int weight_;
  int steps_ = 0;
  int best_ = none;
  std::vector<Node> nodes_;
  std::vector<int> open_;  // A heap.
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace jalad::htn

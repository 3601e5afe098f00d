#include "planexec/lookahead/domain.h"

#include <algorithm>

namespace jalad::lookahead {

namespace {

using htn::Network;
using Kind = Work::Kind;

/// How many more of a helper are tried.
constexpr std::array more_workers{0, 1, 2, 4, 6, 9, 12, 16, 21};
constexpr std::array more_producers{0, 1, 2};

Network only(Work work) { return Network({work.task()}); }

/// What is not yet known to help is left out.
Counts targets_of(const Network& network) {
  Counts targets{};
  for (std::size_t step = 0; step < network.size(); ++step) {
    const auto [product, count] = Work::of(network.task(step)).quota;
    targets[product] = std::max(targets[product], count);
  }
  return targets;
}

/// Steps that wait for the same ones stay side by side. Any other order is made a little stricter.
std::optional<Network> network_of(const Method& method) {
  std::vector<int> levels;
  std::vector<std::vector<htn::Task>> layers;
  for (const auto& [quota, source, after] : method.steps) {
    int level = 0;
    for (const int earlier : after) level = std::max(level, levels[earlier] + 1);
    levels.push_back(level);
    layers.resize(std::max<std::size_t>(layers.size(), level + 1));
    layers[level].push_back(Work{source ? Kind::produce : Kind::have, quota, source}.task());
  }
  // A case that falls short of its goal is made up for.
  layers.push_back({Work{Kind::produce, method.quota}.task()});
  std::optional<Network> network = Network();
  for (const auto& layer : layers) network = network ? network->then(Network(layer)) : std::nullopt;
  return network;
}

}  // namespace

Work Work::of(htn::Task task) {
  const int source = task >> 16 & 0xFF;
  return {static_cast<Kind>(task >> 24),
          {task >> 8 & 0xFF, task & 0xFF},
          source > 0 ? std::optional(source - 1) : std::nullopt};
}

htn::Task Work::task() const {
  return static_cast<int>(kind) << 24 | (source.value_or(-1) + 1) << 16 | quota.product << 8 |
         quota.count;
}

Domain::Domain(Problem problem) : problem_(std::move(problem)) {
  const Forecast start(problem_);
  const auto raise = [&](Quota quota) {
    most_[quota.product] = std::max(most_[quota.product], quota.count);
  };
  for (const auto quota : problem_.wanted) raise(quota);
  for (const auto& method : problem_.methods) {
    for (const auto& step : method.steps) raise(step.quota);
  }
  add_needs(problem_, start.counts(), most_);
  for (const int helper : problem_.helpers)
    most_[helper] = std::max(most_[helper], start.counts()[helper]) +
                    (helper == problem_.worker ? more_workers.back() : more_producers.back() + 1);
  if (const auto farm = problem_.farm)
    most_[*farm] = std::max(most_[*farm], start.counts()[*farm]) +
                   start.hunger(problem_, most_) / problem_.products[*farm].food + 2;

  for (int i = 0; i < std::ssize(problem_.products); ++i) {
    const auto& product = problem_.products[i];
    most_[i] = std::max(most_[i], product.count + 1);
    first_atom_[i] = relaxation_.atoms;
    relaxation_.atoms += most_[i] - product.count + 1;
    for (int count = product.count + 1; count <= most_[i]; ++count) {
      htn::Relaxation::Operator making{{atom({i, count - 1})}, {atom({i, count})}};
      // The later ones have these through the first, and would only count them again.
      if (count == product.count + 1) {
        for (const int need : product.needs) making.needs.push_back(atom({need, 1}));
      }
      relaxation_.operators.push_back(std::move(making));
    }
  }
}

htn::Atom Domain::atom(Quota quota) const {
  const int had = problem_.products[quota.product].count;
  return first_atom_[quota.product] + std::clamp(quota.count, had, most_[quota.product]) - had;
}

std::vector<htn::Atom> Domain::facts(const Forecast& state) const {
  std::vector<htn::Atom> facts;
  facts.reserve(problem_.products.size());
  // The greatest count stands for the lower ones, which no step is left to ask for.
  for (int i = 0; i < std::ssize(problem_.products); ++i)
    facts.push_back(atom({i, state.counts()[i]}));
  for (int i = 0; i < std::ssize(problem_.products); ++i) {
    if (problem_.products[i].count == 0 && state.counts()[i] > 1) facts.push_back(atom({i, 1}));
  }
  return facts;
}

std::optional<htn::Atom> Domain::aim(htn::Task task) const {
  const auto work = Work::of(task);
  return work.kind < Kind::help ? std::optional(atom(work.quota)) : std::nullopt;
}

Network Domain::tasks() const {
  // The first that is free is reduced first, and the farms depend on all the others.
  std::vector<htn::Task> tasks;
  tasks.reserve(problem_.helpers.size() + problem_.wanted.size() + 2);
  for (const int helper : problem_.helpers) tasks.push_back(Work{Kind::help, {helper}}.task());
  if (problem_.hall_first) tasks.push_back(Work{Kind::have, {problem_.hall, 1}}.task());
  for (const auto quota : problem_.wanted) tasks.push_back(Work{Kind::have, quota}.task());
  if (problem_.farm) tasks.push_back(Work{Kind::feed, {*problem_.farm}}.task());
  return Network(tasks);
}

bool Domain::holds(htn::Task task, const Forecast& state) {
  const auto work = Work::of(task);
  return work.kind < Kind::help && state.counts()[work.quota.product] >= work.quota.count;
}

std::optional<Network> Domain::by_rules(Work work, const Forecast& state) const {
  const int index = work.quota.product;
  const auto& product = problem_.products[index];
  const int next = state.counts()[index] + 1;
  std::vector<htn::Task> needs;
  const auto need = [&](Quota quota) {
    const auto task = Work{Kind::have, quota}.task();
    if (!holds(task, state) && !game::contains(needs, task)) needs.push_back(task);
  };
  for (const int needed : product.needs) need({needed, 1});
  if (product.base) need(base_for(product, next));
  const auto first = Network(needs).then(only({Kind::order, {index, next}, work.source}));
  work.kind = Kind::produce;
  return first && next < work.quota.count ? first->then(only(work)) : first;
}

std::vector<Network> Domain::helps(int product, const Forecast& state) const {
  std::vector<Network> all;
  const auto offer = [&](const auto& numbers, int beyond) {
    for (const int more : numbers) {
      if (more == 0)
        all.emplace_back();
      else if (beyond + more <= Work::most_count)
        all.push_back(only({Kind::produce, {product, beyond + more}}));
    }
  };
  if (product == problem_.worker) {
    offer(more_workers, state.counts()[product]);
  } else {
    offer(more_producers, std::max(1, state.counts()[product]));
  }
  return all;
}

std::vector<Network> Domain::methods(htn::Task task, const Forecast& state,
                                     const Network& network) const {
  const auto work = Work::of(task);
  const int product = work.quota.product;
  if (work.kind == Kind::help) return helps(product, state);
  if (work.kind == Kind::feed) {
    auto targets = targets_of(network);
    add_needs(problem_, state.counts(), targets);
    const int each = problem_.products[product].food;
    const int farms = (state.hunger(problem_, targets) + each - 1) / each;
    const int count =
        std::min(Work::most_count, std::max(targets[product], state.counts()[product]) + farms);
    return {farms > 0 ? only({Kind::produce, {product, count}}) : Network()};
  }

  std::vector<Network> all;
  for (const auto& method : problem_.methods) {
    auto body =
        work.kind == Kind::have && method.quota == work.quota ? network_of(method) : std::nullopt;
    if (body) all.push_back(std::move(*body));
  }
  if (auto body = all.empty() ? by_rules(work, state) : std::nullopt)
    all.push_back(std::move(*body));
  return all;
}

std::optional<Forecast> Domain::apply(htn::Task task, const Forecast& state) const {
  const int product = Work::of(task).quota.product;
  auto next = state;
  auto time = next.start(problem_, product);
  // A case can bring units that the farms were not counted for. The executor then adds one too.
  if (auto targets = next.counts(); !time && problem_.farm) {
    ++targets[product];
    const auto farm_time = next.hunger(problem_, targets) > 0 && !problem_.methods.empty()
                               ? next.start(problem_, *problem_.farm)
                               : std::nullopt;
    if (!farm_time) return std::nullopt;
    next.order(problem_, *problem_.farm, *farm_time);
    time = next.start(problem_, product);
  }
  if (!time) return std::nullopt;
  next.order(problem_, product, *time);
  return next;
}

bool Domain::solved(const Forecast& state) const {
  return std::all_of(problem_.wanted.begin(), problem_.wanted.end(),
                     [&](Quota quota) { return state.counts()[quota.product] >= quota.count; });
}

std::optional<int> Domain::cost(const Forecast& state, const Network& network) const {
  return state.finish(problem_, targets_of(network));
}

}  // namespace jalad::lookahead

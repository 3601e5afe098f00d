// Retrieval among many episodes, and learning from many orders.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "casebase/retrieval.h"
#include "learning/learn.h"
#include "support/installation.h"
#include "support/random.h"
#include "traces/reader.h"

namespace jalad::bench {
namespace {

using casebase::Score;

constexpr int all_episodes = 100'000;

casebase::Query any_query(const casebase::Features& features, support::Random& random,
                          bool one_phase) {
  casebase::Query query{{"army", {10 + random.below(30)}}};
  for (const auto& scale : features.scales()) {
    const bool sizes = scale.name == "workers" || scale.name == "soldiers";
    const int bound = !sizes ? static_cast<int>(4 * scale.half) + 2 : one_phase ? 4 : 24;
    query.situation.push_back({scale.name, random.below(bound)});
  }
  return query;
}

std::size_t pick(const std::vector<Score>& scores) {
  return std::max_element(
             scores.begin(), scores.end(),
             [](const Score& a, const Score& b) { return a.performance < b.performance; })
      ->index;
}

/// Every episode is of the goal that is asked for. The arguments are the episodes of each behavior,
/// and whether they and the queries are all of one phase, which is the worst case.
void retrieval(benchmark::State& state) {
  const auto rules = game::Rules::bundled();
  const auto features = casebase::standard_features().get("standard");
  const bool one_phase = state.range(1) != 0;
  support::Random random;
  casebase::Snapshot cases{behaviors::Vocabulary(rules)};
  for (int i = 0; i < all_episodes; ++i) {
    if (i % state.range(0) == 0) cases.cases.push_back({{.goal = {"army", {20}}}});
    auto [goal, situation, parent] = any_query(*features, random, one_phase);
    cases.cases.back().behavior.episodes.push_back(
        {goal, random.below(1000) / 1000.0, std::move(situation)});
  }
  const casebase::RetrievalConfig config;
  const auto index =
      casebase::standard_retrievers().get("nearest")->prepare(cases, *features, config);
  const auto scan = casebase::standard_retrievers().get("scan")->prepare(cases, *features, config);

  std::vector<double> times;
  std::vector<std::pair<casebase::Query, std::size_t>> picks;
  while (state.KeepRunning()) {
    const auto query = any_query(*features, random, one_phase);
    const auto start = std::chrono::steady_clock::now();
    const auto picked = pick(index->scores(query));
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
    if (times.size() % 20 == 0) picks.emplace_back(query, picked);
  }
  std::sort(times.begin(), times.end());
  state.counters["p99_ms"] = times[times.size() * 99 / 100];
  state.counters["scanned"] = static_cast<double>(picks.size());
  state.counters["same_pick"] =
      static_cast<double>(std::count_if(picks.begin(), picks.end(), [&](const auto& one) {
        return pick(scan->scores(one.first)) == one.second;
      }));
}
BENCHMARK(retrieval)
    ->ArgsProduct({{100, 500}, {0, 1}})
    ->Iterations(2000)
    ->Unit(benchmark::kMillisecond);

/// The first argument is how many times over a demonstration is played, one after the other. The
/// second is whether it keeps its labels.
void learn(benchmark::State& state) {
  const auto rules = game::Rules::bundled();
  behaviors::Vocabulary vocabulary(rules);
  auto trace =
      traces::read_trace(support::bundled("data/demonstrations/untidy-rush.jsonl.zst"), vocabulary);
  if (state.range(1) == 0)
    traces::for_each_order(trace,
                           [](const auto& /*frame*/, auto& given) { given.command.goals.clear(); });
  const auto once = trace.frames;
  for (int round = 1; round < state.range(0); ++round) {
    for (auto frame : once) {
      frame.state.cycle += round * (once.back().state.cycle + game::beat);
      trace.frames.push_back(std::move(frame));
    }
  }
  const auto features = casebase::standard_features().get("standard");
  while (state.KeepRunning())
    benchmark::DoNotOptimize(learning::learn(trace, "game", vocabulary, *features));
  traces::for_each_order(
      trace, [&](const auto& /*frame*/, const auto& /*given*/) { ++state.counters["orders"]; });
}
BENCHMARK(learn)->ArgsProduct({{1, 10, 100}, {0, 1}})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace jalad::bench

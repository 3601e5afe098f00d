#include "planexec/lookahead/forecast.h"

#include <algorithm>
#include <limits>

#include "support/random.h"

namespace jalad::lookahead {

namespace {

using behaviors::Verb;

constexpr int never = std::numeric_limits<int>::max() / 4;
/// From gathering to a site, and the same back.
constexpr int walk_time = 120;
/// The simple rule orders a farm once less food than this is to spare.
constexpr int food_margin = 3;

}  // namespace

Forecast::Forecast(const Problem& problem)
    : gold_(problem.gold),
      wood_(problem.wood),
      workers_(problem.workers),
      food_(problem.food),
      producers_(problem.producers) {
  for (std::size_t i = 0; i < problem.products.size(); ++i) {
    const auto& product = problem.products[i];
    counts_[i] = product.count;
    ready_[i] = product.count > 0 ? product.ready : never;
    complete_[i] = product.complete;
  }
  for (const auto& arrival : problem.arrivals) expect(arrival);
}

void Forecast::expect(Arrival arrival) {
  arrivals_.insert(
      std::partition_point(arrivals_.begin(), arrivals_.end(),
                           [&](const Arrival& other) { return other.time <= arrival.time; }),
      arrival);
}

std::int64_t Forecast::effort_for(const Problem& problem, const Product& product) const {
  const auto part = [](int lack, std::optional<int> time) {
    return lack <= 0 ? 0 : std::int64_t{lack} * time.value_or(never) / 100;
  };
  return part(product.gold - gold_, problem.gold_time) +
         part(product.wood - wood_, problem.wood_time);
}

std::optional<int> Forecast::start(const Problem& problem, int index) const {
  const auto& product = problem.products[index];
  if (problem.hall_first && index != problem.hall && counts_[problem.hall] == 0)
    return std::nullopt;
  if (product.base && counts_[product.base->product] < base_for(product, counts_[index] + 1).count)
    return std::nullopt;
  if ((product.gold > gold_ && !problem.gold_time) || (product.wood > wood_ && !problem.wood_time))
    return std::nullopt;

  int earliest = now_;
  for (const int need : product.needs) earliest = std::max(earliest, ready_[need]);
  if (product.maker) {
    int free_at = never;
    for (const auto& producer : producers_) {
      if (producer.product == product.maker) free_at = std::min(free_at, producer.free_at);
    }
    earliest = std::max(earliest, free_at);
  }

  // From one arrival to the next, until there are the means.
  auto lack = effort_for(problem, product) - effort_;
  int workers = workers_;
  int food = food_;
  int from = now_;
  for (auto next = arrivals_.begin();; ++next) {
    const int until = next != arrivals_.end() ? next->time : never;
    const int gathering_from = std::max(from, ready_[problem.hall]);
    const auto paid = lack <= 0     ? from
                      : workers > 0 ? gathering_from + (lack + workers - 1) / workers
                                    : never;
    const auto time = std::max<std::int64_t>(paid, earliest);
    if (time < until && (product.food >= 0 || food + product.food >= 0) &&
        (workers > 0 || product.verb != Verb::build))
      return static_cast<int>(time);
    if (next == arrivals_.end()) return std::nullopt;
    lack -= std::int64_t{workers} * std::max(0, until - gathering_from);
    workers += next->workers;
    food += next->food;
    from = std::max(from, until);
  }
}

void Forecast::pass_to(const Problem& problem, int time) {
  const auto gather_until = [&](int until) {
    effort_ += std::int64_t{workers_} * std::max(0, until - std::max(now_, ready_[problem.hall]));
    now_ = std::max(now_, until);
  };
  auto next = arrivals_.begin();
  for (; next != arrivals_.end() && next->time <= time; ++next) {
    gather_until(next->time);
    workers_ += next->workers;
    food_ += next->food;
  }
  arrivals_.erase(arrivals_.begin(), next);
  gather_until(time);
}

void Forecast::order(const Problem& problem, int index, int time) {
  const auto& product = problem.products[index];
  pass_to(problem, time);
  effort_ -= effort_for(problem, product);
  gold_ = std::max(0, gold_ - product.gold);
  wood_ = std::max(0, wood_ - product.wood);

  const bool built = product.verb == Verb::build;
  const int done = time + product.time + (built ? walk_time : game::beat.count());
  if (built) {
    --workers_;
    expect({done + walk_time, 1});
    if (std::any_of(problem.products.begin(), problem.products.end(),
                    [&](const Product& other) { return other.maker == index; }))
      producers_.push_back({index, done});
  } else {
    const auto rank = [&](const Producer& one) {
      return std::pair(one.product != product.maker, one.free_at);
    };
    std::min_element(producers_.begin(), producers_.end(), [&](const auto& a, const auto& b) {
      return rank(a) < rank(b);
    })->free_at = done;
  }
  if (product.food > 0) expect({done, 0, product.food});
  if (product.food < 0) food_ += product.food;
  if (index == problem.worker) expect({done + walk_time, 1});
  ++counts_[index];
  ready_[index] = std::min(ready_[index], done);
  complete_[index] = std::max(complete_[index], done);
}

int Forecast::hunger(const Problem& problem, const Counts& targets) const {
  int food = food_;
  bool eaters = false;
  for (const auto& arrival : arrivals_) food += arrival.food;
  for (std::size_t i = 0; i < problem.products.size(); ++i) {
    const int change = problem.products[i].food * std::max(0, targets[i] - counts_[i]);
    food += change;
    eaters = eaters || change < 0;
  }
  return eaters ? std::max(0, -food) : 0;
}

void add_needs(const Problem& problem, const Counts& counts, Counts& targets) {
  for (auto i = problem.products.size(); i-- > 0;) {
    const auto& product = problem.products[i];
    if (targets[i] <= counts[i]) continue;
    for (const int need : product.needs) targets[need] = std::max(targets[need], 1);
    if (!product.base) continue;
    const auto [base, count] = base_for(product, targets[i]);
    targets[base] = std::max(targets[base], count);
  }
  if (problem.hall_first) targets[problem.hall] = std::max(targets[problem.hall], 1);
}

std::optional<int> Forecast::finish(const Problem& problem, Counts targets) const {
  const int size = static_cast<int>(problem.products.size());
  for (const auto& [product, count] : problem.wanted)
    targets[product] = std::max(targets[product], count);
  add_needs(problem, counts_, targets);
  if (const auto farm = problem.farm) {
    const int each = problem.products[*farm].food;
    targets[*farm] =
        std::max(targets[*farm], counts_[*farm]) + (hunger(problem, targets) + each - 1) / each;
  }
  // The time from ordering the first of a product to the end of what waits for it.
  Counts lead{};
  for (int i = size; i-- > 0;) {
    if (targets[i] <= counts_[i]) continue;
    lead[i] += problem.products[i].time;
    for (const int need : problem.products[i].needs) lead[need] = std::max(lead[need], lead[i]);
  }

  auto later = *this;
  for (;;) {
    int spare = later.food_;
    for (const auto& arrival : later.arrivals_) spare += arrival.food;
    std::optional<std::array<int, 3>> best;  // Its rank, time and product.
    bool left = false;
    for (int i = 0; i < size; ++i) {
      if (later.counts_[i] >= targets[i]) continue;
      left = true;
      const auto time = later.start(problem, i);
      if (!time) continue;
      // What can start soonest goes first, with some favor for what others wait for.
      const bool early_farm = i == problem.farm && spare >= food_margin;
      const int favor = i == problem.worker || i == problem.farm ? problem.products[i].time
                        : later.counts_[i] == 0                  ? lead[i] / 16
                                                                 : 0;
      const std::array entry{early_farm ? never : *time - favor, *time, i};
      if (!best || entry < *best) best = entry;
    }
    if (!left) break;
    if (!best) return std::nullopt;
    later.order(problem, (*best)[2], (*best)[1]);
  }
  int end = 0;
  for (const auto& quota : problem.wanted) end = std::max(end, later.complete_[quota.product]);
  return end;
}

std::uint64_t Forecast::hash() const {
  std::uint64_t value = 0;
  const auto add = [&](std::int64_t number) {
    value = support::Random{value + static_cast<std::uint64_t>(number)}.next();
  };
  add(now_);
  add(effort_);
  for (std::size_t i = 0; i < most_products; ++i) {
    if (counts_[i] > 0)
      add(std::int64_t{complete_[i]} << 24 | counts_[i] << 8 | static_cast<int>(i));
  }
  return value;
}

}  // namespace jalad::lookahead

#include "planexec/lookahead/posing.h"

#include <algorithm>
#include <map>

#include "adaptation/derived.h"
#include "adaptation/prerequisites.h"
#include "game/legality.h"
#include "planexec/lookahead/cases.h"
#include "planexec/lookahead/domain.h"

namespace jalad::lookahead {

namespace {

using behaviors::Verb;
using game::TypeId;
using game::Unit;

/// Steps from a depot to a mine or a tree.
constexpr int usual_walk = 5;

class Poser {
 public:
  Poser(const behaviors::Call& goal, const Circumstances& given)
      : given_(given), view_(given.view), rules_(view_.rules()), problem_{goal} {}

  std::optional<Problem> pose() {
    const auto quotas = asked_by(given_.vocabulary.success(problem_.goal), view_);
    if (!quotas) return std::nullopt;
    int orders = 0;
    for (const auto& [type, count] : *quotas) {
      if (count > planned(type))
        orders += count - planned(type) + static_cast<int>(missing(type).size());
    }
    if (orders < 2) return std::nullopt;

    problem_.hall = place(view_.require("hall"));
    problem_.worker = place(view_.require("worker"));
    const auto farm = adaptation::best_farm(rules_);
    if (farm && game::obtainable_with_the_oil_at_hand(view_, *view_.resolve(*farm)))
      problem_.farm = place(*view_.resolve(*farm));
    for (const auto& [type, count] : *quotas) {
      if (count > view_.count(type)) problem_.wanted.push_back(demand(type, count));
    }
    problem_.hall_first =
        planned(types_[problem_.hall]) == 0 && adaptation::income_prerequisite(view_);
    if (problem_.hall_first) demand(types_[problem_.hall], 1);
    if (impossible_) return std::nullopt;
    choose_helpers();
    take_stock();
    return std::move(problem_);
  }

 private:
  [[nodiscard]] int planned(TypeId type) const {
    return view_.count(type) +
           static_cast<int>(
               std::count_if(given_.jobs.begin(), given_.jobs.end(),
                             [&](const game::Job& job) { return job.adds_to(type, rules_); }));
  }

  [[nodiscard]] int time_left(const game::Job& job) const {
    const Unit* unit = job.kind != game::OrderKind::build ? view_.find(job.actor)
                       : job.made                         ? view_.find(*job.made)
                                                          : nullptr;
    return std::max(
        0, (rules_[job.product].time - (unit != nullptr ? unit->progress : game::Cycle())).count());
  }

  /// What has to be finished before a type can be ordered. Builders are not listed.
  [[nodiscard]] std::vector<TypeId> missing(TypeId type) const {
    auto needs = game::missing_needs(view_, type);
    const auto& makers = rules_.makers(type);
    if (rules_[type].made_with != game::OrderKind::build && !makers.empty() &&
        view_.count(makers[0]) == 0 && !game::contains(needs, makers[0]))
      needs.push_back(makers[0]);
    return needs;
  }

  /// Lists a type after all that it needs, and gives its place.
  int place(TypeId id) {
    if (const auto known = std::find(types_.begin(), types_.end(), id); known != types_.end())
      return static_cast<int>(known - types_.begin());
    const auto& type = rules_[id];
    if (!type.made_with || game::contains(placing_, id)) return give_up();
    placing_.push_back(id);
    Product product{rules_.role_of(id), behaviors::verb_for(type), type.cost.gold,
                    type.cost.wood,     type.time.count(),         type.supply - type.demand};
    for (const TypeId need : missing(id)) product.needs.push_back(place(need));
    if (TypeId maker = rules_.makers(id)[0]; product.verb != Verb::build) {
      if (product.verb == Verb::upgrade) {
        const int unchanged = game::count_if(view_.own(), [&](const Unit& unit) {
          return unit.type == maker && unit.complete() &&
                 unit.activity != game::Activity::upgrading;
        });
        product.base = {place(maker), view_.count(maker) - unchanged + 1};
        product.food -= rules_[maker].supply;
      }
      for (std::size_t depth = 0;
           depth < most_products && rules_[maker].made_with == game::OrderKind::upgrade; ++depth)
        maker = rules_.makers(maker)[0];
      product.maker = place(maker);
    }
    placing_.pop_back();
    if (types_.size() == most_products) return give_up();

    product.count = planned(id);
    product.ready = view_.count(id) > 0 ? 0 : std::numeric_limits<int>::max();
    for (const auto& job : given_.jobs) {
      if (!job.adds_to(id, rules_)) continue;
      product.ready = std::min(product.ready, time_left(job));
      product.complete = std::max(product.complete, time_left(job));
    }
    types_.push_back(id);
    problem_.products.push_back(std::move(product));
    return static_cast<int>(types_.size()) - 1;
  }

  int give_up() {
    impossible_ = true;
    return 0;
  }

  Quota quota_of(TypeId type, int count) {
    // The forecast knows nothing of the sea.
    if (count > Work::most_count || rules_[type].shore ||
        rules_[type].domain == game::Domain::sea ||
        (count > planned(type) && !game::obtainable_with_the_oil_at_hand(view_, type)))
      give_up();
    return {place(type), count};
  }

  /// Notes that a quota can come up, and finds the cases for it and for what it needs.
  Quota demand(TypeId type, int count) {
    const auto quota = quota_of(type, count);
    if (impossible_ || count <= planned(type) || game::contains(demanded_, quota)) return quota;
    demanded_.push_back(quota);
    asking_.push_back(quota);
    const auto& role = rules_.role_of(type);
    auto cases = given_.cases(behaviors::have_goal(count, role));
    if (rules_[type].kind == game::Kind::upgrade) {
      for (auto& behavior : given_.cases({"research", {role}}))
        cases.push_back(std::move(behavior));
    }
    for (const auto& behavior : cases) add_method(quota, behavior);
    demand_needs(type);
    asking_.pop_back();
    return quota;
  }

  void demand_needs(TypeId type) {
    for (const TypeId need : missing(type)) demand(need, 1);
  }

  void add_method(Quota quota, const behaviors::Behavior& behavior) {
    const auto steps = purchases(behavior, given_.vocabulary, view_);
    if (steps && steps->size() >= htn::Network::most_steps / 2) return;
    if (problem_.sources.size() + (steps ? steps->size() : 1) > Work::most_sources) return;
    Method method{quota};
    const auto source = [&](std::optional<behaviors::Action> action) {
      problem_.sources.push_back({behavior.name, std::move(action)});
      return static_cast<int>(problem_.sources.size()) - 1;
    };
    if (!steps) method.steps.push_back({quota, source(std::nullopt)});
    for (const auto& [type, count, action, after] : steps.value_or(std::vector<Purchase>())) {
      // A case that asks for its own goal would be reduced for ever.
      if (!action && game::contains(asking_, quota_of(type, count))) return;
      method.steps.push_back(action ? CaseStep{quota_of(type, count), source(action), after}
                                    : CaseStep{demand(type, count), std::nullopt, after});
      demand_needs(type);
    }
    // To the search, cases that make the same things differ in nothing.
    const auto alike = [&](const Method& other) {
      return other.quota == quota &&
             std::equal(other.steps.begin(), other.steps.end(), method.steps.begin(),
                        method.steps.end(),
                        [](const auto& a, const auto& b) { return a.quota == b.quota; });
    };
    if (std::none_of(problem_.methods.begin(), problem_.methods.end(), alike))
      problem_.methods.push_back(std::move(method));
  }

  /// Workers, and the buildings that train what is wanted, unless their number is another's to say.
  void choose_helpers() {
    std::vector<int> helpers{problem_.worker};
    for (const auto& [index, count] : problem_.wanted) {
      const auto& product = problem_.products[index];
      if (product.verb == Verb::train && count > product.count + 1 &&
          product.maker != problem_.hall)
        helpers.push_back(*product.maker);
    }
    for (const int helper : helpers) {
      const bool asked = std::any_of(problem_.wanted.begin(), problem_.wanted.end(),
                                     [&](Quota quota) { return quota.product == helper; });
      if (!asked && !game::contains(problem_.helpers, helper) &&
          game::obtainable_with_the_oil_at_hand(view_, types_[helper]) &&
          !given_.decided(problem_.products[helper].role))
        problem_.helpers.push_back(helper);
    }
  }

  void take_stock() {
    auto stock = view_.me().stock;
    problem_.workers = view_.count(types_[problem_.worker]);
    problem_.food = view_.me().supply - view_.me().demand;
    std::map<game::UnitId, int> busy_until;
    for (const auto& job : given_.jobs) {
      const auto& type = rules_[job.product];
      const bool built = job.kind == game::OrderKind::build;
      if (job.unpaid()) stock -= type.cost;
      if (built) --problem_.workers;
      problem_.food -= type.demand;
      problem_.arrivals.push_back(
          {time_left(job), built || type.is_worker() ? 1 : 0, built ? type.supply : 0});
      busy_until[job.actor] = time_left(job);
    }
    problem_.workers = std::max(0, problem_.workers);
    problem_.gold = std::max(0, stock.gold);
    problem_.wood = std::max(0, stock.wood);
    problem_.gold_time = gathering_time(view_, game::Resource::gold);
    problem_.wood_time = gathering_time(view_, game::Resource::wood);

    for (int i = 0; i < std::ssize(types_); ++i) {
      if (std::none_of(problem_.products.begin(), problem_.products.end(),
                       [&](const Product& one) { return one.maker == i; }))
        continue;
      for (const Unit* unit : view_.own()) {
        if (unit->complete() && rules_.is_a(unit->type, types_[i]))
          problem_.producers.push_back({i, busy_until[unit->id]});
      }
      for (const auto& job : given_.jobs) {
        if (job.adds_to(types_[i], rules_)) problem_.producers.push_back({i, time_left(job)});
      }
    }
  }

  const Circumstances& given_;
  const game::View& view_;
  const game::Rules& rules_;
  Problem problem_;
  std::vector<TypeId> types_;    // Of the products.
  std::vector<TypeId> placing_;  // Those whose needs are being listed.
  std::vector<Quota> demanded_;
  std::vector<Quota> asking_;  // Those whose cases are being read.
  bool impossible_ = false;
};

}  // namespace

std::optional<Problem> pose(const behaviors::Call& goal, const Circumstances& circumstances) {
  return Poser(goal, circumstances).pose();
}

std::optional<int> gathering_time(const game::View& view, game::Resource resource) {
  if (resource == game::Resource::gold && view.mines().empty()) return std::nullopt;
  const auto& worker = view.rules()[view.require("worker")];
  for (const auto& harvest : worker.harvests) {
    if (harvest.resource != resource || harvest.capacity <= 0) continue;
    const int waits = harvest.step > 0 ? harvest.capacity / harvest.step : 1;
    return (waits * harvest.wait_at_source + harvest.wait_at_depot +
            2 * usual_walk * worker.step_time)
               .count() *
           100 / harvest.capacity;
  }
  return std::nullopt;
}

}  // namespace jalad::lookahead

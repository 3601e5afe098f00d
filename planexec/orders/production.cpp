#include "planexec/orders/production.h"

#include "adaptation/derived.h"
#include "adaptation/prerequisites.h"
#include "behaviors/print.h"
#include "game/legality.h"
#include "planexec/expansion.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/settling.h"
#include "planexec/orders/workforce.h"
#include "planexec/queues.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using Stage = game::Job::Stage;

/// While gold lies idle for want of oil, there are so many times the tankers.
constexpr int tankers_in_a_glut = 2;

int count_jobs(const Turn& turn, auto&& test) {
  return static_cast<int>(std::count_if(turn.plan.jobs.begin(), turn.plan.jobs.end(), test));
}

/// How many there are to be. An upgrade can only be had once.
std::optional<int> target_count(const Node& node) {
  if (node.action().verb == behaviors::Verb::research) return 1;
  return node.action().up_to ? std::optional(std::get<int>(*node.action().up_to)) : std::nullopt;
}

/// The goals without which the order cannot be given at all.
std::vector<behaviors::Call> requirements(const Turn& turn, const Node& node) {
  const auto product = product_of(turn, node);
  const auto hall = hall_before(turn, node);
  if (hall && !turn.view.rules()[product].is_hall()) return {*hall};
  return adaptation::prerequisites(product, turn.view);
}

/// One more producer, if soldiers wait for one while gold piles up.
std::optional<behaviors::Call> more_capacity(const Turn& turn, const Node& node) {
  const auto& rules = turn.view.rules();
  const auto product = product_of(turn, node);
  if (!node.shortage.maker || !(rules[product].is_soldier() || rules[product].is_warship()) ||
      !turn.knowledge.config.adaptation.structural ||
      // Without a hall, gold that lies idle is all that there will be.
      adaptation::income_prerequisite(turn.view) ||
      turn.view.me().stock.gold - turn.plan.wants.gold < turn.config().glut)
    return std::nullopt;
  const auto maker = rules.makers(product).at(0);
  const int present = turn.view.count(maker);
  if (present == 0 || left_to_order(turn, node) <= present) return std::nullopt;
  return behaviors::have_goal(present + 1, rules.role_of(maker));
}

/// The goals that would end a shortage.
std::vector<behaviors::Call> remedies(const Turn& turn, const Node& node) {
  std::vector<behaviors::Call> goals;
  const int demand = turn.view.rules()[product_of(turn, node)].demand;
  // A unit whose training is under way also stops for lack of food.
  const int spare = node.shortage.food ? demand : 0;
  if (demand > 0 && turn.view.spare_food() < spare) goals.push_back(behaviors::food_goal(spare));
  if (const auto resource = node.shortage.resource;
      resource && transfer_source(turn, *resource) && !supplied_by_queue(turn, node)) {
    goals.push_back(
        behaviors::gather_goal(*resource, behaviors::gatherers(turn.view, *resource) + 1));
  }
  const bool glut = turn.view.me().stock.gold - turn.plan.wants.gold >= turn.config().glut;
  if (const int tankers = turn.config().tankers * (glut ? tankers_in_a_glut : 1);
      node.shortage.resource == game::Resource::oil &&
      turn.view.gatherers(game::Resource::oil) < tankers)
    goals.push_back(behaviors::gather_goal(game::Resource::oil, tankers));
  if (const auto producer = more_capacity(turn, node)) goals.push_back(*producer);
  return goals;
}

/// Changes while anything comes in that a product lacks. A lone worker gathers one at a time.
int savings(const Turn& turn, game::TypeId product, game::Resource scarcest) {
  int sum = 0;
  for (const auto resource : game::all_resources) {
    const int stock = turn.view.me().stock[resource];
    sum +=
        resource == scarcest ? stock : std::min(stock, turn.view.rules()[product].cost[resource]);
  }
  return sum;
}

void report(Turn& turn, Node& node, const game::Job& job) {
  if (job.stage == Stage::done) {
    ++node.finished_jobs;
    node.attempts = 0;
    for (int id = node.id; id != 0; id = turn.node(id).parent) turn.node(id).made = job.made;
    return;
  }
  if (job.site && !job.made)
    node.blocked_sites.push_back({*job.site, turn.view.rules()[job.product].size});
  const Cause cause{job.failure_kind, job.failure};
  if (++node.attempts >= turn.config().attempts) {
    fail(turn, node, cause);
  } else {
    turn.note_failure(node, Status::waiting, cause);
  }
}

Cause cause_of(const Shortage& shortage) {
  if (shortage.resource)
    return {FailureKind::no_resource,
            fmt::format("no {} comes in", support::name_of(*shortage.resource))};
  if (shortage.food) return {FailureKind::no_food, "there is no food"};
  return {FailureKind::no_producer, "no producer comes free"};
}

/// How far the furthest of an order's jobs has got, if any was issued.
std::optional<Status> status_of_jobs(const Turn& turn, const Node& node) {
  const auto own = [&](Stage stage) {
    return count_jobs(turn, [&](const Entry& entry) {
             return entry.node == node.id && entry.job.stage == stage;
           }) > 0;
  };
  if (own(Stage::running)) return Status::running;
  if (own(Stage::issued)) return Status::issued;
  return std::nullopt;
}

}  // namespace

std::optional<Cause> out_of_reach(const Turn& turn, game::TypeId product) {
  if (const auto resource = lacking_for_good(turn, product)) return cause_of({resource});
  const auto& type = turn.view.rules()[product];
  const auto& me = turn.view.me();
  const bool farm = type.supply > 0 && type.stores.empty();
  if (farm ? std::max(me.supply, me.demand) >= game::most_food
           : type.demand > 0 && me.demand + type.demand > game::most_food)
    return Cause{FailureKind::no_food, "the game allows no more food"};
  if (type.demand == 0 || turn.plan.workforce.exhausted.empty() ||
      turn.view.spare_food() >= type.demand || me.supply - me.demand >= type.demand ||
      !turn.plan.jobs.empty())
    return std::nullopt;
  const auto feeder = adaptation::best_farm(turn.view.rules());
  if (feeder && !lacking_for_good(turn, turn.view.require(*feeder))) return std::nullopt;
  return cause_of({.food = true});
}

bool makes_something(const Turn& turn, const Node& step) {
  if (step.kind != NodeKind::order || !produces(step.action().verb)) return false;
  const auto type = turn.view.resolve(behaviors::word(step.action().subject));
  return type && turn.view.rules()[*type].made_with;
}

int coming(const Turn& turn, game::TypeId product) {
  return count_jobs(
      turn, [&](const Entry& entry) { return entry.job.adds_to(product, turn.view.rules()); });
}

int left_to_order(const Turn& turn, const Node& node) {
  const auto product = product_of(turn, node);
  if (const auto count = target_count(node))
    return std::max(0, *count - turn.view.count(product) - coming(turn, product));
  return node.finished_jobs +
                     count_jobs(turn, [&](const Entry& entry) { return entry.node == node.id; }) >
                 0
             ? 0
             : 1;
}

game::TypeId product_of(const Turn& turn, const Node& node) {
  return turn.view.require(behaviors::word(node.action().subject));
}

bool production_done(const Turn& turn, const Node& node) {
  const auto count = target_count(node);
  return count ? turn.view.count(product_of(turn, node)) >= *count : node.finished_jobs > 0;
}

double fullness(const Turn& turn, const Node& node) {
  const auto count = target_count(node);
  const auto product = product_of(turn, node);
  return count ? static_cast<double>(turn.view.count(product) + coming(turn, product)) /
                     std::max(1, *count)
               : 0;
}

bool wants_more(const Turn& turn, const Node& node) {
  const auto product = product_of(turn, node);
  const auto count = target_count(node);
  const bool busy = count_jobs(turn, [&](const Entry& entry) { return entry.node == node.id; }) > 0;
  // One step puts up one building at a time.
  if (busy && (!count || node.action().verb == behaviors::Verb::build)) return false;
  if (count) return turn.view.count(product) + coming(turn, product) < *count;
  // Until a builder arrives, the state does not show whether one more is still needed.
  return count_jobs(turn, [&](const Entry& entry) {
           return entry.job.product == product && entry.job.unpaid();
         }) == 0;
}

void update_production(Turn& turn, Node& node) {
  if (!makes_something(turn, node))
    return fail(turn, node, {FailureKind::impossible, "no order makes that"});
  if (production_done(turn, node)) return finish(turn, node, Status::done);
  const auto product = product_of(turn, node);
  const bool more = wants_more(turn, node);
  if (more && !game::obtainable(turn.view, product))
    return fail(turn, node, {FailureKind::impossible, "it cannot be made in this game"});
  if (const auto cause = more ? out_of_reach(turn, product) : std::nullopt)
    return fail(turn, node, *cause);
  if (!more) node.shortage = {};
  if (more && !node.since) node.since = turn.now();

  const auto required = more ? requirements(turn, node) : std::vector<behaviors::Call>();
  const auto failed = pursue(turn, node, required.empty() ? remedies(turn, node) : required);
  if (failed && !required.empty())
    return fail(turn, node, {FailureKind::need_failed, "it needs " + to_text(*failed)});
  const bool overseas = more && required.empty() && node.tree && !bring_settler(turn, node);
  if (ended(node.status)) return;
  if (more && required.empty() && !overseas) turn.producing.push_back(node.id);

  turn.set_status(node,
                  status_of_jobs(turn, node).value_or(more ? Status::waiting : Status::running));

  // Work in flight and raised goals have time-outs of their own.
  const auto lacking = node.shortage.resource;
  const bool others_move =
      !more || !required.empty() || overseas || node.status != Status::waiting ||
      (!lacking && !turn.plan.jobs.empty()) ||
      ((node.shortage.food || lacking == game::Resource::oil) && !failed && !node.raised.empty());
  const int mark = others_move ? -turn.now().count()
                   : lacking   ? savings(turn, product, *lacking)
                               : 0;
  if (node.watch.stalled(mark, turn.now(), turn.config().patience))
    fail(turn, node, cause_of(node.shortage));
}

void follow_jobs(Turn& turn) {
  for (auto& [id, job] : turn.plan.jobs) {
    job.follow(turn.view);
    if (!job.ended()) continue;
    turn.plan.claims.release(job.actor);
    const auto owner = turn.plan.nodes.find(id);
    if (owner != turn.plan.nodes.end() && !ended(owner->second.status))
      report(turn, owner->second, job);
  }
  std::erase_if(turn.plan.jobs, [](const Entry& entry) { return entry.job.ended(); });
}

}  // namespace jalad::planexec

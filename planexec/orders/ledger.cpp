#include "planexec/orders/ledger.h"

#include "behaviors/print.h"
#include "planexec/expansion.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {
namespace {

using game::OrderKind;
using game::TypeId;
using game::Unit;

/// Producers and builders are claimed for their job, which can outlast the node that ordered it.
constexpr int job_claim = std::numeric_limits<int>::max();

/// What the step called `name` made, within the behavior that `node` belongs to.
std::optional<game::UnitId> made_by(const Turn& turn, const Node& node, const std::string& name) {
  const auto behavior_of = [&](const Node* step) {
    while (step != nullptr && step->kind != NodeKind::behavior)
      step = step->parent != 0 ? &turn.node(step->parent) : nullptr;
    return step;
  };
  for (const auto& [id, other] : turn.plan.nodes) {
    if (other.step.name == name && behavior_of(&other) == behavior_of(&node)) return other.made;
  }
  return std::nullopt;
}

class Ledger {
 public:
  explicit Ledger(Turn& turn)
      : turn_(turn),
        view_(turn.view),
        funds_(view_.me().stock),
        food_(view_.me().supply - view_.me().demand) {
    turn.plan.wants = {};
    for (const auto& [node, job] : turn.plan.jobs) {
      const auto& product = view_.rules()[job.product];
      food_ -= product.demand;
      if (!job.unpaid()) continue;
      funds_ -= product.cost;
      turn.plan.wants += product.cost;
    }
  }

  /// Whether the order was issued.
  bool serve(Node& node) {
    const TypeId id = product_of(turn_, node);
    const auto& product = view_.rules()[id];
    const auto makers = free_makers(node, id, funds_.covers(product.cost));
    node.shortage = {.food = product.demand > 0 && food_ < product.demand, .maker = makers.empty()};
    // A building's turn is kept while the workers are out of reach, which is never for long.
    if (node.shortage.food || (makers.empty() && product.made_with != OrderKind::build))
      return false;
    if (!funds_.covers(product.cost) || makers.empty()) {
      node.shortage.resource = scarcest(product.cost);
      funds_ -= product.cost;
      turn_.plan.wants += product.cost;
      return false;
    }
    game::Order order{.kind = *product.made_with, .product = id};
    adaptation::Changes changes;
    if (order.kind == OrderKind::build && !find_site(node, order, changes)) return false;
    const Unit& actor =
        *turn_.knowledge.adapter
             ->choose_actors(node.action(), makers, 1, order.tile.value_or(view_.home()), view_)
             .at(0);
    order.actors = {actor.id};
    changes.push_back(fmt::format("chose {} #{} among {} free", view_.type(actor).name,
                                  static_cast<int>(actor.id), makers.size()));

    funds_ -= product.cost;
    food_ -= product.demand;
    node.since = turn_.now();
    turn_.plan.claims.take(actor.id, job_claim);
    turn_.plan.jobs.push_back({node.id, game::Job::start(order, view_)});
    turn_.events.emplace_back(traces::Adaptation{node.id, std::move(changes)});
    turn_.issue(node, std::move(order));
    return true;
  }

 private:
  /// All of them, or else just the first.
  [[nodiscard]] game::Units free_makers(const Node& node, TypeId product, bool all) const {
    const auto& types = view_.rules().makers(product);
    const auto can_make = [&](const Unit& unit) {
      return game::contains(types, unit.type) && (unit.idle() || !view_.type(unit).is_building()) &&
             turn_.available(unit);
    };
    const auto named =
        node.action().actor.empty() ? std::nullopt : made_by(turn_, node, node.action().actor);
    const Unit* bound = named ? view_.find(*named) : nullptr;
    if (bound != nullptr && game::contains(types, bound->type))
      return game::only(view_.own(),
                        [&](const Unit& unit) { return &unit == bound && can_make(unit); });
    if (all) return game::only(view_.own(), can_make);
    for (const Unit* unit : view_.own()) {
      if (can_make(*unit)) return {unit};
    }
    return {};
  }

  [[nodiscard]] std::optional<game::Resource> scarcest(const game::Resources& cost) const {
    std::optional<game::Resource> scarcest;
    for (const auto resource : game::all_resources) {
      if (cost[resource] <= std::max(0, funds_[resource])) continue;
      if (!scarcest ||
          behaviors::gatherers(view_, resource) < behaviors::gatherers(view_, *scarcest))
        scarcest = resource;
    }
    return scarcest;
  }

  bool find_site(Node& node, game::Order& order, adaptation::Changes& changes) {
    auto taken = node.blocked_sites;
    for (const auto& [owner, job] : turn_.plan.jobs) {
      if (job.unpaid()) taken.push_back({*job.site, view_.rules()[job.product].size});
    }
    const game::Survey survey(view_, taken);
    order.tile = turn_.knowledge.adapter->choose_place(node.action(), order.product, survey, view_,
                                                       turn_.plan.random);
    if (!order.tile) {
      fail(turn_, node, {FailureKind::no_site, "there is no site for it"});
      return false;
    }
    changes.push_back(fmt::format(
        "chose {},{}, a {}", order.tile->x, order.tile->y,
        behaviors::to_text(survey.describe({*order.tile, view_.rules()[*order.product].size}))));
    return true;
  }

  Turn& turn_;
  const game::View& view_;
  game::Resources funds_;
  int food_;
};

/// By priority and then age. Steps that train side by side share their turns so as to fill up
/// evenly, which keeps an army's mix while it grows.
std::vector<int>::iterator next_in_line(const Turn& turn, std::vector<int>& line) {
  const auto rank = [&](int id) { return std::pair(-turn.node(id).priority, turn.node(id).since); };
  auto next =
      std::min_element(line.begin(), line.end(), [&](int a, int b) { return rank(a) < rank(b); });
  const auto trains = [&](int id) { return turn.node(id).action().verb == behaviors::Verb::train; };
  for (auto other = line.begin(); other != line.end() && trains(*next); ++other) {
    if (trains(*other) && turn.node(*other).parent == turn.node(*next).parent &&
        fullness(turn, turn.node(*other)) < fullness(turn, turn.node(*next)))
      next = other;
  }
  return next;
}

}  // namespace

void serve_production(Turn& turn) {
  Ledger ledger(turn);
  auto line = std::exchange(turn.producing, {});
  std::erase_if(
      line, [&](int id) { return !turn.plan.nodes.contains(id) || ended(turn.node(id).status); });
  // Several nodes can want the same barracks, and it is saved for once.
  std::set<TypeId> refused;
  while (!line.empty()) {
    const auto first = next_in_line(turn, line);
    Node& node = turn.node(*first);
    const TypeId product = product_of(turn, node);
    const bool asks =
        wants_more(turn, node) && (!refused.contains(product) || !node.action().actor.empty());
    // One that is served goes to the back of the line, in case another producer is free.
    if (asks && ledger.serve(node)) continue;
    if (asks && node.action().actor.empty()) refused.insert(product);
    line.erase(first);
  }
}

}  // namespace jalad::planexec

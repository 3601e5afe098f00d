#include "planexec/orders/ledger.h"

#include "behaviors/print.h"
#include "game/landmarks.h"
#include "game/legality.h"
#include "planexec/expansion.h"
#include "planexec/orders/production.h"
#include "planexec/orders/settling.h"
#include "support/counted.h"

namespace jalad::planexec {
namespace {

using game::OrderKind;
using game::TypeId;
using game::Unit;

/// Producers and builders are claimed for their job, which can outlast the node that ordered it.
constexpr int job_claim = std::numeric_limits<int>::max();

/// In tiles: a site this far from what was shown has gone astray.
constexpr int farthest_site = 12;
/// A builder this far from home is kept at its place for the next building there.
constexpr int far_afield = 18;

/// An order as it is to be placed. What is built anew for an upgrade `by` a step goes to that
/// step's place.
behaviors::Action with_place(const Turn& turn, const Node& order) {
  auto action = order.action();
  for (int id = order.parent; id != 0 && !action.place; id = turn.node(id).parent) {
    const Node& above = turn.node(id);
    const Node* first = above.kind == NodeKind::order && !above.action().actor.empty()
                            ? turn.step_named(above, above.action().actor)
                            : nullptr;
    if (first == nullptr || first->kind != NodeKind::order ||
        first->action().subject != action.subject)
      continue;
    action.place = first->action().place;
    action.across = first->action().across;
  }
  return action;
}

class Ledger {
 public:
  explicit Ledger(Turn& turn)
      : turn_(turn),
        view_(turn.view),
        funds_(view_.me().stock),
        food_(view_.me().supply - view_.me().demand),
        purchases_(turn.plan.steering.purchases) {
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
    const TypeId id = successor(view_, product_of(turn_, node));
    const auto& product = view_.rules()[id];
    auto makers = free_makers(node, id, funds_.covers(product.cost));
    node.shortage = {.food = product.demand > 0 && food_ < product.demand, .maker = makers.empty()};
    // A building's turn is kept while the workers are out of reach, which is never for long.
    if (node.shortage.food || (makers.empty() && product.made_with != OrderKind::build))
      return false;
    // While no oil comes in, what is to gather it must be paid for first.
    if (product.cost.oil > std::max(0, funds_.oil) && view_.gatherers(game::Resource::oil) == 0) {
      node.shortage.resource = game::Resource::oil;
      funds_.oil -= product.cost.oil;
      turn_.plan.wants.oil += product.cost.oil;
      return false;
    }
    if (!funds_.covers(product.cost) || makers.empty() || purchases_ == 0) {
      node.shortage.resource = scarcest(product.cost);
      funds_ -= product.cost;
      turn_.plan.wants += product.cost;
      if (node.action().place) keep_builder(node, id);
      return false;
    }
    game::Order order{.kind = *product.made_with, .product = id};
    traces::Adaptation changes{node.id};
    if (order.kind == OrderKind::build && !find_site(node, order, changes)) return false;
    if (order.tile)
      std::erase_if(makers, [&](const Unit* one) { return !can_get_to(*one, order); });
    if (makers.empty()) return false;
    const Unit& actor =
        *turn_.knowledge.adapter
             ->choose_actors(node.action(), makers, 1, order.tile.value_or(view_.home()), view_)
             .at(0);
    order.actors = {actor.id};
    changes.changes.push_back(fmt::format("chose {} #{} among {} free", view_.type(actor).name,
                                          static_cast<int>(actor.id), makers.size()));

    funds_ -= product.cost;
    food_ -= product.demand;
    --purchases_;
    node.since = turn_.now();
    if (!std::exchange(node.actors, {}).empty()) turn_.plan.claims.release_all(node.id);
    turn_.plan.claims.take(actor.id, job_claim);
    turn_.plan.jobs.push_back({node.id, game::Job::start(order, view_)});
    turn_.events.emplace_back(std::move(changes));
    turn_.issue(node, std::move(order));
    return true;
  }

 private:
  /// All of them, or else just the first.
  [[nodiscard]] game::Units free_makers(const Node& node, TypeId product, bool all) const {
    const auto& types = view_.rules().makers(product);
    const auto can_make = [&](const Unit& unit) {
      return game::contains(types, unit.type) && (unit.idle() || !view_.type(unit).is_building()) &&
             (turn_.available(unit) ||
              (game::contains(node.actors, unit.id) && !turn_.borrowed.contains(unit.id)));
    };
    const Node* named =
        node.action().actor.empty() ? nullptr : turn_.step_named(node, node.action().actor);
    const Unit* bound = named != nullptr && named->made ? view_.find(*named->made) : nullptr;
    if (bound != nullptr && game::contains(types, bound->type))
      return game::only(view_.own(),
                        [&](const Unit& unit) { return &unit == bound && can_make(unit); });
    if (all) return game::only(view_.own(), can_make);
    for (const Unit* unit : view_.own()) {
      if (can_make(*unit)) return {unit};
    }
    return {};
  }

  [[nodiscard]] bool can_get_to(const Unit& builder, const game::Order& order) const {
    const int region = view_.terrain().region(builder.tile);
    const game::Box site{*order.tile, view_.rules()[*order.product].size};
    if (view_.type(builder).is_ship()) return can_sail_to(view_, builder, site);
    bool beside = region == 0;
    site.grown(1).for_each(
        [&](game::Tile tile) { beside = beside || view_.terrain().region(tile) == region; });
    return beside;
  }

  [[nodiscard]] std::optional<game::Resource> scarcest(const game::Resources& cost) const {
    if (cost.oil > std::max(0, funds_.oil)) return game::Resource::oil;
    std::optional<game::Resource> scarcest;
    for (const auto resource : game::all_resources) {
      if (cost[resource] <= std::max(0, funds_[resource])) continue;
      if (!scarcest ||
          behaviors::gatherers(view_, resource) < behaviors::gatherers(view_, *scarcest))
        scarcest = resource;
    }
    return scarcest;
  }

  /// One who has just built out in the field would otherwise walk home, and back again.
  void keep_builder(Node& node, TypeId product) {
    const auto afield = game::only(view_.own(), [&](const Unit& unit) {
      return unit.idle() && game::contains(view_.rules().makers(product), unit.type) &&
             steps(unit.tile, view_.home()) > far_afield && turn_.available(unit);
    });
    if (!node.actors.empty() || afield.empty()) return;
    const auto place = game::Landmarks(view_).locate(*node.action().place).tile;
    const auto away = [&](const Unit& unit) { return steps(unit.tile, place); };
    const Unit& nearest = *game::least(afield, away);
    if (away(nearest) > farthest_site) return;
    node.actors = {nearest.id};
    turn_.plan.claims.take(nearest.id, node.id);
  }

  bool find_site(Node& node, game::Order& order, traces::Adaptation& changes) {
    auto taken = node.blocked_sites;
    for (const auto& [owner, job] : turn_.plan.jobs) {
      if (job.unpaid()) taken.push_back({*job.site, view_.rules()[job.product].size});
    }
    const Unit* settler = node.tree && !node.actors.empty() ? view_.find(node.actors[0]) : nullptr;
    const auto action = with_place(turn_, node);
    const behaviors::Action anywhere{.verb = action.verb, .subject = action.subject};
    if (settler != nullptr ? choose_site(anywhere, {view_, taken, settler->tile}, order, changes)
                           : choose_site(action, {view_, taken, view_.home()}, order, changes))
      return true;
    if (view_.rules()[*order.product].is_hall()) {
      if (look_overseas(turn_, node)) return false;
    } else if (!action.place) {
      for (const auto colony : colonies(view_)) {
        if (choose_site(anywhere, {view_, taken, colony}, order, changes)) return true;
      }
    }
    fail(turn_, node, {FailureKind::no_site, "there is no site for it"});
    return false;
  }

  bool choose_site(const behaviors::Action& action, const game::Survey& survey, game::Order& order,
                   traces::Adaptation& changes) {
    order.tile = turn_.knowledge.adapter->choose_place(action, order.product, survey, view_,
                                                       turn_.plan.random);
    if (!order.tile) return false;
    const game::Box site{*order.tile, view_.rules()[*order.product].size};
    const auto found = survey.describe(site);
    auto text = "a " + behaviors::to_text(found);
    int astray = 0;
    if (action.place) {
      astray = distance(site, {game::Landmarks(view_).locate(*action.place).tile});
      text = fmt::format("{} from {}", support::counted(astray, "tile"),
                         behaviors::to_text(*action.place));
    } else if (action.site && action.site->hall && found.hall &&
               !view_.rules()[*order.product].is_hall()) {
      astray = std::abs(*found.hall - *action.site->hall);
    }
    changes.changes.push_back(fmt::format("chose {},{}, {}", order.tile->x, order.tile->y, text));
    if (astray > farthest_site && !view_.rules()[*order.product].shore) changes.astray = astray;
    return true;
  }

  Turn& turn_;
  const game::View& view_;
  game::Resources funds_;
  int food_;
  int purchases_;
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

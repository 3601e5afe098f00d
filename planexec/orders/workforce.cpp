#include "planexec/orders/workforce.h"

#include <algorithm>
#include <cmath>

#include "behaviors/sensors.h"
#include "game/spatial.h"
#include "planexec/lookahead/posing.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/production.h"
#include "planexec/orders/settling.h"
#include "planexec/queues.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using game::Resource;
using game::Unit;

/// Between two reviews, while no worker is idle.
constexpr game::Cycle review_period{60};
/// So few cannot see to all that is wanted, and gather for one purchase at a time.
constexpr int few_workers = 2;
/// A mine is worth a hall if it holds this many times the hall's price.
constexpr int least_return = 3;
/// A mine overseas is sought so many times earlier, since a ferry may have to be built.
constexpr int overseas_lead = 4;

/// The work that one unit of a resource takes, in cycles.
double work_for(const game::View& view, Resource resource) {
  return lookahead::gathering_time(view, resource).value_or(0) / 100.0;
}

const Node& goal_above(const Turn& turn, const Node& node) {
  const Node& parent = turn.node(node.parent);
  return parent.kind == NodeKind::goal ? parent : goal_above(turn, parent);
}

bool is_share(const behaviors::Threshold& need) { return need.sensor.name == "gatherers"; }

/// The numbers of gatherers that the plan names.
struct Quotas {
  game::Resources usual;
  game::Resources least;
};

Quotas quotas(const Turn& turn) {
  Quotas found;
  const auto raise = [](int& quota, int number) { quota = std::max(quota, number); };
  for (const auto& [id, node] : turn.plan.nodes) {
    if (!node.started || ended(node.status)) continue;
    if (node.maintained() && node.status != Status::waiting) {
      for (const auto& need : thresholds(node.success)) {
        if (is_share(need))
          raise(found.usual[support::parse_named<Resource>(need.subject())], need.amount);
      }
    } else if (node.wanted && !fills_a_share(turn, node)) {
      // What was raised only follows the workforce.
      const Node& goal = goal_above(turn, node);
      if (goal.parent == 0 || !game::contains(turn.node(goal.parent).raised, goal.id))
        raise(found.least[resource_of(node)], *node.wanted);
    }
  }
  return found;
}

int spare(const Turn& turn, Resource resource) {
  return turn.view.me().stock[resource] - turn.plan.wants[resource];
}

/// Of all the work that the coming time asks for, the part that is for wood.
double bent_share(const Turn& turn, game::Resources usual, int workers) {
  const auto& config = turn.config();
  // Where the plan names no shares, those who work stay until something is lacking.
  const bool unnamed = usual.gold + usual.wood == 0;
  if (unnamed) {
    for (const auto resource : land_resources) usual[resource] = staff_of(turn, resource);
    const bool wood = spare(turn, Resource::wood) < spare(turn, Resource::gold);
    usual[wood ? Resource::wood : Resource::gold] += workers - usual.gold - usual.wood;
  }
  const int named = usual.gold + usual.wood;
  const auto work = [&](Resource resource) {
    // Workers beyond the plan's numbers have no usual place.
    const double share = workers <= named ? static_cast<double>(workers) * usual[resource] / named
                                          : usual[resource] + (workers - named) / 2.0;
    const int lack = std::max(0, -spare(turn, resource));
    const int pile = unnamed ? 0 : std::max(0, spare(turn, resource) - config.surplus);
    return std::max(0.0,
                    share * config.horizon.count() + (lack - pile) * work_for(turn.view, resource));
  };
  const double gold = work(Resource::gold);
  const double wood = work(Resource::wood);
  return gold + wood > 0 ? wood / (gold + wood) : static_cast<double>(usual.wood) / named;
}

/// What the purchase that is first in line at the ledger lacks, wood before gold.
std::optional<Resource> first_lack(const Turn& turn) {
  const Node* first = nullptr;
  const auto rank = [](const Node& node) { return std::pair(-node.priority, node.since); };
  for (const auto& [id, node] : turn.plan.nodes) {
    if (!ended(node.status) && node.shortage.resource && node.shortage.resource != Resource::oil &&
        (first == nullptr || rank(node) < rank(*first)))
      first = &node;
  }
  if (first == nullptr) return std::nullopt;
  return turn.view.rules()[product_of(turn, *first)].cost.wood > turn.view.me().stock.wood
             ? Resource::wood
             : Resource::gold;
}

/// Notes the resources that nobody gathers and nobody could.
void look_for_sources(Turn& turn, const game::Units& workers) {
  auto& workforce = turn.plan.workforce;
  const auto& view = turn.view;
  if (turn.now() < workforce.next_search) return;
  workforce.next_search = turn.now() + turn.config().transfer_pause;
  workforce.exhausted.clear();
  const auto hall = view.resolve("hall");
  const auto worker = view.resolve("worker");
  const auto affordable = [&](std::optional<game::TypeId> type) {
    return type && view.me().stock.covers(view.rules()[*type].cost);
  };
  for (const auto resource : land_resources) {
    if (view.gatherers(resource) > 0) continue;
    const auto depots = game::only(view.depots(), [&](const Unit& depot) {
      return game::contains(view.type(depot).stores, resource);
    });
    const bool hopeful = workers.empty()  ? affordable(worker) || !turn.plan.jobs.empty()
                         : depots.empty() ? affordable(hall)
                                          : !game::any_of(depots, std::mem_fn(&Unit::complete)) ||
                                                game::harvest_order(view, *workers[0], resource) ||
                                                (resource == Resource::gold && has_colony(view));
    if (!hopeful) workforce.exhausted.insert(resource);
  }
}

}  // namespace

int staff_of(const Turn& turn, Resource resource) {
  const auto& commands = turn.decisions.commands;
  return turn.view.gatherers(resource) +
         static_cast<int>(std::count_if(commands.begin(), commands.end(), [&](const auto& command) {
           return command.order.kind == game::OrderKind::harvest &&
                  turn.view.type(*turn.view.find(command.order.actors[0])).is_worker() &&
                  command.order.target.has_value() == (resource == Resource::gold);
         }));
}

void review_workforce(Turn& turn) {
  auto& workforce = turn.plan.workforce;
  const auto& view = turn.view;
  const auto idle = idle_workers(turn);
  if (idle.empty() && turn.queues.empty() && turn.now() < workforce.next_review) return;
  workforce.next_review = turn.now() + review_period;
  look_for_sources(
      turn, game::only(view.own(), [&](const Unit& unit) { return view.type(unit).is_worker(); }));

  const int workers = staff_of(turn, Resource::gold) + staff_of(turn, Resource::wood) +
                      static_cast<int>(idle.size());
  workforce.wanted = {};
  if (workers == 0) return;
  const auto [usual, least] = quotas(turn);
  workforce.usual_miners = usual.gold;
  const double share = queue_share(turn, workers).value_or(bent_share(turn, usual, workers));
  // While both are lacking, somebody is on each.
  const bool urgent = view.me().stock.wood < turn.plan.wants.wood || leading_queue(turn) != nullptr;
  int cutters = std::max(
      urgent && share > 0 ? 1 : 0,
      std::min(static_cast<int>(std::lround(share * workers)), share < 1 ? workers - 1 : workers));
  cutters =
      std::clamp(std::min(cutters, workers - least.gold), std::min(least.wood, workers), workers);
  if (const auto first =
          workers <= few_workers && least.gold + least.wood == 0 ? first_lack(turn) : std::nullopt)
    cutters = first == Resource::wood ? std::max(1, cutters) : 0;
  // Until the first hall stands, wood is all that can be gathered.
  if (workforce.exhausted.contains(Resource::gold) ||
      !game::any_of(view.depots(), std::mem_fn(&Unit::complete)))
    cutters = workers;
  if (workforce.exhausted.contains(Resource::wood)) cutters = 0;
  workforce.wanted = {.gold = workers - cutters, .wood = cutters};
  workforce.neediest = most_understaffed(turn);
}

std::optional<Resource> most_understaffed(const Turn& turn) {
  const auto& workforce = turn.plan.workforce;
  std::optional<Resource> neediest;
  const auto fullness = [&](Resource resource) {
    return (staff_of(turn, resource) + 1.0) / (workforce.wanted[resource] + 0.5);
  };
  for (const auto resource : land_resources) {
    if (!workforce.exhausted.contains(resource) &&
        (!neediest || fullness(resource) < fullness(*neediest)))
      neediest = resource;
  }
  return neediest;
}

bool fills_a_share(const Turn& turn, const Node& order) {
  const Node& goal = goal_above(turn, order);
  const auto needs = thresholds(goal.success);
  return goal.maintained() && std::any_of(needs.begin(), needs.end(), is_share);
}

std::optional<Resource> lacking_for_good(const Turn& turn, game::TypeId product) {
  for (const auto resource : turn.plan.workforce.exhausted) {
    if (turn.view.rules()[product].cost[resource] > turn.view.me().stock[resource]) return resource;
  }
  return std::nullopt;
}

std::optional<behaviors::Call> hall_for_a_new_mine(const Turn& turn) {
  const auto& view = turn.view;
  const auto hall = view.resolve("hall");
  const int miners = std::max(view.gatherers(Resource::gold), turn.plan.workforce.usual_miners);
  if (!hall || miners == 0 || view.mines().empty() || view.count(*hall) == 0) return std::nullopt;
  const auto& type = view.rules()[*hall];
  const double work_left = behaviors::mine_gold(view) * work_for(view, Resource::gold);
  const auto due = [&](game::Cycle lead) {
    return work_left <= miners * (type.time + lead).count();
  };
  if (!due(overseas_lead * turn.config().prospecting)) return std::nullopt;

  game::Units halls;  // With those that are only presumed.
  for (const auto& unit : view.units()) {
    if (view.type(unit).is_hall()) halls.push_back(&unit);
  }
  const auto served = behaviors::own_mines(view);
  const auto worth_a_hall = [&](const Unit& mine) {
    const auto apart = [&](const Unit& one) { return distance(view.box(one), view.box(mine)); };
    const Unit& nearest = *game::least(halls, apart);
    return mine.amount >= least_return * type.cost.gold && nearest.owner == view.me().slot &&
           !game::contains(served, &mine) &&
           view.terrain().region(mine.tile) == view.terrain().region(view.home());
  };
  if (game::any_of(view.mines(), worth_a_hall) ? !due(turn.config().prospecting)
                                               : mine_overseas(turn) == nullptr)
    return std::nullopt;
  return behaviors::have_goal(view.count(*hall) + 1, "hall");
}

}  // namespace jalad::planexec

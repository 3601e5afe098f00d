#include "planexec/orders/gathering.h"

#include "behaviors/print.h"
#include "planexec/expansion.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using behaviors::gatherers;
using game::Resource;
using game::Unit;

constexpr std::array land_resources{Resource::gold, Resource::wood};

Resource resource_of(const Node& node) {
  return support::parse_named<Resource>(behaviors::word(node.action().subject));
}

int spare(const Turn& turn, Resource resource) {
  return turn.view.me().stock[resource] - turn.plan.wants[resource];
}

/// The workers that were sent to a resource in this beat, which the state does not show yet.
int just_sent(const Turn& turn, Resource resource) {
  const auto& commands = turn.decisions.commands;
  return static_cast<int>(std::count_if(commands.begin(), commands.end(), [&](const auto& command) {
    return command.order.kind == game::OrderKind::harvest &&
           command.order.target.has_value() == (resource == Resource::gold);
  }));
}

bool has_depot(const game::View& view, Resource resource) {
  return game::count_if(view.depots(), [&](const Unit& depot) {
           return depot.complete() && game::contains(view.type(depot).stores, resource);
         }) > 0;
}

/// False, and the node has failed, if there is nothing to gather.
bool send_to_gather(Turn& turn, Node& node, const Unit& worker) {
  auto order = game::harvest_order(turn.view, worker, resource_of(node));
  if (order) {
    send_worker(turn, node, std::move(*order));
  } else {
    fail(turn, node, {FailureKind::no_resource, "there is none within reach"});
  }
  return order.has_value();
}

/// The orders to harvest that have queued up, for as long as they want workers.
class HarvestLine {
 public:
  explicit HarvestLine(Turn& turn) : turn_(turn), line_(std::exchange(turn.gathering, {})) {
    if (line_.empty()) return;
    for (const auto resource : land_resources)
      present_[resource] = gatherers(turn.view, resource) + just_sent(turn, resource);
    drop_the_served();
  }

  /// Gives each idle worker to the order that has the least part of what it wants.
  void employ_the_idle() {
    if (line_.empty()) return;
    const auto fullness = [&](int id) {
      return static_cast<double>(present_[resource_of(turn_.node(id))]) / *turn_.node(id).wanted;
    };
    for (const Unit* worker : idle_workers(turn_)) {
      if (line_.empty()) return;
      Node& node = turn_.node(*std::min_element(
          line_.begin(), line_.end(), [&](int a, int b) { return fullness(a) < fullness(b); }));
      if (send_to_gather(turn_, node, *worker)) ++present_[resource_of(node)];
      drop_the_served();
    }
  }

  /// Moves a worker from a resource that can spare it to one that is short.
  void transfer() {
    for (const int id : line_) {
      Node& node = turn_.node(id);
      const auto source = transfer_source(turn_, resource_of(node));
      if (!source) continue;
      for (const Unit* worker : turn_.knowledge.adapter->choose_actors(
               node.action(), free_gatherers(turn_, *source), 1, turn_.view.home(), turn_.view)) {
        turn_.plan.last_transfer = turn_.now();
        send_to_gather(turn_, node, *worker);
      }
    }
  }

 private:
  void drop_the_served() {
    std::erase_if(line_, [&](int id) {
      return !turn_.plan.nodes.contains(id) || ended(turn_.node(id).status) ||
             present_[resource_of(turn_.node(id))] >= *turn_.node(id).wanted;
    });
  }

  Turn& turn_;
  std::vector<int> line_;
  game::Resources present_;  // Workers, by what they gather.
};

}  // namespace

bool rested(const Turn& turn, const Unit& worker) {
  const auto sent = turn.plan.last_sent.find(worker.id);
  return sent == turn.plan.last_sent.end() ||
         turn.now() - sent->second >= turn.config().order_pause;
}

game::Units free_workers(const Turn& turn, const std::function<bool(const Unit&)>& test) {
  return game::only(turn.view.own(), [&](const Unit& unit) {
    return turn.view.type(unit).is_worker() && test(unit) && rested(turn, unit) &&
           turn.available(unit);
  });
}

game::Units idle_workers(const Turn& turn) {
  return free_workers(turn, [](const Unit& unit) { return unit.idle(); });
}

void send_worker(Turn& turn, Node& node, game::Order order) {
  turn.plan.last_sent[order.actors[0]] = turn.now();
  turn.issue(node, std::move(order));
}

game::Units free_gatherers(const Turn& turn, Resource resource) {
  return free_workers(turn,
                      [&](const Unit& unit) { return turn.view.gathering(unit) == resource; });
}

bool harvest_done(const Turn& turn, const Node& node) {
  return node.wanted && gatherers(turn.view, resource_of(node)) >= *node.wanted;
}

void update_harvest(Turn& turn, Node& node) {
  const auto resource = resource_of(node);
  const int present = gatherers(turn.view, resource);
  if (!node.wanted)
    node.wanted = node.action().up_to ? std::get<int>(*node.action().up_to) : present + 1;
  if (present >= *node.wanted) return finish(turn, node, Status::done);
  if (resource == Resource::oil)
    return fail(turn, node, {FailureKind::impossible, "the planner cannot command tankers"});
  turn.set_status(node, node.acted && present > 0 ? Status::running : Status::waiting);

  std::vector<behaviors::Call> needs;
  if (!has_depot(turn.view, resource)) needs.push_back(behaviors::have_goal(1, "hall"));
  if (const auto failed = pursue(turn, node, needs))
    return fail(turn, node, {FailureKind::need_failed, "it needs " + to_text(*failed)});
  if (!needs.empty()) return;
  if (node.watch.stalled(static_cast<int>(turn.view.own().size()), turn.now(),
                         turn.config().patience)) {
    return fail(turn, node, {FailureKind::no_workers, "no more workers come"});
  }
  turn.gathering.push_back(node.id);
}

std::optional<Resource> transfer_source(const Turn& turn, Resource short_of) {
  if (short_of == Resource::oil || spare(turn, short_of) >= 0 ||
      turn.now() - turn.plan.last_transfer < turn.config().transfer_pause)
    return std::nullopt;
  const Resource other = short_of == Resource::gold ? Resource::wood : Resource::gold;
  const int theirs = gatherers(turn.view, other);
  const bool none_comes = gatherers(turn.view, short_of) == 0;
  const bool can_spare =
      spare(turn, other) >= (none_comes ? 0 : turn.config().surplus) || (none_comes && theirs > 1);
  return theirs > 0 && can_spare ? std::optional(other) : std::nullopt;
}

void serve_gathering(Turn& turn) {
  HarvestLine line(turn);
  line.employ_the_idle();
  line.transfer();
}

void employ_the_rest(Turn& turn) {
  pursue(turn, turn.node(Plan::root), work_for_the_idle(turn));
  HarvestLine(turn).employ_the_idle();
}

std::vector<behaviors::Call> work_for_the_idle(const Turn& turn) {
  const auto idle = idle_workers(turn);
  if (idle.empty()) return {};
  auto resources = land_resources;
  if (spare(turn, resources[1]) < spare(turn, resources[0])) std::swap(resources[0], resources[1]);
  for (const auto resource : resources) {
    if (!game::harvest_order(turn.view, *idle[0], resource)) continue;
    return {behaviors::gather_goal(resource, gatherers(turn.view, resource) +
                                                 just_sent(turn, resource) +
                                                 static_cast<int>(idle.size()))};
  }
  return {};
}

}  // namespace jalad::planexec

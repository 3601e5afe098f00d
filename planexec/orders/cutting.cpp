#include "planexec/orders/cutting.h"

#include "behaviors/print.h"
#include "game/sorcery.h"
#include "planexec/expansion.h"
#include "planexec/orders/fighting.h"
#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Resource;
using game::Unit;

/// A cut that is more steps than this from any depot has so many times the cutters.
constexpr int longest_delivery = 24;
constexpr int relays = 2;
/// In tiles, of cutters who wait for one another.
constexpr int longest_file = 4;

bool laden(const game::View& view, const Unit& worker) {
  return std::ranges::any_of(view.type(worker).harvests, [&](const game::Harvest& way) {
    return way.resource == Resource::wood && worker.cargo == way.resource &&
           worker.amount >= way.capacity;
  });
}

void hire_cutters(Turn& turn, Node& node, int crews = 1) {
  std::erase_if(node.actors, [&](game::UnitId id) { return turn.view.find(id) == nullptr; });
  const auto& group = node.action().group;
  const int wanted = std::min(
      crews * (group.empty() ? 1 : std::clamp(std::get<int>(group[0].count), 0, game::most_food)),
      (game::count_if(turn.view.own(),
                      [&](const Unit& unit) { return turn.view.type(unit).is_worker(); }) +
       1) /
          2);
  if (std::ssize(node.actors) >= wanted) return;
  auto like = node.action();
  like.taken_from = Resource::wood;
  const auto workers = free_workers(turn, [&](const Unit& worker) {
    return (crews == 1 || !laden(turn.view, worker)) &&
           turn.view.terrain().region(worker.tile) == turn.view.terrain().region(turn.view.home());
  });
  for (const Unit* worker : turn.knowledge.adapter->choose_actors(
           like, workers, wanted - static_cast<int>(node.actors.size()), *node.tree, turn.view)) {
    node.actors.push_back(worker->id);
    turn.plan.claims.take(worker->id, node.id);
  }
}

void dismiss(Turn& turn, Node& node) {
  turn.plan.claims.release_all(node.id);
  node.actors.clear();
}

/// Whether a cutter has turned to a tree beside it, because one with a full load is ahead of it.
/// In a way that is one tile wide, that is how the other gets out.
bool makes_room(const game::View& view, const Unit& cutter, game::Tile tree) {
  return cutter.target && steps(*cutter.target, cutter.tile) <= 2 &&
         view.terrain()[*cutter.target] == game::Ground::forest &&
         game::any_of(view.own(), [&](const Unit& other) {
           return steps(other.tile, tree) <= steps(cutter.tile, tree) &&
                  steps(other.tile, cutter.tile) <= longest_file && laden(view, other);
         });
}

/// Gives what changes while the work goes on, as do the next two.
int fell_tree(Turn& turn, Node& node) {
  const auto& view = turn.view;
  const auto delivering = [&](const Unit& worker) {
    return worker.amount > 0 && !worker.idle() && worker.cargo == Resource::wood &&
           !(worker.target && view.terrain()[*worker.target] == game::Ground::forest);
  };
  // Far from a depot, a cutter goes on until it can carry no more, and then another takes its
  // place.
  const bool far = !game::any_of(view.depots(), [&](const Unit& depot) {
    return steps(depot.tile, *node.tree) <= longest_delivery;
  });
  std::erase_if(node.actors, [&](game::UnitId id) {
    const Unit* worker = view.find(id);
    const bool relieved = far && worker != nullptr && delivering(*worker) && laden(view, *worker);
    if (relieved) turn.plan.claims.release(id);
    return relieved;
  });
  hire_cutters(turn, node, far ? relays : 1);
  int loads = 0;
  for (const auto id : node.actors) {
    const Unit& worker = *view.find(id);
    loads += worker.amount + (far ? steps(worker.tile, *node.tree) / longest_delivery : 0);
    if ((delivering(worker) && !far) || worker.target == node.tree || view.inside(worker) ||
        !rested(turn, worker) || makes_room(view, worker, *node.tree))
      continue;
    send_worker(turn, node, {.kind = game::OrderKind::harvest, .actors = {id}, .tile = node.tree});
  }
  return loads;
}

/// The step's group strikes it if that is free, and otherwise workers do.
int break_wall(Turn& turn, Node& node) {
  const auto& view = turn.view;
  std::erase_if(node.actors, [&](game::UnitId id) { return view.find(id) == nullptr; });
  if (node.actors.empty() && node.action().verb == behaviors::Verb::breach) {
    auto free = muster(turn, node.action());
    std::erase_if(free.units, [&](const Unit* unit) { return !view.type(*unit).weapon; });
    node.actors = game::ids(turn.knowledge.adapter->choose_actors(node.action(), free.units,
                                                                  free.least, *node.tree, view));
    for (const auto id : node.actors) turn.plan.claims.take(id, node.id);
  }
  if (node.actors.empty()) hire_cutters(turn, node);
  int places = 0;
  for (const auto id : node.actors) {
    const Unit& unit = *view.find(id);
    places += unit.tile.x + 3 * unit.tile.y;
    if (unit.target != node.tree && !view.inside(unit) && rested(turn, unit))
      send_worker(turn, node, {.kind = game::OrderKind::attack, .actors = {id}, .tile = node.tree});
  }
  return places;
}

const game::Magic* blast_of(const game::View& view, const game::Type& type) {
  for (const auto& spell : type.spells) {
    const auto* magic = view.rules().magic(spell.name);
    if (magic != nullptr && magic->working == game::Working::demolish) return magic;
  }
  return nullptr;
}

/// A sapper goes up to the rock, and blows itself up once our own have got out of the way.
int blast_rock(Turn& turn, Node& node) {
  const auto& view = turn.view;
  const auto sappers = game::only(view.own(), [&](const Unit& unit) {
    return blast_of(view, view.type(unit)) != nullptr &&
           (game::contains(node.actors, unit.id) || turn.available(unit));
  });
  const auto type = view.resolve("sapper");
  const bool lacking = sappers.empty() && type;
  const auto failed =
      pursue(turn, node,
             lacking ? std::vector{behaviors::have_goal(view.count(*type) + 1, "sapper")}
                     : std::vector<behaviors::Call>());
  if (failed || (sappers.empty() && !type))
    fail(turn, node, {FailureKind::no_way, "rock bars the way, and no sapper can be had"});
  if (sappers.empty()) return -turn.now().count();

  const Unit& sapper = *sappers[0];
  node.actors = {sapper.id};
  turn.plan.claims.take(sapper.id, node.id);
  const auto& blast = *blast_of(view, view.type(sapper));
  const int apart = steps(sapper.tile, *node.tree);
  if (!rested(turn, sapper)) return apart;
  if (apart > (sapper.idle() ? blast.radius - 1 : 1)) {
    if (sapper.idle())
      send_worker(turn, node,
                  {.kind = game::OrderKind::move, .actors = {sapper.id}, .tile = node.tree});
    return apart;
  }
  const auto bystanders = game::only(view.own(), [&](const Unit& unit) {
    return &unit != &sapper && view.type(unit).walks() && !view.inside(unit) &&
           in_reach(view.box(unit), {sapper.tile}, blast.radius);
  });
  if (bystanders.empty() || turn.now() - node.watch.changed > turn.config().cue_patience) {
    send_worker(turn, node,
                {.kind = game::OrderKind::cast, .actors = {sapper.id}, .spell = blast.name});
  } else if (rested(turn, *bystanders[0])) {
    send_worker(
        turn, node,
        {.kind = game::OrderKind::move, .actors = game::ids(bystanders), .tile = view.home()});
  }
  return apart;
}

}  // namespace

void update_cut(Turn& turn, Node& node) {
  using game::Ground;
  const auto& view = turn.view;
  if (game::enemy_reachable(view)) return finish(turn, node, Status::done);
  if (!node.tree || walkable(view.terrain()[*node.tree])) {
    const auto hardest = access_to(view, view.enemies(), false);
    const auto obstacles = hardest != game::Access::none ? obstacles_in_the_way(view, hardest)
                                                         : std::vector<game::Tile>();
    if (obstacles.empty()) return fail(turn, node, {FailureKind::no_way, "no way can be cut"});
    node.tree = obstacles[0];
    const Ground next = view.terrain()[*node.tree];
    const auto cuts = [&](game::UnitId id) {
      return view.find(id) == nullptr || view.type(*view.find(id)).is_worker();
    };
    if (next == Ground::rock || (next == Ground::forest && !std::ranges::all_of(node.actors, cuts)))
      dismiss(turn, node);
    if (next != Ground::rock) pursue(turn, node, {});
  }
  if (node.status == Status::issued) turn.set_status(node, Status::running);
  const Ground ground = view.terrain()[*node.tree];
  const int mark = (ground == Ground::forest ? fell_tree
                    : ground == Ground::wall ? break_wall
                                             : blast_rock)(turn, node);
  if (!ended(node.status) && node.watch.stalled(mark, turn.now(), turn.config().patience))
    fail(turn, node,
         {FailureKind::stalled,
          ground == Ground::forest ? "no tree is being cut" : "no breach is being made"});
}

}  // namespace jalad::planexec

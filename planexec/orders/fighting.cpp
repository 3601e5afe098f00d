#include "planexec/orders/fighting.h"

#include "behaviors/unit_class.h"
#include "planexec/expansion.h"

namespace jalad::planexec {
namespace {

using behaviors::UnitClass;
using game::Unit;

/// A squad this near to a target is in the fight, and can take over from one that has fallen.
constexpr int fighting_distance = 12;

game::Units targets_of(const Turn& turn, const Node& node) {
  return UnitClass(turn.view.rules(), behaviors::word(node.action().subject)).enemies(turn.view);
}

/// The targets near a squad's first unit.
game::Units engaged(const Turn& turn, const behaviors::Mission& squad, const game::Units& targets) {
  const auto place = turn.view.find(squad.units[0])->tile;
  return game::only(
      targets, [&](const Unit& target) { return steps(target.tile, place) <= fighting_distance; });
}

bool only_flyers(const Turn& turn, const behaviors::Action& action) {
  return !action.group.empty() &&
         std::all_of(action.group.begin(), action.group.end(), [&](const behaviors::Share& share) {
           const auto type = turn.view.resolve(share.units);
           return type && turn.view.rules()[*type].domain == game::Domain::air;
         });
}

void launch(Turn& turn, Node& node, const game::Units& units) {
  node.squads.push_back({++turn.plan.last_mission, node.id, game::ids(units),
                         behaviors::word(node.action().subject)});
  for (const Unit* unit : units) turn.plan.claims.take(unit->id, node.id);
  turn.mark_acted(node);
}

void launch_first_wave(Turn& turn, Node& node) {
  const auto& action = node.action();
  const auto free = muster(turn, action);
  const int size = static_cast<int>(free.units.size());
  const bool tired = node.watch.stopped_rising(
      size, turn.now(), size > 0 ? turn.config().wave_patience : turn.config().patience);
  if (size == 0 && tired) return fail(turn, node, {FailureKind::no_soldiers, "no soldiers come"});
  if (size == 0 || !(free.complete || tired)) return;

  const int count = std::min(size, std::max(free.least, (size * action.share + 99) / 100));
  launch(turn, node,
         turn.knowledge.adapter->choose_actors(action, free.units, count, turn.view.home(),
                                               turn.view));
  turn.events.emplace_back(
      traces::Adaptation{node.id,
                         {fmt::format("sent {} of {} free{}", count, size,
                                      free.complete ? "" : ", as no more were coming")}});
  turn.set_status(node, Status::issued);
  node.watch = {};
}

/// False if the attack has been beaten.
bool bury_the_dead(Turn& turn, Node& node, const game::Units& targets) {
  for (auto& squad : node.squads)
    std::erase_if(squad.units, [&](game::UnitId id) { return turn.view.find(id) == nullptr; });
  const bool leader_fell = node.squads[0].units.empty();
  std::erase_if(node.squads, [](const auto& squad) { return squad.units.empty(); });
  return !leader_fell || (!node.squads.empty() && !engaged(turn, node.squads[0], targets).empty());
}

/// Changes for as long as a squad moves or hurts a target.
int signs_of_life(const Turn& turn, const Node& node, const game::Units& targets) {
  int sum = 0;
  for (const auto& squad : node.squads) {
    for (const auto id : squad.units)
      sum += turn.view.find(id)->tile.x + 3 * turn.view.find(id)->tile.y;
    for (const Unit* target : engaged(turn, squad, targets)) sum += target->hit_points;
  }
  return sum;
}

}  // namespace

Muster muster(const Turn& turn, const behaviors::Action& action) {
  Muster result;
  const std::vector<behaviors::Share> anyone{
      {1, action.verb == behaviors::Verb::repair ? "worker" : "army"}};
  for (const auto& share : action.group.empty() ? anyone : action.group) {
    int found = 0;
    for (const Unit* unit : UnitClass(turn.view.rules(), share.units).own(turn.view)) {
      if (turn.view.type(*unit).is_building() || !turn.available(*unit) ||
          game::contains(result.units, unit))
        continue;
      result.units.push_back(unit);
      ++found;
    }
    const int wanted = std::clamp(std::get<int>(share.count), 0, game::unreachable);
    result.least += wanted;
    result.complete = result.complete && found >= wanted;
  }
  return result;
}

bool attack_done(const Turn& turn, const Node& node) { return targets_of(turn, node).empty(); }

void update_attack(Turn& turn, Node& node) {
  const auto targets = targets_of(turn, node);
  if (targets.empty()) return finish(turn, node, Status::done);

  // The attack goes on if no way can be opened, since it may be able to shoot or fly across.
  const bool cut_off = behaviors::word(node.action().subject) != "threat" &&
                       !only_flyers(turn, node.action()) && !game::enemy_reachable(turn.view);
  const bool opening = !pursue(turn, node,
                               cut_off ? std::vector{behaviors::open_path_goal()}
                                       : std::vector<behaviors::Call>()) &&
                       cut_off;

  if (node.squads.empty()) {
    launch_first_wave(turn, node);
  } else if (!bury_the_dead(turn, node, targets)) {
    return fail(turn, node, {FailureKind::squad_destroyed, "the squad was destroyed"});
  } else if (node.watch.stalled(opening ? -turn.now().count() : signs_of_life(turn, node, targets),
                                turn.now(), turn.config().patience)) {
    return fail(turn, node, {FailureKind::stalled, "the squad makes no headway"});
  } else {
    turn.set_status(node, Status::running);
    if (const auto size = node.action().reinforce) {
      if (const auto free = muster(turn, node.action()).units; std::ssize(free) >= *size)
        launch(turn, node, free);
    }
  }
  turn.decisions.missions.insert(turn.decisions.missions.end(), node.squads.begin(),
                                 node.squads.end());
}

}  // namespace jalad::planexec

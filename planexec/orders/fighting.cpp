#include "planexec/orders/fighting.h"

#include "adaptation/prerequisites.h"
#include "behaviors/unit_class.h"
#include "game/fog.h"
#include "game/legality.h"
#include "planexec/expansion.h"
#include "planexec/groups.h"
#include "planexec/orders/campaigning.h"
#include "planexec/orders/marches.h"
#include "planexec/orders/passages.h"
#include "planexec/orders/production.h"
#include "planexec/orders/searching.h"
#include "planexec/orders/stragglers.h"

namespace jalad::planexec {
namespace {

using behaviors::UnitClass;
using game::Unit;

/// A squad this near to a target is in the fight, and can take over from one that has fallen.
constexpr int fighting_distance = 12;
/// With this many times its size, a group sets out even if it lacks one kind of soldier.
constexpr int numbers_for_a_kind = 2;

/// Whether an attack's group has a kind, and all of its kinds are of one domain.
bool only_of(const Turn& turn, const behaviors::Action& action, game::Domain domain) {
  return !action.group.empty() &&
         std::all_of(action.group.begin(), action.group.end(), [&](const behaviors::Share& share) {
           const auto type = turn.view.resolve(share.units);
           return type ? turn.view.rules()[*type].domain == domain
                       : share.units == "warship" && domain == game::Domain::sea;
         });
}

/// A fleet's targets are those that it can shoot at from the water.
game::Units targets_of(const Turn& turn, const Node& node) {
  const auto& view = turn.view;
  auto all = UnitClass(view.rules(), behaviors::word(node.action().subject)).enemies(view);
  if (only_of(turn, node.action(), game::Domain::sea)) {
    auto ships = UnitClass(view.rules(), "warship").own(view);
    std::ranges::sort(ships, {}, &Unit::type);
    const auto alike = [](const Unit* a, const Unit* b) { return a->type == b->type; };
    ships.erase(std::unique(ships.begin(), ships.end(), alike), ships.end());
    std::erase_if(all, [&](const Unit* target) {
      return !ships.empty() && (view.hidden(*target) || !game::any_of(ships, [&](const Unit& ship) {
                                  return can_get_at(view, ship, *target);
                                }));
    });
  }
  if (!node.action().place || node.squads.empty()) return all;
  return game::only(all, [&](const Unit& unit) { return node.squads[0].course.covers(unit.tile); });
}

bool can_have(const Turn& turn, const behaviors::Action& action, const Unit& unit) {
  return turn.available(unit) || (action.verb == behaviors::Verb::attack && posted(turn, unit) &&
                                  behaviors::word(action.subject) != "threat");
}

/// Inside a group, an attack's own are that group's kinds.
behaviors::Action as_mustered(const Turn& turn, const Node& node) {
  auto action = node.action();
  if (const Node* group = group_of(turn, node))
    action.group = std::get<behaviors::Block>(group->step.what).members;
  return action;
}

/// The targets near a squad's first unit.
game::Units engaged(const Turn& turn, const behaviors::Mission& squad, const game::Units& targets) {
  const auto place = turn.view.find(squad.units[0])->tile;
  return game::only(
      targets, [&](const Unit& target) { return steps(target.tile, place) <= fighting_distance; });
}

void launch(Turn& turn, Node& node, const game::Units& units) {
  auto course = course_for(turn, node.action(), behaviors::Task::attack);
  // All the squads of an attack mean the same place, even if its anchor has fallen since.
  if (!node.squads.empty()) course.destination = node.squads[0].course.destination;
  // Ships keep to themselves, and so do flyers where the others cannot walk along.
  const bool apart = turn.plan.shipping.access != game::Access::open;
  for (const auto domain : {game::Domain::land, game::Domain::air, game::Domain::sea}) {
    const auto squad = game::only(units, [&](const Unit& unit) {
      const auto own = turn.view.type(unit).domain;
      return (own == game::Domain::air && !apart ? game::Domain::land : own) == domain;
    });
    if (!squad.empty())
      node.squads.push_back({++turn.plan.last_mission, node.id, game::ids(squad),
                             behaviors::word(node.action().subject), course});
  }
  Node* group = group_of(turn, node);
  for (const Unit* unit : units) {
    turn.plan.claims.take(unit->id, group != nullptr ? group->id : node.id);
    if (group != nullptr && !game::contains(group->actors, unit->id))
      group->actors.push_back(unit->id);
  }
  turn.mark_acted(node);
}

/// Whether an order is there for what the enemy does.
bool answers(const Turn& turn, const Node& node) {
  return node.generated || turn.plan.formulas.contains(node.id) ||
         (node.parent != 0 && answers(turn, turn.node(node.parent)));
}

/// Whether any order of the plan makes such units, or has made them, other than as an answer.
bool trained_by_the_plan(const Turn& turn, game::TypeId type) {
  return std::any_of(turn.plan.nodes.begin(), turn.plan.nodes.end(), [&](const auto& entry) {
    return makes_something(turn, entry.second) &&
           turn.view.rules().is_a(type, product_of(turn, entry.second)) &&
           !answers(turn, entry.second);
  });
}

/// Whether the enemy is down to buildings that cannot shoot.
bool only_ruins_left(const game::View& view) {
  return !game::any_of(view.enemies(), [&](const Unit& unit) {
    // Under fog, a hall can have anything behind it.
    return !view.type(unit).is_building() || view.type(unit).weapon ||
           (view.fog() != nullptr && view.type(unit).is_hall());
  });
}

/// The group, and the soldiers that came with the map or from an earlier plan and have no other
/// use. Once the enemy cannot fight, none has another use.
Muster muster_for_attack(const Turn& turn, const behaviors::Action& action) {
  auto free = muster(turn, action);
  const auto& view = turn.view;
  for (const auto& [type, count] : view.own_types()) {
    const auto of_this_type = [&, type = type](const Unit& unit) { return unit.type == type; };
    if (!view.rules()[type].is_soldier() || game::any_of(free.units, of_this_type) ||
        only_of(turn, action, game::Domain::sea) || action.share < 100 ||
        behaviors::word(action.subject) != "all")
      continue;
    const auto strays = game::only(view.own(), [&](const Unit& unit) {
      return of_this_type(unit) && can_have(turn, action, unit);
    });
    if (!strays.empty() && (only_ruins_left(view) || !trained_by_the_plan(turn, type)))
      free.units.insert(free.units.end(), strays.begin(), strays.end());
  }
  if (action.keeps > 0) {
    // Workers who are in a mine or at a site stay behind anyhow.
    const int away = game::count_if(view.own(), [&](const Unit& unit) {
      return !free.units.empty() && unit.type == free.units[0]->type && view.inside(unit);
    });
    free.units = turn.knowledge.adapter->choose_actors(
        action, free.units, static_cast<int>(free.units.size()) - std::max(0, action.keeps - away),
        view.home(), view);
    free.complete = free.complete && std::ssize(free.units) >= free.least;
  }
  free.complete = enough(turn, free);
  return free;
}

/// Goals for the shares of a group that no step trains, when those who are there cannot walk to the
/// enemy.
std::vector<behaviors::Call> missing_shares(const Turn& turn, const Node& node) {
  std::vector<behaviors::Call> goals;
  if (!node.squads.empty() || game::enemy_reachable(turn.view) ||
      only_of(turn, node.action(), game::Domain::sea))
    return goals;
  for (const auto& [count, units] : node.action().group) {
    const auto type = turn.view.resolve(units);
    const auto goal = behaviors::have_goal(std::get<int>(count), units);
    const bool raised = std::any_of(node.raised.begin(), node.raised.end(),
                                    [&](int id) { return turn.node(id).subgoal().goal == goal; });
    if (type && turn.view.count(*type) < std::get<int>(count) &&
        (raised || (turn.plan.jobs.empty() && node.watch.mark &&
                    turn.now() - node.watch.changed > turn.config().cue_patience)))
      goals.push_back(goal);
  }
  return goals;
}

/// Whether such a soldier, and what it needs, could still be paid for.
bool could_be_had(const Turn& turn, const std::string& role) {
  const auto type = turn.view.resolve(role);
  if (!type || !turn.view.rules()[*type].is_soldier() || !game::obtainable(turn.view, *type) ||
      out_of_reach(turn, *type))
    return false;
  const auto needs = adaptation::prerequisites(*type, turn.view);
  return std::none_of(needs.begin(), needs.end(), [&](const behaviors::Call& need) {
    return out_of_reach(turn, turn.view.require(behaviors::word(need.arguments[1])));
  });
}

/// Who goes when none of the group has come: any soldiers, or the workers if no soldier that a plan
/// trains can ever be had.
game::Units last_resort(const Turn& turn, behaviors::Action action) {
  const auto group = std::exchange(action.group, {{1, "army"}});
  auto units = muster(turn, action).units;
  if (!units.empty() || !turn.plan.jobs.empty() || turn.plan.workforce.exhausted.empty())
    return units;
  for (const auto& share : group) {
    if (could_be_had(turn, share.units)) return units;
  }
  for (const auto& [name, outline] : turn.knowledge.plans) {
    for (const auto& [role, count] : outline.makes) {
      if (could_be_had(turn, role)) return units;
    }
  }
  action.group = {{1, "worker"}};
  return muster(turn, action).units;
}

/// While it is `supplied`, goals that it has raised are seeing to its group.
void launch_first_wave(Turn& turn, Node& node, bool supplied) {
  const auto& action = node.action();
  auto free = group_of(turn, node) != nullptr ? Muster{members_of(turn, node), game::most_food}
                                              : muster_for_attack(turn, action);
  const bool tired = tired_of_waiting(turn, node, free.units) && !supplied;
  if (free.units.empty() && tired && !only_of(turn, action, game::Domain::sea))
    free.units = last_resort(turn, action);
  const int size = static_cast<int>(free.units.size());
  if (size == 0 && tired) return fail(turn, node, {FailureKind::no_soldiers, "no soldiers come"});
  const int on_foot =
      game::count_if(free.units, [&](const Unit& unit) { return turn.view.type(unit).walks(); });
  const bool shipless =
      behaviors::word(action.subject) != "threat" && awaits_ferry(turn, node, on_foot);
  if (size == 0 || !(free.complete || tired) || (shipless && 2 * on_foot > size) ||
      (group_of(turn, node) == nullptr && waits_for_twins(turn, node)))
    return;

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

bool has_failed(const Turn& turn, const Node& node, const behaviors::Call& need) {
  return std::any_of(node.raised.begin(), node.raised.end(), [&](int id) {
    return turn.node(id).status == Status::failed && turn.node(id).subgoal().goal == need;
  });
}

/// False if the attack has been beaten.
bool bury_the_dead(Turn& turn, Node& node, const game::Units& targets) {
  for (auto& squad : node.squads)
    std::erase_if(squad.units, [&](game::UnitId id) { return turn.view.find(id) == nullptr; });
  const bool leader_fell = node.squads[0].units.empty();
  std::erase_if(node.squads, [](const auto& squad) { return squad.units.empty(); });
  return !leader_fell || (!node.squads.empty() && !engaged(turn, node.squads[0], targets).empty());
}

/// Sends the leading squad of an attack at a place there, while it finds no target to lead it.
bool still_to_arrive(Turn& turn, Node& node) {
  if (!node.action().place || node.squads.empty()) return false;
  auto& course = node.squads[0].course;
  const auto there = [&](const Unit& unit) { return course.covers(unit.tile); };
  if (course.route.empty() && node.attempts == 0 && !game::any_of(members_of(turn, node), there)) {
    course.route = {*course.destination};
    ++node.attempts;
  }
  return !course.route.empty();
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

/// Whether an attack on everything has no soldier that could get at what is left, by any way.
bool needs_hunters(const Turn& turn, const Node& node, const game::Units& targets) {
  const auto& action = node.action();
  const auto& view = turn.view;
  if (turn.plan.shipping.access != game::Access::none || action.place ||
      behaviors::word(action.subject) != "all" || only_of(turn, action, game::Domain::sea) ||
      only_of(turn, action, game::Domain::air))
    return false;
  // Those that have been landed can walk where those at home cannot.
  return !game::any_of(members_of(turn, node), [&](const Unit& member) {
    const int region = land_region(view, member);
    return view.aboard(member) != nullptr ||
           (region != 0 && game::any_of(targets, [&](const Unit& one) {
              return land_region(view, one) == region;
            }));
  });
}

void send_hunters(Turn& turn, Node& node, const game::Units& targets, bool supplied) {
  const auto free = free_hunters(turn, targets);
  // Against guns they wait for one another.
  const bool unarmed = !game::any_of(
      targets, [&](const Unit& one) { return turn.view.type(one).weapon.has_value(); });
  if (!free.empty() && (!supplied || unarmed)) launch(turn, node, free);
}

}  // namespace

Muster muster(const Turn& turn, const behaviors::Action& action) {
  Muster result;
  const std::vector<behaviors::Share> anyone{
      {1, action.verb == behaviors::Verb::repair ? "worker" : "army"}};
  for (const auto& share : action.group.empty() ? anyone : action.group) {
    int found = 0;
    for (const Unit* unit : UnitClass(turn.view.rules(), share.units).own(turn.view)) {
      if (turn.view.type(*unit).is_building() || !can_have(turn, action, *unit) ||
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

bool enough(const Turn& turn, const Muster& free) {
  return free.complete ||
         (std::ssize(free.units) / numbers_for_a_kind >= free.least &&
          (game::enemy_reachable(turn.view) || turn.plan.shipping.access == game::Access::water));
}

bool tired_of_waiting(const Turn& turn, Node& node, const game::Units& free) {
  return node.watch.stopped_rising(
      static_cast<int>(free.size()), turn.now(),
      free.empty() ? turn.config().patience : turn.config().wave_patience);
}

bool attack_done(const Turn& turn, const Node& node) {
  return targets_of(turn, node).empty() && !must_search(turn, node, {});
}

void update_attack(Turn& turn, Node& node) {
  const auto targets = targets_of(turn, node);
  const bool fleet = only_of(turn, node.action(), game::Domain::sea);
  // A fleet waits for something to come within its reach.
  if (fleet && targets.empty() && node.squads.empty() && !turn.view.enemies().empty()) return;
  // Targets can come to a place while the squad is on its way there.
  if (targets.empty() && (fleet || !must_search(turn, node, targets)) &&
      !still_to_arrive(turn, node))
    return finish(turn, node, Status::done);

  // The attack goes on if no way can be opened, since it may be able to shoot or fly across.
  const bool cut_off = behaviors::word(node.action().subject) != "threat" && !fleet &&
                       !game::contains(std::array{game::Access::open, game::Access::water},
                                       turn.plan.shipping.access) &&
                       (!only_of(turn, node.action(), game::Domain::air) ||
                        game::any_of(members_of(turn, node), [&](const Unit& member) {
                          return turn.view.type(member).walks();
                        }));
  auto needs = missing_shares(turn, node);
  const bool hunts = needs_hunters(turn, node, targets);
  if (const auto hunters = hunts ? hunters_for(turn, targets) : std::nullopt) {
    if (!turn.holds(turn.vocabulary().success(*hunters))) needs.push_back(*hunters);
  } else if (cut_off) {
    needs.push_back(behaviors::open_path_goal());
  }
  // One that has failed must not hold up the others.
  std::stable_partition(needs.begin(), needs.end(),
                        [&](const behaviors::Call& need) { return !has_failed(turn, node, need); });
  pursue(turn, node, needs);
  std::erase_if(needs, [&](const behaviors::Call& need) { return has_failed(turn, node, need); });
  const bool opening = std::erase(needs, behaviors::open_path_goal()) > 0;

  const bool held_up =
      opening || (hunts && !needs.empty()) || turn.plan.shipping.waiting.contains(node.id);
  if (hunts) send_hunters(turn, node, targets, !needs.empty());

  if (node.squads.empty()) {
    launch_first_wave(turn, node, !needs.empty());
  } else if (!bury_the_dead(turn, node, targets)) {
    return fail(turn, node, {FailureKind::squad_destroyed, "the squad was destroyed"});
  } else if (node.watch.stalled(held_up ? -turn.now().count() : signs_of_life(turn, node, targets),
                                turn.now(), turn.config().patience)) {
    return fail(turn, node, {FailureKind::stalled, "the squad makes no headway"});
  } else {
    turn.set_status(node, Status::running);
    if (turn.plan.shipping.access == game::Access::none && node.action().route.empty() &&
        !node.action().place)
      search_the_sea(turn, node, targets);
    if (!fleet) search_the_land(turn, node, targets);
    for (auto& squad : node.squads) follow_route(turn, node, squad);
    if (const auto size = node.action().reinforce) {
      if (const auto free = muster_for_attack(turn, as_mustered(turn, node)).units;
          std::ssize(free) >= *size)
        launch(turn, node, free);
    }
  }
  turn.decisions.missions.insert(turn.decisions.missions.end(), node.squads.begin(),
                                 node.squads.end());
}

}  // namespace jalad::planexec

#include "planexec/orders/marches.h"

#include <algorithm>

#include "behaviors/print.h"
#include "game/landmarks.h"
#include "planexec/expansion.h"
#include "planexec/groups.h"
#include "planexec/orders/errands.h"
#include "planexec/orders/fighting.h"

namespace jalad::planexec {
namespace {

using behaviors::Mission;
using behaviors::Task;
using behaviors::Verb;
using game::Tile;
using game::Unit;

constexpr int gathered_percent = 80;
/// A squad of which nobody has moved for this long can come no nearer.
constexpr game::Cycle standstill{450};
/// A post follows its anchor, as when a wall grows, if that has moved so far at one of these looks.
constexpr game::Cycle post_review{300};
constexpr int post_drift = 3;
/// An enemy this far from a post is out of its reach.
constexpr int post_reach = 7;
/// Where a group goes that withdraws and names no place: just outside the workers' way.
constexpr int home_margin = 6;

Mission& set_out(Turn& turn, Node& node, behaviors::Course course) {
  turn.mark_acted(node);
  turn.set_status(node, Status::running);
  return node.squads.emplace_back(
      Mission{++turn.plan.last_mission, node.id, {}, "all", std::move(course)});
}

/// Has some units hold the place that they are at.
behaviors::Course standing_fast(const Turn& turn, const game::Units& units) {
  const Tile middle = central(units).tile;
  return {.task = Task::hold, .destination = middle, .heading = enemy_home(turn.view) - middle};
}

game::Units whoever_is_free(Turn& turn, const Node& node, Tile place) {
  const auto free = muster(turn, node.action());
  auto chosen = turn.knowledge.adapter->choose_actors(node.action(), free.units,
                                                      std::max(1, free.least), place, turn.view);
  for (const Unit* unit : chosen) turn.plan.claims.take(unit->id, node.id);
  return chosen;
}

bool intruders_behind(const game::View& view, Tile post) {
  return game::any_of(view.threats(), [&](const Unit& enemy) {
    return steps(enemy.tile, post) > post_reach &&
           steps(enemy.tile, view.home()) < std::max(post_reach, steps(post, view.home()));
  });
}

/// Those that a post still has, and those that it has room for.
game::Units man_the_post(Turn& turn, const Node& node) {
  const auto& view = turn.view;
  auto& claims = turn.plan.claims;
  const auto ours = [&](const Unit& unit) {
    return !claims.free(unit.id) && claims.owners.at(unit.id) == node.id;
  };
  auto action = node.action();
  if (action.group.empty()) action.group = {{game::most_food, "army"}};
  for (const auto& share : std::exchange(action.group, {})) {
    action.group = {share};
    auto free = muster(turn, action).units;
    const int present =
        game::count_if(behaviors::UnitClass(view.rules(), share.units).own(view), ours);
    if (!action.reinforce || std::ssize(free) < *action.reinforce)
      free.resize(std::clamp<long>(std::get<int>(share.count) - present, 0, std::ssize(free)));
    for (const Unit* unit : free) claims.take(unit->id, node.id);
  }
  return game::only(view.own(), ours);
}

void note_arrival(Turn& turn, const Node& node) {
  const auto tally = turn.plan.tallies.find(node.id);
  if (tally != turn.plan.tallies.end() && !tally->second.since) tally->second.since = turn.now();
}

}  // namespace

behaviors::Course course_for(const Turn& turn, const behaviors::Action& action, Task task) {
  behaviors::Course course{.task = task, .prefers = action.prefers};
  auto place = action.place;
  if (!place && task == Task::withdraw)
    place = {.anchor = game::Anchor::base, .ahead = home_margin};
  if (!place && action.route.empty()) return course;
  const game::Landmarks landmarks(turn.view);
  for (const auto& stop : action.route) course.route.push_back(landmarks.locate(stop).tile);
  if (!place) return course;
  const auto spot = landmarks.locate(*place);
  course.destination = spot.tile;
  course.radius = place->radius;
  course.heading = spot.heading;
  return course;
}

void follow_route(Turn& turn, const Node& node, Mission& squad) {
  auto& route = squad.course.route;
  if (route.empty() || squad.units.empty()) return;
  int there = 0;
  int places = 0;
  for (const auto id : squad.units) {
    const Unit& unit = *turn.view.find(id);
    const int room = behaviors::room_for(squad.units.size()) *
                     (turn.view.type(unit).is_ship() ? game::ship_size : 1);
    there +=
        steps(unit.tile, route.front()) <= room + 1 && turn.view.aboard(unit) == nullptr ? 1 : 0;
    places += unit.tile.x + 3 * unit.tile.y + unit.hit_points;
  }
  auto& leg = turn.plan.legs.try_emplace(squad.id, Leg{node.id, turn.now()}).first->second;
  if (turn.plan.shipping.waiting.contains(node.id)) leg = {node.id, turn.now()};
  const bool gathered = 100L * there >= gathered_percent * std::ssize(squad.units);
  if (!gathered && !leg.watch.stalled(places, turn.now(), standstill) &&
      turn.now() - leg.begun < 2 * turn.config().patience)
    return;
  turn.events.emplace_back(
      traces::Adaptation{node.id,
                         {fmt::format("squad {} {} {},{}", squad.id,
                                      gathered ? "has come to" : "can come no nearer to",
                                      route.front().x, route.front().y)}});
  turn.plan.legs.erase(squad.id);
  route.erase(route.begin());
}

bool posted(const Turn& turn, const Unit& unit) {
  const auto owner = turn.plan.claims.owners.find(unit.id);
  if (owner == turn.plan.claims.owners.end() || turn.borrowed.contains(unit.id)) return false;
  const auto node = turn.plan.nodes.find(owner->second);
  return node != turn.plan.nodes.end() && node->second.kind == NodeKind::order &&
         node->second.action().verb == Verb::hold && !node->second.squads.empty();
}

void update_move(Turn& turn, Node& node) {
  const auto& action = node.action();
  const bool grouped = group_of(turn, node) != nullptr;
  if (action.site && action.route.empty() && !grouped) return update_errand(turn, node);
  auto members = members_of(turn, node);
  if (node.squads.empty()) {
    auto course = course_for(turn, action, action.verb == Verb::move ? Task::move : Task::withdraw);
    if (action.site) course.destination = place_of_errand(turn, action);
    if (course.destination && !grouped) members = whoever_is_free(turn, node, *course.destination);
    if (!course.destination || members.empty()) return finish(turn, node, Status::done);
    course.route.push_back(*course.destination);
    set_out(turn, node, std::move(course));
  }
  auto& squad = node.squads[0];
  squad.units = game::ids(members);
  if (members.empty())
    return fail(turn, node, {FailureKind::squad_destroyed, "the squad was destroyed"});
  follow_route(turn, node, squad);
  if (squad.course.route.empty()) return finish(turn, node, Status::done);
  turn.decisions.missions.push_back(squad);
}

void update_hold(Turn& turn, Node& node) {
  const auto& action = node.action();
  const bool grouped = group_of(turn, node) != nullptr;
  if (!grouped && !action.place && action.route.empty() && !node.step.until && !action.reinforce)
    return update_errand(turn, node);
  if (!grouped && !node.squads.empty() &&
      intruders_behind(turn.view, *node.squads[0].course.destination))
    return turn.plan.claims.release_all(node.id);
  const auto members = grouped ? members_of(turn, node) : man_the_post(turn, node);
  if (members.empty()) return;
  if (node.squads.empty()) {
    auto course = course_for(turn, action, Task::hold);
    const auto here = standing_fast(turn, members);
    if (!course.destination) {
      course.destination = course.route.empty() ? *here.destination : course.route.back();
      course.heading = here.heading;
    }
    if (grouped && steps(*here.destination, *course.destination) > 2 * post_reach)
      course.route.push_back(*course.destination);
    set_out(turn, node, std::move(course));
  }
  auto& squad = node.squads[0];
  squad.units = game::ids(members);
  follow_route(turn, node, squad);
  auto& post = *squad.course.destination;
  if (action.place && turn.now() % post_review < game::beat) {
    const Tile present = *course_for(turn, action, Task::hold).destination;
    if (steps(present, post) > post_drift) post = present;
  }
  const auto there = [&](const Unit& unit) { return steps(unit.tile, post) <= post_drift; };
  if (squad.course.route.empty() && (grouped || game::any_of(members, there)))
    note_arrival(turn, node);
  turn.decisions.missions.push_back(squad);
}

void update_wait(Turn& turn, Node& node) {
  const Node* group = group_of(turn, node);
  turn.set_status(node, Status::running);
  note_arrival(turn, node);
  if (group == nullptr) return;
  const auto& partners = node.action().partners;
  const auto ready = [&](const std::string& name) { return has_caught_up(turn, *group, name); };
  if (!partners.empty() && std::all_of(partners.begin(), partners.end(), ready))
    return finish(turn, node, Status::done);
  if (!partners.empty() && node.watch.stalled(0, turn.now(), 2 * turn.config().patience))
    return finish(turn, node, Status::done, "the others did not come");
  const auto members = members_of(turn, node);
  if (node.squads.empty()) set_out(turn, node, standing_fast(turn, members));
  node.squads[0].units = game::ids(members);
  turn.decisions.missions.push_back(node.squads[0]);
}

}  // namespace jalad::planexec

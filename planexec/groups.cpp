#include "planexec/groups.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "planexec/expansion.h"
#include "planexec/orders/fighting.h"

namespace jalad::planexec {
namespace {

using game::Unit;

/// In tiles: enemies this near to a member have been met, and count as kills if they fall.
constexpr int contact_distance = 8;

int waits_reached(const Turn& turn, const Node& node) {
  int count =
      node.started && node.kind == NodeKind::order && node.action().verb == behaviors::Verb::wait
          ? 1
          : 0;
  for (const int id : node.children) count += waits_reached(turn, turn.node(id));
  return count;
}

std::optional<behaviors::Party> party_at(const Turn& turn, const Node& node) {
  const auto tally = turn.plan.tallies.find(node.id);
  if (tally == turn.plan.tallies.end()) {
    const Node* group = group_of(turn, node);
    return group != nullptr && group != &node ? party_at(turn, *group) : std::nullopt;
  }
  const auto& [members, met, losses, kills, since] = tally->second;
  return behaviors::Party{members_of(turn, node), losses, kills,
                          turn.now() - since.value_or(turn.now())};
}

/// Those that are free for a group's shares.
behaviors::Action call_for(const std::vector<behaviors::Share>& shares) {
  return {.verb = behaviors::Verb::attack, .subject = "all", .group = shares};
}

void fill_up(Turn& turn, Node& group) {
  const auto members = members_of(turn, group);
  for (const auto& share : std::get<behaviors::Block>(group.step.what).members) {
    const behaviors::UnitClass kind(turn.view.rules(), share.units);
    const int present =
        game::count_if(members, [&](const Unit& unit) { return kind.includes(unit.type); });
    // As in an attack, a kind with 0 goes along if it is there.
    const int count = std::get<int>(share.count) > 0 ? std::get<int>(share.count) : game::most_food;
    if (present >= count) continue;
    const auto wanted = call_for({share});
    for (const Unit* unit : turn.knowledge.adapter->choose_actors(
             wanted, muster(turn, wanted).units, count - present, turn.view.home(), turn.view)) {
      group.actors.push_back(unit->id);
      turn.plan.claims.take(unit->id, group.id);
    }
  }
}

bool take_members(Turn& turn, Node& group) {
  const auto free = muster(turn, call_for(std::get<behaviors::Block>(group.step.what).members));
  const bool tired = tired_of_waiting(turn, group, free.units);
  if (tired && free.units.empty())
    fail(turn, group, {FailureKind::no_soldiers, "none of its members come"});
  if (free.units.empty() || !(enough(turn, free) || tired)) return false;
  fill_up(turn, group);
  turn.events.emplace_back(traces::Adaptation{
      group.id,
      {fmt::format("took {} of {} free{}", group.actors.size(), free.units.size(),
                   enough(turn, free) ? "" : ", as no more were coming")}});
  return true;
}

bool only_holds(const Turn& turn, const Node& group) {
  if (group.children.size() != 1) return false;
  const Node& step = turn.node(group.children[0]);
  return step.kind == NodeKind::order && step.action().verb == behaviors::Verb::hold &&
         !step.step.until;
}

}  // namespace

Node* group_of(const Turn& turn, const Node& node) {
  for (int id = node.id; id != 0 && turn.node(id).kind != NodeKind::behavior;
       id = turn.node(id).parent) {
    if (turn.node(id).kind == NodeKind::group) return &turn.node(id);
  }
  return nullptr;
}

game::Units members_of(const Turn& turn, const Node& node) {
  const Node* group = group_of(turn, node);
  auto ids = (group != nullptr ? *group : node).actors;
  for (const auto& squad : group != nullptr ? std::vector<behaviors::Mission>() : node.squads)
    ids.insert(ids.end(), squad.units.begin(), squad.units.end());
  return game::only(turn.view.own(),
                    [&](const Unit& unit) { return game::contains(ids, unit.id); });
}

bool keep_group(Turn& turn, Node& group) {
  const bool guards = only_holds(turn, group);
  if (group.actors.empty() && !guards) return take_members(turn, group);
  group.actors = game::ids(members_of(turn, group));
  if (guards) {
    fill_up(turn, group);
    return !group.actors.empty();
  }
  if (!group.actors.empty()) return true;
  fail(turn, group, {FailureKind::squad_destroyed, "the group was destroyed"});
  return false;
}

bool has_caught_up(const Turn& turn, const Node& group, const std::string& partner) {
  const Node* other = turn.step_named(group, partner);
  if (other == nullptr || ended(other->status)) return true;
  const auto tally = turn.plan.tallies.find(other->id);
  return (tally != turn.plan.tallies.end() && tally->second.losses > 0) ||
         waits_reached(turn, *other) >= waits_reached(turn, group);
}

void keep_tally(Turn& turn, const Node& node) {
  const auto members = members_of(turn, node);
  if (members.empty() && !turn.plan.tallies.contains(node.id)) return;
  auto& tally = turn.plan.tallies[node.id];
  const auto fallen = [&](const std::vector<game::UnitId>& ids) {
    return static_cast<int>(std::count_if(ids.begin(), ids.end(),
                                          [&](game::UnitId id) { return turn.view.fallen(id); }));
  };
  tally.losses += fallen(std::exchange(tally.members, game::ids(members)));
  const auto met = game::only(turn.view.enemies(), [&](const Unit& enemy) {
    return enemy.known == game::Known::seen && game::any_of(members, [&](const Unit& member) {
             return steps(member.tile, enemy.tile) <= contact_distance;
           });
  });
  tally.kills += fallen(std::exchange(tally.met, game::ids(met)));
  // The time of a hold runs only from when it has come to its place.
  const bool holds = node.kind == NodeKind::order && node.action().verb == behaviors::Verb::hold;
  if (!tally.since && !met.empty() && !holds) tally.since = turn.now();
}

bool holds_at(const Turn& turn, const Node& node, const behaviors::Condition& condition) {
  const auto& vocabulary = turn.vocabulary();
  if (const auto party = party_at(turn, node))
    return vocabulary.holds_for(&*party, condition, turn.view);
  return turn.holds(condition);
}

bool has_run_its_time(Turn& turn, const Node& node) {
  if (node.kind == NodeKind::order || node.kind == NodeKind::group) {
    keep_tally(turn, node);
    const auto sensors = sensors_in(*node.step.until);
    if (!turn.plan.tallies.contains(node.id) &&
        std::any_of(sensors.begin(), sensors.end(), [&](const behaviors::Call& sensor) {
          return turn.vocabulary().sensor(sensor.name).needs_party;
        }))
      return false;
  }
  return holds_at(turn, node, *node.step.until);
}

void work_out_formulas(Turn& turn, Node& node) {
  const auto formulas = turn.plan.formulas.find(node.id);
  if (formulas == turn.plan.formulas.end()) return;
  const auto party = party_at(turn, node);
  auto written = formulas->second.begin();
  for_each_count(node.step, [&](behaviors::Term& count) {
    if (const auto& term = *written++; formula_in(term) != nullptr)
      count = std::max(0, turn.vocabulary().number(term, turn.view, party ? &*party : nullptr));
  });
  if (node.kind == NodeKind::goal) node.success = turn.vocabulary().success(node.subgoal().goal);
}

}  // namespace jalad::planexec

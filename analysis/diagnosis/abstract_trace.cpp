#include "analysis/diagnosis/abstract_trace.h"

#include <algorithm>

#include "analysis/diagnosis/links.h"
#include "behaviors/parse.h"
#include "support/error.h"

namespace jalad::diagnosis {
namespace {

using namespace std::chrono_literals;
using game::Cycle;
using game::Unit;

constexpr Cycle resource_period = 5s;
constexpr Cycle attack_pause = 3s;
/// In tiles: how far an attacker can have moved on, or a shot have splashed.
constexpr int range_slack = 2;

/// Whether a failure only passes on that of a node below, or the end of the game.
bool passed_on(const History::Node& node, FailureKind kind) {
  return kind == FailureKind::step_failed || kind == FailureKind::need_failed || node.depth == 0 ||
         (node.kind == traces::NodeKind::goal && !node.children.empty());
}

/// Whether the plan is still waiting for the same. Behaviors take turns at it, with other numbers.
bool same_wait(const Holdup& a, const Holdup& b) {
  return a.obstacle == b.obstacle && a.reason == b.reason &&
         (!passes(a.obstacle) || a.step == b.step);
}

}  // namespace

EndingKind ending_kind(const traces::Ending& ending) {
  if (ending.abandoned.value_or(false)) return EndingKind::abandoned;
  if (!ending.result) return EndingKind::error;
  return ending.result == game::Result::win    ? EndingKind::win
         : ending.result == game::Result::loss ? EndingKind::loss
                                               : EndingKind::draw;
}

const Standing* AbstractTrace::standing_at(Cycle cycle) const {
  const auto later = std::partition_point(standings.begin(), standings.end(),
                                          [&](const Standing& one) { return one.cycle <= cycle; });
  return later == standings.begin() ? nullptr : &*std::prev(later);
}

Abstractor::Abstractor(const behaviors::Vocabulary& vocabulary)
    : vocabulary_(vocabulary),
      rules_(vocabulary.rules()),
      can_work_(rules_.all().size()),
      waits_(vocabulary) {
  for (const auto id : rules_.all()) {
    if (!rules_[id].is_building()) can_work_[static_cast<std::size_t>(id)] = true;
    for (const auto maker : rules_.makers(id)) can_work_[static_cast<std::size_t>(maker)] = true;
  }
}

UnitEvent Abstractor::event_for(const Unit& unit, Cycle now) const {
  return {unit.id, rules_[unit.type].name, unit.owner, now, now + Cycle(1), unit.tile};
}

void Abstractor::note_attack(const Unit& victim, int damage, Cycle now) {
  auto& latest = latest_[victim.id].attack;
  if (!latest || now - trace_.attacks[*latest].to > attack_pause) {
    latest = trace_.attacks.size();
    trace_.attacks.push_back(event_for(victim, now));
  }
  auto& attack = trace_.attacks[*latest];
  attack.to = now + Cycle(1);
  attack.damage = attack.damage.value_or(0) + damage;
  if (attack.attacker) return;

  const game::Box box{victim.tile, rules_[victim.type].size};
  const auto side = std::ranges::find(previous_.players, victim.owner, &game::PlayerState::slot);
  const auto allies = side != previous_.players.end() ? side->allies : std::vector<int>();
  std::optional<std::pair<bool, int>> best;
  for (const auto& unit : previous_.units) {
    const auto& type = rules_[unit.type];
    if (unit.owner == victim.owner || game::contains(allies, unit.owner) ||
        !type.can_hit(rules_[victim.type]))
      continue;
    const std::pair rank{!unit.target || !box.contains(*unit.target),
                         distance(box, {unit.tile, type.size})};
    if (rank.second > type.weapon->range + range_slack || (best && rank >= *best)) continue;
    best = rank;
    attack.attacker = unit.id;
  }
}

void Abstractor::note_unit(const Unit& unit, const game::State& state) {
  const Unit* before = previous_.find(unit.id);
  auto& latest = latest_[unit.id];
  const auto extend = [&](std::vector<UnitEvent>& events, std::optional<std::size_t>& place,
                          bool holds) {
    if (!holds || (before != nullptr && before->type != unit.type)) place.reset();
    if (!holds) return;
    if (!place) {
      place = events.size();
      events.push_back(event_for(unit, state.cycle));
    }
    events[*place].to = state.cycle + Cycle(1);
  };
  extend(trace_.units, latest.life, unit.complete());
  extend(trace_.idle, latest.idle,
         unit.owner == trace_.header.slot() && unit.idle() &&
             can_work_[static_cast<std::size_t>(unit.type)]);
  if (before != nullptr && before->type == unit.type && unit.hit_points < before->hit_points)
    note_attack(unit, before->hit_points - unit.hit_points, state.cycle);
}

void Abstractor::note_behavior(const History::Node& node) {
  if (!node.used || *node.used < trace_.behaviors.size()) return;
  while (trace_.behaviors.size() <= *node.used) {
    const auto& used = trace_.tree.behaviors()[trace_.behaviors.size()];
    auto words = vocabulary_;
    auto library = behaviors::parse_library(used.text, "the behavior " + used.name, words);
    if (library.behaviors.size() != 1)
      throw support::InputError("the text of {} is not one behavior", used.name);
    trace_.behaviors.push_back(std::move(library.behaviors[0]));
  }
  if (!trace_.tree.is_case(node)) return;
  if (const auto reason = shortfall(trace_.behaviors.back(), vocabulary_)) {
    trace_.failures.push_back({node.added(), node.id, "it cannot meet its goal, as " + *reason,
                               FailureKind::inadequate_steps});
  } else if (const auto step = stray_step(trace_.behaviors.back(), vocabulary_)) {
    trace_.failures.push_back({node.added(), node.id,
                               fmt::format("'{}' does nothing for its goal", *step),
                               FailureKind::stray_step});
  }
}

void Abstractor::note_event(const traces::Event& event, Cycle now) {
  trace_.tree.apply(now, event);
  const auto& nodes = trace_.tree.nodes();
  if (const auto* added = std::get_if<traces::TreeNode>(&event);
      added != nullptr && nodes.contains(added->node))
    note_behavior(nodes.at(added->node));
  if (const auto* given = std::get_if<traces::OrderGiven>(&event);
      given != nullptr && given->slot == trace_.header.slot() && !given->refused)
    trace_.orders[given->command.order.kind].push_back(now);
  if (const auto* choice = std::get_if<traces::Retrieval>(&event);
      choice != nullptr && choice->rehearsal)
    trace_.rehearsals.push_back(*choice->rehearsal);
  if (const auto* broken = std::get_if<traces::ConstraintBroken>(&event);
      broken != nullptr && nodes.contains(broken->node))
    trace_.failures.push_back(Failure::of(now, *broken));
  if (const auto* adapted = std::get_if<traces::Adaptation>(&event);
      adapted != nullptr && adapted->astray && nodes.contains(adapted->node))
    trace_.failures.push_back(
        {now, adapted->node,
         fmt::format("its site is {} tiles from what was shown", *adapted->astray),
         FailureKind::site_astray});
  // An order that goes back to waiting with a failure has failed once, and tries again.
  const auto* change = std::get_if<traces::StatusChanged>(&event);
  if (change == nullptr || !nodes.contains(change->node)) return;
  const auto& node = nodes.at(change->node);
  if (const auto& last = node.changes.back(); last.failure && !passed_on(node, *last.failure))
    trace_.failures.push_back(Failure::of(node.id, last));
}

void Abstractor::note_holdups(const game::State& state) {
  const auto now = state.cycle;
  auto& all = trace_.holdups;
  const game::View view(state, rules_, trace_.header.slot());
  trace_.standings.push_back(standing_in(view));
  const auto before = std::exchange(lasting_, {});
  for (const auto place : before) all[place].to = now;
  for (auto& holdup : waits_.find(trace_, view)) {
    const auto same = std::find_if(before.begin(), before.end(), [&](std::size_t place) {
      return same_wait(all[place], holdup);
    });
    lasting_.push_back(same != before.end() ? *same : all.size());
    if (same == before.end()) all.push_back({.from = now});
    holdup.from = all[lasting_.back()].from;
    holdup.to = trace_.end;
    holdup.seen = now;
    all[lasting_.back()] = std::move(holdup);
  }
}

void Abstractor::begin(const traces::Header& header) {
  trace_.header = header;
  if (header.fog.value_or(false)) sight_.emplace(header, rules_);
}

void Abstractor::record(const game::State& state, const traces::Events& events) {
  const auto now = state.cycle;
  if (!previous_.terrain) std::tie(trace_.start, opening_) = std::tie(now, state);
  trace_.end = now + Cycle(1);

  for (const Unit* unit : sight_ ? sight_->note(state, trace_.sightings) : game::Units())
    trace_.surprises.push_back(event_for(*unit, now));
  long worth = 0;
  for (const auto& unit : state.units) {
    if (unit.owner != game::neutral_slot) note_unit(unit, state);
    if (unit.owner == trace_.header.slot())
      worth += rules_[unit.type].cost.gold + rules_[unit.type].cost.wood;
  }
  if (worth >= greatest_worth_) trace_.zenith = now;
  greatest_worth_ = std::max(greatest_worth_, worth);

  for (const auto& unit : previous_.units) {
    if (unit.owner == game::neutral_slot || state.find(unit.id) != nullptr) continue;
    note_attack(unit, unit.hit_points, now);
    trace_.kills.emplace_back(event_for(unit, now)).attacker =
        trace_.attacks[*latest_[unit.id].attack].attacker;
    latest_.erase(unit.id);
  }
  if (trace_.resources.empty() || now - trace_.resources.back().cycle >= resource_period) {
    for (const auto& player : state.players)
      trace_.resources.push_back({now, player.slot, player.stock, player.supply, player.demand});
  }
  for (const auto& event : events) note_event(event, now);
  if (trace_.standings.empty() || now - trace_.standings.back().cycle >= holdup_period)
    note_holdups(state);
  for (const auto place : lasting_) trace_.holdups[place].to = trace_.end;
  previous_ = state;
}

void Abstractor::end(const traces::Ending& ending) {
  trace_.ending = ending;
  if (previous_.terrain && trace_.standings.back().cycle < previous_.cycle)
    trace_.standings.push_back(standing_in({previous_, rules_, trace_.header.slot()}));
}

}  // namespace jalad::diagnosis

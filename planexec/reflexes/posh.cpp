#include "planexec/reflexes/posh.h"

#include <algorithm>

#include "planexec/reflexes/linking.h"
#include "support/text.h"

namespace jalad::reflexes {
namespace {

using Kind = Posh::Target::Kind;

template <class Value>
bool compare(const Value& left, behaviors::Relation relation, const Value& right) {
  return behaviors::compare(left < right ? -1 : left > right ? 1 : 0, relation, 0);
}

bool holds(std::size_t sense, const Sense& wanted, Body& body) {
  const auto value = body.sense(sense);
  const auto* number = std::get_if<double>(&value);
  if (const auto* other = std::get_if<double>(&wanted.value))
    return number != nullptr && compare(*number, wanted.relation, *other);
  if (const auto* word = std::get_if<std::string>(&wanted.value))
    return number == nullptr ? compare(support::lowercase(std::get<std::string>(value)),
                                       wanted.relation, support::lowercase(*word))
                             : wanted.relation == behaviors::Relation::unequal;
  return number == nullptr || *number != 0;
}

bool all_hold(const std::vector<Posh::Test>& tests, Body& body) {
  return std::all_of(tests.begin(), tests.end(),
                     [&](const Posh::Test& test) { return holds(test.sense, test.wanted, body); });
}

}  // namespace

Posh::Posh(const Plan& plan, const Repertoire& repertoire, const std::string& source)
    : acts_(repertoire.acts) {
  Linker linker(plan, repertoire);
  nodes_ = linker.nodes();
  if (plan.collection) {
    goal_ = linker.tests(plan.collection->goal);
    drives_ = linker.branches(plan.collection->drives);
  }
  linker.report(source);
}

bool Posh::cycle(std::vector<DriveState>& states, game::Cycle now, Body& body) const {
  states.resize(drives_.size());
  if (!goal_.empty() && all_hold(goal_, body)) return false;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < drives_.size(); ++i) {
    if (chosen && drives_[i].level != drives_[*chosen].level) break;
    const auto& fired = states[i].fired;
    // Among equals, the one that has waited longest.
    if ((fired && now - *fired < drives_[i].period) || (chosen && fired >= states[*chosen].fired))
      continue;
    if (all_hold(drives_[i].trigger, body)) chosen = i;
  }
  if (!chosen) return false;
  states[*chosen].fired = now;
  advance(drives_[*chosen], states[*chosen], now, body);
  return true;
}

void Posh::advance(const Branch& drive, DriveState& state, game::Cycle now, Body& body) const {
  const auto slip_to = [&](std::size_t node) {
    state.current = node;
    state.step = 0;
    state.since = now;
  };
  if (state.current && *state.current >= nodes_.size()) state.current.reset();
  bool from_root = !state.current;
  auto target = from_root ? drive.target : Target{Kind::node, *state.current};
  bool resuming = !from_root;
  // A plan that goes round in a circle without an act loses the cycle.
  for (std::size_t slips = 0; target.kind == Kind::node; ++slips) {
    if (slips > 2 * nodes_.size() + 1) return;
    if (!std::exchange(resuming, false)) slip_to(target.index);
    if (const auto next = choose(target.index, state, now, body)) {
      target = *next;
      continue;
    }
    state.current.reset();
    if (std::exchange(from_root, true)) return;
    target = drive.target;
  }
  const auto* node = state.current ? &nodes_[*state.current] : nullptr;
  const bool succeeded =
      body.act(target.index, drive.name,
               drive.name + (node != nullptr ? "/" + node->name : "") + "/" + acts_[target.index]);
  if (node != nullptr && !node->competence && (!succeeded || state.step >= node->steps.size()))
    state.current.reset();
}

std::optional<Posh::Target> Posh::choose(std::size_t index, DriveState& state, game::Cycle now,
                                         Body& body) const {
  const auto& node = nodes_[index];
  if (!node.competence) {
    if (node.limit && now - state.since > *node.limit) return std::nullopt;
    while (state.step < node.steps.size()) {
      const auto& step = node.steps[state.step++];
      if (step.kind != Kind::sense) return step;
      if (!holds(step.index, step.wanted, body)) break;
    }
    return std::nullopt;
  }
  auto& stay = state.stays.try_emplace(index, DriveState::Stay{now}).first->second;
  stay.tries.resize(node.elements.size());
  const bool over = (node.limit && now - stay.since > *node.limit) ||
                    (!node.goal.empty() && all_hold(node.goal, body));
  for (std::size_t i = 0; !over && i < node.elements.size(); ++i) {
    const auto& element = node.elements[i];
    if ((element.retries && stay.tries[i] >= *element.retries) || !all_hold(element.trigger, body))
      continue;
    ++stay.tries[i];
    return element.target;
  }
  state.stays.erase(index);
  return std::nullopt;
}

}  // namespace jalad::reflexes

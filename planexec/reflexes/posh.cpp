#include "planexec/reflexes/posh.h"

#include <algorithm>

#include "planexec/reflexes/arguments.h"
#include "planexec/reflexes/linking.h"
#include "support/text.h"

namespace jalad::reflexes {
namespace {

using Kind = Posh::Target::Kind;

/// A part of the plan that calls itself is cut off here.
constexpr std::size_t most_callers = 32;

template <class Side>
bool compare(const Side& left, behaviors::Relation relation, const Side& right) {
  return behaviors::compare(left < right ? -1 : left > right ? 1 : 0, relation, 0);
}

bool compare(const std::variant<double, std::string>& sensed, behaviors::Relation relation,
             const Value& wanted) {
  using enum Value::Kind;
  const auto meaning = meaning_of(wanted);
  if (const auto* amount = std::get_if<double>(&sensed)) {
    if (wanted.kind == number) return compare(*amount, relation, meaning.number());
    if (wanted.kind == truth) return compare(*amount != 0, relation, meaning.boolean());
    return wanted.kind == nil ? *amount != 0 : relation == behaviors::Relation::unequal;
  }
  const auto& said = std::get<std::string>(sensed);
  if (wanted.kind == nil || wanted.kind == number) return wanted.kind == nil;
  return wanted.kind == text
             ? compare(said, relation, meaning.string())
             : compare(support::lowercase(said), relation, support::lowercase(wanted.spelling));
}

bool holds(std::size_t sense, const Sense& wanted, const Arguments& variables, Body& body) {
  const auto sensed = body.sense_with(sense, passed(wanted.name.arguments, variables));
  if (const auto* other = std::get_if<double>(&wanted.value)) {
    const auto* number = std::get_if<double>(&sensed);
    return number != nullptr && compare(*number, wanted.relation, *other);
  }
  const auto* spelling = std::get_if<std::string>(&wanted.value);
  return compare(sensed, wanted.relation,
                 spelling != nullptr
                     ? passed({{"", {wanted.spelled, *spelling}}}, variables)[0].value
                     : Value());
}

bool all_hold(const std::vector<Posh::Test>& tests, const Arguments& variables, Body& body) {
  return std::all_of(tests.begin(), tests.end(), [&](const Posh::Test& test) {
    return holds(test.sense, test.wanted, variables, body);
  });
}

}  // namespace

/// One drive's way to its next act.
class Posh::Advance {
 public:
  Advance(const Posh& posh, const Branch& drive, DriveState& state, game::Cycle now, Body& body)
      : posh_(posh), nodes_(posh.nodes_), drive_(drive), state_(state), now_(now), body_(body) {}

  void run() {
    const auto unknown = [&](const auto& caller) { return caller.node >= nodes_.size(); };
    if (state_.current >= nodes_.size() ||
        std::any_of(state_.callers.begin(), state_.callers.end(), unknown))
      return_to_root();
    leave_met_adoption();
    bool from_root = false;
    // A plan that goes round in a circle without an act loses the cycle.
    for (std::size_t slips = 0; slips <= most_slips(); ++slips) {
      if (!state_.current && std::exchange(from_root, true)) return;
      const auto* target = state_.current ? choose() : &drive_.target;
      if (target == nullptr) continue;
      if (target->kind != Kind::node) return act(*target);
      slip_to(*target);
    }
  }

 private:
  [[nodiscard]] const Node& node() const { return nodes_[state_.current.value_or(0)]; }

  [[nodiscard]] std::size_t most_slips() const {
    return 2 * nodes_.size() + 2 + (came_back_ ? 4 * most_callers : 0);
  }

  void return_to_root() {
    state_.current.reset();
    state_.variables.clear();
    state_.callers.clear();
  }

  /// Its goal counts at any depth below it.
  void leave_met_adoption() {
    auto& callers = state_.callers;
    const auto met = std::find_if(callers.begin(), callers.end(), [&](const auto& caller) {
      return nodes_[caller.node].adoption && reached(nodes_[caller.node], caller.variables);
    });
    if (met == callers.end()) return;
    callers.erase(met, callers.end());
    end(true);
  }

  bool reached(const Node& part, const Arguments& variables) {
    return !part.goal.empty() && all_hold(part.goal, variables, body_);
  }

  void slip_to(const Target& target) {
    if (state_.current && (node().adoption || state_.step < node().steps.size())) {
      if (state_.callers.size() == most_callers) return return_to_root();
      state_.callers.push_back({*state_.current, state_.step, state_.since, state_.variables});
    }
    state_.current = target.index;
    state_.step = 0;
    state_.since = now_;
    state_.variables = entered(node().variables, target.wanted.name.arguments, state_.variables);
  }

  /// Ends the present node. A failure ends the action patterns that wait for it too.
  void end(bool succeeded) {
    auto& callers = state_.callers;
    while (!succeeded && !callers.empty() && !nodes_[callers.back().node].adoption)
      callers.pop_back();
    if (callers.empty()) return return_to_root();
    came_back_ = true;
    state_.current = callers.back().node;
    state_.step = callers.back().step;
    state_.since = callers.back().since;
    state_.variables = std::move(callers.back().variables);
    callers.pop_back();
  }

  void act(const Target& target) {
    const bool succeeded = body_.act_with(
        target.index, passed(target.wanted.name.arguments, state_.variables), drive_.name,
        drive_.name + (state_.current ? "/" + node().name : "") + "/" + posh_.acts_[target.index]);
    if (!state_.current || node().adoption) return;
    // A competence without a goal would never give an action pattern its turn back.
    if (node().competence ? node().goal.empty() && !state_.callers.empty()
                          : !succeeded || state_.step >= node().steps.size())
      end(succeeded);
  }

  /// What the present node does next. Null if it has ended.
  const Target* choose() {
    if (node().competence) return choose_element();
    if (node().adoption && !reached(node(), state_.variables)) return node().steps.data();
    bool sound = !node().limit || now_ - state_.since <= *node().limit;
    while (!node().adoption && sound && state_.step < node().steps.size()) {
      const auto& step = node().steps[state_.step++];
      if (step.kind != Kind::sense) return &step;
      sound = holds(step.index, step.wanted, state_.variables, body_);
    }
    end(sound);
    return nullptr;
  }

  const Target* choose_element() {
    const auto index = state_.current.value_or(0);
    const auto& elements = node().elements;
    auto& stay = state_.stays.try_emplace(index, DriveState::Stay{now_}).first->second;
    stay.tries.resize(elements.size());
    const bool late = node().limit && now_ - stay.since > *node().limit;
    const bool met = !late && reached(node(), state_.variables);
    for (std::size_t i = 0; !late && !met && i < elements.size(); ++i) {
      if ((elements[i].retries && stay.tries[i] >= *elements[i].retries) ||
          !all_hold(elements[i].trigger, state_.variables, body_))
        continue;
      ++stay.tries[i];
      return &elements[i].target;
    }
    state_.stays.erase(index);
    end(met);
    return nullptr;
  }

  const Posh& posh_;
  const std::vector<Node>& nodes_;
  const Branch& drive_;
  DriveState& state_;
  game::Cycle now_;
  Body& body_;
  bool came_back_ = false;  // To a caller, in this cycle.
};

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
  if (!goal_.empty() && all_hold(goal_, {}, body)) return false;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < drives_.size(); ++i) {
    if (chosen && drives_[i].level != drives_[*chosen].level) break;
    const auto& fired = states[i].fired;
    // Among equals, the one that has waited longest.
    if ((fired && now - *fired < drives_[i].period) || (chosen && fired >= states[*chosen].fired))
      continue;
    if (all_hold(drives_[i].trigger, {}, body)) chosen = i;
  }
  if (!chosen) return false;
  states[*chosen].fired = now;
  Advance(*this, drives_[*chosen], states[*chosen], now, body).run();
  return true;
}

}  // namespace jalad::reflexes

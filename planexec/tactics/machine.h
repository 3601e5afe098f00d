#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/fields.h"

namespace jalad::tactics {

/// A hierarchical state machine, three levels deep at most. It is only the chart: where a thing
/// stands in it is a plain `Id`, an enum with names, so the thing stays a value.
template <class Id, class Context>
class Chart {
 public:
  struct State {
    Id id;
    std::optional<Id> parent;
    /// Where to go instead, if anywhere. An outer state is asked before those inside it.
    std::optional<Id> (*next)(Context&) = nullptr;
    /// Only the innermost state acts.
    void (*act)(Context&) = nullptr;
    void (*enter)(Context&) = nullptr;
  };

  /// In the order of their ids, each after its parent. Going to an outer state goes on to the first
  /// one inside it.
  explicit Chart(std::vector<State> states) : states_(std::move(states)) {
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const auto& [id, parent, next, act, enter] = states_[i];
      if (static_cast<std::size_t>(id) != i || (parent && *parent >= id))
        throw std::logic_error("a chart's states are out of order");
      paths_.push_back(parent ? path(*parent) : std::vector<Id>());
      paths_.back().push_back(id);
      if (paths_.back().size() > deepest) throw std::logic_error("a chart is too deep");
    }
  }

  /// Follows the transitions that are due, and then acts. It comes to no state twice in one step.
  void step(Id& present, Context& context) const {
    present = innermost(present);
    std::vector<Id> visited;
    while (const auto wanted = due(present, context)) {
      visited.push_back(present);
      const Id target = innermost(*wanted);
      if (std::find(visited.begin(), visited.end(), target) != visited.end()) break;
      for (const Id id : path(target)) {
        if (!within(present, id) && at(id).enter != nullptr) at(id).enter(context);
      }
      present = target;
    }
    if (at(present).act != nullptr) at(present).act(context);
  }

  [[nodiscard]] bool within(Id state, Id outer) const {
    return std::find(path(state).begin(), path(state).end(), outer) != path(state).end();
  }

  /// Such as "engage/fight/clash".
  [[nodiscard]] std::string name(Id state) const {
    std::string text;
    for (const Id id : path(state)) text += (text.empty() ? "" : "/") + support::name_of(id);
    return text;
  }

 private:
  static constexpr std::size_t deepest = 3;

  [[nodiscard]] const State& at(Id id) const { return states_.at(static_cast<std::size_t>(id)); }
  [[nodiscard]] const std::vector<Id>& path(Id id) const {
    return paths_.at(static_cast<std::size_t>(id));
  }

  [[nodiscard]] Id innermost(Id id) const {
    for (const auto& state : states_) {
      if (state.parent == id) id = state.id;
    }
    return id;
  }

  std::optional<Id> due(Id present, Context& context) const {
    for (const Id id : path(present)) {
      const auto wanted = at(id).next != nullptr ? at(id).next(context) : std::nullopt;
      if (wanted && !within(present, *wanted)) return wanted;
    }
    return std::nullopt;
  }

  std::vector<State> states_;
  std::vector<std::vector<Id>> paths_;  // From the outermost state down to each.
};

}  // namespace jalad::tactics

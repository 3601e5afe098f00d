#pragma once

#include <string>
#include <vector>

#include "planexec/knowledge.h"
#include "planexec/plan.h"

namespace jalad::planexec {

using game::FailureKind;

/// Why a node has failed.
struct Cause {
  FailureKind kind = FailureKind::other;
  std::string reason;                    ///< For people.
  std::optional<std::string> condition;  ///< A behavior's own, which did not hold.
};

struct Decisions {
  std::vector<game::Command> commands;
  std::vector<behaviors::Mission> missions;
};

/// One beat of planning, and the only way that the tree changes, so that every change is an event.
///
/// planner.cpp has the loop, and expansion.h walks the tree. Goals get behaviors in selection.h,
/// and each order goes to one of the executors in orders/. Those that compete for resources or
/// workers queue up here, and are served together after the walk by ledger.h and gathering.h. So
/// are the goals that thinking.h looks ahead for. interrupts.h can stop the walk at any node.
struct Turn {
  const game::View& view;
  const Knowledge& knowledge;
  Plan& plan;
  traces::Events& events;
  std::set<game::UnitId> borrowed;  ///< By the reflexes.

  Decisions decisions;
  std::vector<int> producing;  ///< Order nodes that wait for the ledger.
  std::vector<int> gathering;  ///< Order nodes that wait for workers.
  std::vector<int> thinking;   ///< Goals that wait for the work that retrieval leaves over.
  std::vector<int> queues;     ///< Those that are running.
  /// The most important goal that a generator has raised, while it is being pursued.
  struct Interrupter {
    std::string goal;
    int importance = 0;
  };
  std::optional<Interrupter> interrupter;
  std::vector<Passage> passages;    ///< That wait for the ferries.
  std::vector<std::string> spells;  ///< That steps say to cast.

  [[nodiscard]] game::Cycle now() const { return view.now(); }
  [[nodiscard]] const ExecutionConfig& config() const { return knowledge.config.execution; }
  [[nodiscard]] const behaviors::Vocabulary& vocabulary() const {
    return knowledge.cases.vocabulary;
  }
  [[nodiscard]] bool holds(const behaviors::Condition& condition) const {
    return vocabulary().holds(condition, view);
  }
  [[nodiscard]] Node& node(int id) const { return plan.nodes.at(id); }

  /// The latest step with a name in the behavior that a node belongs to, or null.
  [[nodiscard]] const Node* step_named(const Node& beside, const std::string& name) const;

  /// Adds the nodes for a step. The caller lists the result among the parent's children or raised.
  Node& add(int parent, behaviors::Step step);
  Node& add_behavior(Node& goal, behaviors::Behavior behavior);
  /// Deletes a node and all below it, but not its parent's reference to it.
  void remove(int id);
  void set_status(Node& node, Status status, std::optional<std::string> reason = std::nullopt);
  /// As set_status(), to failed, or to waiting for an order that tries again.
  void note_failure(Node& node, Status status, Cause cause);

  /// Whether a unit can be given an order: unclaimed, not borrowed, outside, and without one this
  /// beat.
  [[nodiscard]] bool available(const game::Unit& unit) const;
  void issue(Node& node, game::Order order);
  /// Notes that something was set in motion by this node.
  void mark_acted(Node& node) const;

  /// Whether a goal or order that has not ended sees to a sensor, apart from those at or below
  /// `except` and those that were only raised for another.
  [[nodiscard]] bool seen_to(const behaviors::Call& sensor, int except) const;

 private:
  Node& make_node(int parent, NodeKind kind, std::string text);
  void apply(Node& node, traces::StatusChanged change);
};

}  // namespace jalad::planexec

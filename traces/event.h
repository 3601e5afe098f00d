#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "behaviors/behavior.h"
#include "game/failure_kind.h"
#include "game/order.h"
#include "support/released_members.h"
#include "traces/rehearsal.h"

namespace jalad::traces {

using game::FailureKind;
using support::get;

enum class NodeKind { goal, behavior, sequence, parallel, repeat, order, queue, choice, group };
constexpr auto names(NodeKind /*tag*/) {
  return std::array{"goal",  "behavior", "sequence", "parallel", "repeat",
                    "order", "queue",    "if",       "group"};
}

enum class Status {
  waiting,  ///< For its predecessors, its cue, its preconditions, or a shortage.
  open,     ///< A goal that needs a behavior.
  issued,   ///< An order that has gone out, and has not yet shown in the state.
  running,
  holding,    ///< A maintained goal that is met for now.
  planning,   ///< A goal that is being looked ahead for.
  suspended,  ///< For a more important goal.
  done,
  failed,
  cancelled,
};
constexpr auto names(Status /*tag*/) {
  return std::array{"waiting",  "open",      "issued", "running", "holding",
                    "planning", "suspended", "done",   "failed",  "cancelled"};
}
constexpr bool ended(Status status) { return status >= Status::done; }

/// A node of the goal tree, and the event of its being added. The root's parent is 0.
struct TreeNode {
  static constexpr auto tag = "node";
  int node = 0;
  int parent = 0;
  NodeKind kind = NodeKind::goal;
  std::string text;  ///< The step, or a behavior's name.
  Status status = Status::waiting;

  bool operator==(const TreeNode&) const = default;
  void fields(auto&& visit) {
    visit("node", node);
    visit("parent", parent);
    visit("kind", kind);
    visit("text", text);
    visit("status", status);
  }
};

struct StatusChanged {
  static constexpr auto tag = "status";
  int node = 0;
  Status status = Status::waiting;
  std::optional<std::string> reason;
  /// Of a node that has failed, or of an order that tries again. Read it through with_kind().
  std::optional<FailureKind> failure;
  std::optional<std::string> condition;  ///< A behavior's own, which did not hold.

  static constexpr std::tuple released{&StatusChanged::node, &StatusChanged::status,
                                       &StatusChanged::reason};

  bool operator==(const StatusChanged&) const = default;
  void fields(auto&& visit) {
    visit("node", node);
    visit("status", status);
    visit("reason", reason);
    visit("failure", failure);
    visit("condition", condition);
  }
};

/// Release 1 wrote only a failure's reason. This gives such a change its kind and condition, and
/// leaves any other as it is.
StatusChanged with_kind(StatusChanged change);

/// Children are removed before their parent.
struct NodeRemoved {
  static constexpr auto tag = "removed";
  int node = 0;

  bool operator==(const NodeRemoved&) const = default;
  void fields(auto&& visit) { visit("node", node); }
};

struct Candidate {
  std::string behavior;
  double score = 0;
  double relevance = 0;                 ///< Of its most relevant episode.
  std::optional<std::string> excluded;  ///< Why it could not be chosen.

  bool operator==(const Candidate&) const = default;
  void fields(auto&& visit) {
    visit("behavior", behavior);
    visit("score", score);
    visit("relevance", relevance);
    visit("excluded", excluded);
  }
};

struct Retrieval {
  static constexpr auto tag = "retrieval";
  int node = 0;  ///< Of the goal.
  std::string goal;
  std::vector<behaviors::Feature> situation;
  std::vector<Candidate> candidates;
  std::optional<std::string> chosen;
  std::optional<Rehearsal> rehearsal;  ///< That decided among the candidates for `win`.
  std::optional<int> omitted;          ///< How many more candidates there were.

  static constexpr std::tuple released{&Retrieval::node, &Retrieval::goal, &Retrieval::situation,
                                       &Retrieval::candidates, &Retrieval::chosen};

  bool operator==(const Retrieval&) const = default;
  void fields(auto&& visit) {
    visit("node", node);
    visit("goal", goal);
    visit("situation", situation);
    visit("candidates", candidates);
    visit("chosen", chosen);
    visit("rehearsal", rehearsal);
    visit("omitted", omitted);
  }
};

/// Written before a behavior's first use, so that the trace stands without the case base.
struct BehaviorUsed {
  static constexpr auto tag = "behavior";
  std::string name;
  int version = 0;
  bool derived = false;  ///< From the rules, not from a case.
  std::optional<std::string> demonstration;
  game::Cycle demonstrated_at{};
  std::string text;

  bool operator==(const BehaviorUsed&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("version", version);
    visit("derived", derived);
    visit("demonstration", demonstration);
    visit("demonstrated_at", demonstrated_at);
    visit("text", text);
  }
};

struct Adaptation {
  static constexpr auto tag = "adaptation";
  /// The change by which a maintained goal stops holding up later steps, though it is not met.
  static constexpr auto letting_go = "let the later steps go on, as it came no closer";
  int node = 0;  ///< The behavior or order.
  std::vector<std::string> changes;
  std::optional<int> astray;  ///< Of a site that is far from what was shown: by how many tiles.

  static constexpr std::tuple released{&Adaptation::node, &Adaptation::changes};

  bool operator==(const Adaptation&) const = default;
  void fields(auto&& visit) {
    visit("node", node);
    visit("changes", changes);
    visit("astray", astray);
  }
};

struct ConstraintBroken {
  static constexpr auto tag = "constraint";
  int node = 0;
  std::string condition;

  bool operator==(const ConstraintBroken&) const = default;
  void fields(auto&& visit) {
    visit("node", node);
    visit("condition", condition);
  }
};

struct OrderGiven {
  static constexpr auto tag = "order";
  int slot = 0;
  game::Command command;
  std::optional<std::string> refused;

  bool operator==(const OrderGiven&) const = default;
};

/// A goal that a person named while playing, such as "economy" or "have 2 barracks".
struct Mark {
  static constexpr auto tag = "mark";
  std::string text;
  std::optional<bool> note;  ///< It names no goal, and only helps the author find the place again.

  bool operator==(const Mark&) const = default;
  void fields(auto&& visit) {
    visit("text", text);
    visit("note", note);
  }
};

/// A squad has come to another state, or has "merged" or been "disbanded".
struct SquadChanged {
  static constexpr auto tag = "squad";
  int squad = 0;
  int node = 0;
  std::string state;
  int units = 0;

  bool operator==(const SquadChanged&) const = default;
  void fields(auto&& visit) {
    visit("squad", squad);
    visit("node", node);
    visit("state", state);
    visit("units", units);
  }
};

/// A drive of the reflexes has carried out an act.
struct DriveFired {
  static constexpr auto tag = "drive";
  std::string drive;
  std::string act;
  bool succeeded = false;

  bool operator==(const DriveFired&) const = default;
  void fields(auto&& visit) {
    visit("drive", drive);
    visit("act", act);
    visit("succeeded", succeeded);
  }
};

/// One beat of looking ahead for a goal, and the best plan after it.
struct Thought {
  static constexpr auto tag = "thought";
  int node = 0;
  int steps = 0;  ///< Of the search, since it began.
  int abstractness = 0;
  game::Cycle duration{};  ///< That the plan is expected to take.

  bool operator==(const Thought&) const = default;

  void fields(auto&& visit) {
    visit("node", node);
    visit("steps", steps);
    visit("abstractness", abstractness);
    visit("duration", duration);
  }
};

/// `execute` ends the planning for a goal, and takes the plan as it stands.
enum class Effect { halt, suspend, resume, execute };
constexpr auto names(Effect /*tag*/) { return std::array{"halt", "suspend", "resume", "execute"}; }

struct Interrupt {
  static constexpr auto tag = "interrupt";
  int node = 0;
  Effect effect = Effect::halt;
  std::string cause;

  bool operator==(const Interrupt&) const = default;

  void fields(auto&& visit) {
    visit("node", node);
    visit("effect", effect);
    visit("cause", cause);
  }
};

using Event =
    std::variant<TreeNode, StatusChanged, NodeRemoved, Retrieval, BehaviorUsed, Adaptation,
                 ConstraintBroken, OrderGiven, Mark, SquadChanged, DriveFired, Thought, Interrupt>;

/// Whatever decides things appends here, and the match hands each beat's events to every sink.
using Events = std::vector<Event>;

/// The orders of all players that went to the engine.
inline std::vector<game::Order> accepted_orders(const Events& events) {
  std::vector<game::Order> orders;
  for (const auto& event : events) {
    const auto* given = std::get_if<OrderGiven>(&event);
    if (given != nullptr && !given->refused) orders.push_back(given->command.order);
  }
  return orders;
}

}  // namespace jalad::traces

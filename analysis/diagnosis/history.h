#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "traces/event.h"

namespace jalad::diagnosis {

using game::FailureKind;
using support::get;

/// Every node that the goal tree ever had, with its statuses over time.
class History {
 public:
  struct Change {
    game::Cycle cycle{};
    traces::Status status{};
    std::string reason;
    std::optional<FailureKind> failure;
    std::optional<std::string> condition;

    static constexpr std::tuple released{&Change::cycle, &Change::status, &Change::reason};
  };
  struct Node {
    int id = 0;
    int parent = 0;
    int depth = 0;
    traces::NodeKind kind{};
    std::string text;
    std::vector<Change> changes;  ///< The first is its being added.
    std::optional<game::Cycle> removed;
    std::vector<int> children;
    std::optional<std::size_t> used;  ///< Of a behavior, its place in behaviors().

    [[nodiscard]] game::Cycle added() const { return changes[0].cycle; }
    [[nodiscard]] bool present(game::Cycle cycle) const {
      return added() <= cycle && (!removed || cycle < *removed);
    }
    /// The last change that is not later than `cycle`.
    [[nodiscard]] const Change& at(game::Cycle cycle) const;
  };

  /// Events that do not fit the tree, as in a damaged trace, are passed over.
  void apply(game::Cycle cycle, const traces::Event& event);

  [[nodiscard]] const std::map<int, Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Node& operator[](int id) const { return nodes_.at(id); }
  [[nodiscard]] const Node* root() const {
    return nodes_.empty() ? nullptr : &nodes_.begin()->second;
  }
  [[nodiscard]] const std::vector<traces::BehaviorUsed>& behaviors() const { return behaviors_; }
  /// The children that were in the tree at a cycle.
  [[nodiscard]] std::vector<const Node*> children(const Node& node, game::Cycle cycle) const;
  /// Whether a node is a behavior from a case, and not from the rules.
  [[nodiscard]] bool is_case(const Node& node) const {
    return node.used && !behaviors_[*node.used].derived;
  }
  /// The nearest case at or above a node. For the root and what it raises, the last one that the
  /// root had by that cycle.
  [[nodiscard]] const Node* owner(const Node& node, game::Cycle cycle) const;
  /// When a maintained goal that was not met stopped holding up later steps, if it did.
  [[nodiscard]] std::optional<game::Cycle> let_go(const Node& node) const;

 private:
  void add(game::Cycle cycle, const traces::TreeNode& added);

  std::map<int, Node> nodes_;
  std::vector<traces::BehaviorUsed> behaviors_;
  std::map<std::string, std::size_t> latest_;
  std::map<int, game::Cycle> let_go_;
};

}  // namespace jalad::diagnosis

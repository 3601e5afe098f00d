#include "analysis/exports/plan_story.h"

#include "analysis/exports/strategies.h"
#include "behaviors/print.h"
#include "support/fields.h"

namespace jalad::exports {
namespace {

using diagnosis::History;
using support::Json;
using support::to_json;
using traces::NodeKind;

/// The steps of a plan in their order. Nodes with the same text are one step, as in a `repeat`.
class StepList {
 public:
  explicit StepList(const GameDigest& digest)
      : tree_(digest.trace().tree), end_(digest.last_cycle()) {}

  /// A goal or order itself, or else the steps of a behavior or block.
  void add(const History::Node& node) {
    if (node.kind == NodeKind::goal || node.kind == NodeKind::order ||
        node.kind == NodeKind::queue) {
      add_step(node);
      return;
    }
    for (const int child : node.children) add(tree_[child]);
  }

  [[nodiscard]] Json json() const {
    Json::Array all;
    for (const auto& [text, kind, behaviors, stretches] : steps_) {
      all.push_back(Json::object({{"text", text},
                                  {"kind", to_json(kind)},
                                  {"behaviors", to_json(behaviors)},
                                  {"stretches", stretches}}));
    }
    return all;
  }

 private:
  struct Step {
    std::string text;
    NodeKind kind{};
    std::vector<std::string> behaviors;
    Json::Array stretches;
  };

  void add_step(const History::Node& node) {
    const auto text = behaviors::without_clauses(node.text);
    const auto known = std::ranges::find(steps_, text, &Step::text);
    auto& step = known != steps_.end() ? *known : steps_.emplace_back(Step{text, node.kind});
    for (const int id : node.children) {
      const auto& child = tree_[id];
      if (child.kind == NodeKind::behavior && !game::contains(step.behaviors, child.text))
        step.behaviors.push_back(child.text);
    }
    for (std::size_t i = 0; i < node.changes.size(); ++i) {
      const auto& change = node.changes[i];
      const auto to = ended(change.status)          ? change.cycle
                      : i + 1 < node.changes.size() ? node.changes[i + 1].cycle
                                                    : node.removed.value_or(end_);
      auto& stretch =
          step.stretches.emplace_back(Json::object({{"from", change.cycle.count()},
                                                    {"to", to.count()},
                                                    {"status", to_json(change.status)}}));
      if (change.status == traces::Status::failed) stretch.set("reason", change.reason);
    }
  }

  const History& tree_;
  game::Cycle end_;
  std::vector<Step> steps_;
};

Json chapter_json(const Strategy& strategy, const GameDigest& digest) {
  StepList steps(digest);
  Json::Array endings;
  for (const auto* node : strategy.nodes) {
    steps.add(*node);
    if (const auto& [cycle, status, reason] = node->changes.back();
        ended(status) && !reason.empty())
      endings.push_back(Json::object(
          {{"cycle", cycle.count()}, {"status", to_json(status)}, {"reason", reason}}));
  }
  const auto& last = strategy.last();
  auto json = Json::object({{"plan", strategy.plan()},
                            {"from", strategy.from().count()},
                            {"to", (ended(last.status) ? last.cycle : digest.last_cycle()).count()},
                            {"endings", std::move(endings)},
                            {"steps", steps.json()}});
  if (const auto place = strategy.nodes.front()->used) {
    const auto& used = digest.trace().tree.behaviors()[*place];
    json.set("text", used.text).set("demonstration", to_json(used.demonstration));
  }
  return json;
}

}  // namespace

Json plan_story(const GameDigest& digest) {
  const auto& tree = digest.trace().tree;
  Json::Array chapters;
  for (const auto& strategy : strategies_in(tree))
    chapters.push_back(chapter_json(strategy, digest));
  StepList raised(digest);
  if (tree.root() != nullptr) {
    for (const int id : tree.root()->children) {
      if (tree[id].kind == NodeKind::goal) raised.add(tree[id]);
    }
  }
  return Json::object({{"chapters", std::move(chapters)},
                       {"raised", raised.json()},
                       {"rehearsals", to_json(digest.rehearsals())}});
}

}  // namespace jalad::exports

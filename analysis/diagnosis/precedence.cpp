#include "analysis/diagnosis/precedence.h"

#include <algorithm>

#include "behaviors/parse.h"
#include "support/error.h"

namespace jalad::diagnosis {

using traces::NodeKind;
using traces::Status;

const behaviors::Step& StepReader::operator()(const History::Node& node) {
  static const behaviors::Step body{behaviors::Block()};
  if (node.kind == NodeKind::behavior) return body;
  const auto [entry, added] = steps_.try_emplace(node.text, body);
  try {
    if (added) entry->second = behaviors::parse_headline(node.text, vocabulary_);
  } catch (const support::InputError&) {
    return body;
  }
  return entry->second;
}

bool raised(const History& tree, const History::Node& node) {
  if (node.depth == 0 || node.kind != NodeKind::goal) return false;
  const auto above = tree[node.parent].kind;
  return above == NodeKind::order || above == NodeKind::goal;
}

bool unstarted(const History& tree, const History::Node& node, game::Cycle now) {
  const auto& last = node.at(now);
  return node.depth > 0 && node.kind != NodeKind::behavior && last.cycle <= node.added() &&
         last.status == Status::waiting && !raised(tree, node);
}

std::optional<game::Cycle> passed_at(const History& tree, const History::Node& node) {
  const auto let_go = tree.let_go(node);
  for (const auto& change : node.changes) {
    if (needs_nothing(change.status) || change.status == Status::failed)
      return std::min(change.cycle, let_go.value_or(change.cycle));
  }
  return let_go;
}

std::vector<const History::Node*> blockers(const History& tree, const History::Node& node,
                                           game::Cycle now, StepReader& step_of) {
  const auto& parent = tree[node.parent];
  std::vector<const History::Node*> found;
  for (const auto* sibling : tree.children(parent, now)) {
    if (sibling == &node) break;
    const bool under_way =
        parent.kind == NodeKind::queue && sibling->at(now).status != Status::waiting;
    const auto passed = passed_at(tree, *sibling);
    const bool halted = std::any_of(
        sibling->changes.begin(), sibling->changes.end(), [&](const History::Change& change) {
          return change.cycle <= now && change.status == Status::cancelled;
        });
    if (!(passed && *passed <= now) && !halted && !under_way &&
        (parent.kind != NodeKind::parallel ||
         game::contains(step_of(node).after, step_of(*sibling).name)))
      found.push_back(sibling);
  }
  return found;
}

}  // namespace jalad::diagnosis

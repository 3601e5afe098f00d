#include "learning/experience.h"

#include "behaviors/vocabulary.h"
#include "casebase/episode.h"

namespace jalad::learning {

using traces::Status;

void Experience::record(const game::State& state, const traces::Events& events) {
  for (const auto& event : events) {
    if (const auto* retrieval = std::get_if<traces::Retrieval>(&event);
        retrieval != nullptr && retrieval->chosen) {
      by_node_[retrieval->node] = uses_.size();
      uses_.push_back(
          {{*retrieval->chosen, retrieval->goal, 0, retrieval->situation}, state.cycle});
    }
    if (const auto* used = std::get_if<traces::BehaviorUsed>(&event);
        used != nullptr && used->derived)
      derived_.insert(used->name);
    if (const auto* node = std::get_if<traces::TreeNode>(&event);
        node != nullptr && node->kind == traces::NodeKind::behavior) {
      behavior_nodes_.insert(node->node);
      by_node_[node->node] = by_node_.at(node->parent);
    }
    // One that is done can still be found to have left its goal unmet, so the last word counts.
    if (const auto* change = std::get_if<traces::StatusChanged>(&event);
        change != nullptr && behavior_nodes_.contains(change->node)) {
      auto& use = uses_[by_node_[change->node]];
      use.status = change->status;
      use.ended = state.cycle;
    }
  }
}

void Experience::end(const traces::Ending& ending) {
  if (!ending.result) return;
  const auto result = ending.abandoned.value_or(false) ? std::nullopt : ending.result;
  std::map<std::string, int> given;
  for (auto& [episode, chosen, ended, status] : uses_) {
    if (episode.goal == behaviors::win_goal().name) {
      if (!result) continue;
      episode.outcome =
          casebase::outcome(result != game::Result::win, ending.cycles - chosen, result);
    } else {
      if ((status != Status::done && status != Status::failed) ||
          derived_.contains(episode.behavior) || ++given[episode.behavior] > most_)
        continue;
      episode.outcome = casebase::outcome(status == Status::failed, ended - chosen, result);
    }
    episodes_.push_back(episode);
  }
}

}  // namespace jalad::learning

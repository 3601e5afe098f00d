#include "learning/experience.h"

#include "behaviors/vocabulary.h"
#include "casebase/episode.h"

namespace jalad::learning {

using traces::Status;

void Experience::record(const game::State& state, const traces::Events& events) {
  if (rules_ != nullptr) {
    const game::View view(state, *rules_, header_.slot());
    opposition_.note(view);
    latest_ = game::prospects(view);
  }
  for (const auto& event : events) {
    if (const auto* retrieval = std::get_if<traces::Retrieval>(&event);
        retrieval != nullptr && retrieval->chosen) {
      by_node_[retrieval->node] = uses_.size();
      uses_.push_back({.episode = {*retrieval->chosen, retrieval->goal, 0, retrieval->situation},
                       .chosen = state.cycle,
                       .before = latest_});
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
      // A plan that was chosen again while it ran has a use for each time.
      const auto first = by_node_[change->node];
      const bool plan = uses_[first].episode.goal == behaviors::win_goal().name;
      for (auto i = first; i < (plan ? uses_.size() : first + 1); ++i) {
        auto& use = uses_[i];
        if (use.episode.behavior != uses_[first].episode.behavior) continue;
        use.status = change->status;
        use.ended = state.cycle;
        use.after = ended(change->status) ? std::optional(latest_) : std::nullopt;
      }
    }
  }
}

void Experience::end(const traces::Ending& ending) {
  if (!ending.result) return;
  const bool abandoned = ending.abandoned.value_or(false);
  // A lead that was never made good is worth nothing.
  const double last = abandoned                             ? latest_
                      : ending.result == game::Result::win  ? 1
                      : ending.result == game::Result::loss ? 0
                                                            : std::min(0.5, latest_);
  std::map<std::string, int> given;
  for (auto& [episode, chosen, ended, status, before, after] : uses_) {
    const bool to_the_end = !after || ended >= ending.cycles;
    const bool plan = episode.goal == behaviors::win_goal().name;
    if (plan ? abandoned && to_the_end
             : (status != Status::done && status != Status::failed) ||
                   derived_.contains(episode.behavior) || ++given[episode.behavior] > most_)
      continue;
    const bool failed =
        plan && to_the_end ? ending.result != game::Result::win : status == Status::failed;
    episode.outcome = casebase::credit(failed, (to_the_end ? ending.cycles : ended) - chosen,
                                       (to_the_end ? last : *after) - before);
    episode.engine = header_.engine;
    if (plan && rules_ != nullptr) episode.opposition = opposition_.strength();
    episodes_.push_back(episode);
  }
}

}  // namespace jalad::learning

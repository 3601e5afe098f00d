#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "casebase/episode.h"
#include "traces/trace.h"

namespace jalad::learning {

/// Makes episodes of the agent's own game, from its events. A behavior that was done or failed
/// gives one, and one that was cancelled none. Each choice of how to win gives one with the game's
/// result. A game that broke off gives none.
class Experience : public traces::Sink {
 public:
  /// Of its uses in one game, a behavior gives the first `most` as episodes.
  explicit Experience(int most) : most_(most) {}

  void begin(const traces::Header& /*header*/) override {}
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& ending) override;

  /// In the order in which the behaviors were chosen. Empty until the end.
  [[nodiscard]] const std::vector<casebase::NewEpisode>& episodes() const { return episodes_; }

 private:
  struct Use {
    casebase::NewEpisode episode;
    game::Cycle chosen{};
    game::Cycle ended{};
    traces::Status status = traces::Status::running;
  };

  int most_;
  std::vector<Use> uses_;
  std::map<int, std::size_t> by_node_;  // Of goals and of behaviors, their latest use.
  std::set<int> behavior_nodes_;
  std::set<std::string> derived_;
  std::vector<casebase::NewEpisode> episodes_;
};

}  // namespace jalad::learning

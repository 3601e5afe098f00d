#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "casebase/episode.h"
#include "game/prospects.h"
#include "traces/trace.h"

namespace jalad::learning {

/// Makes episodes of the agent's own game, from its events. A behavior that was done or failed
/// gives one, and one that was cancelled none. So does each choice of how to win, for the time
/// until another plan took over. A game that broke off gives none.
class Experience : public traces::Sink {
 public:
  /// Of its uses in one game, a behavior gives the first `most` as episodes.
  /// Without `rules`, which must outlive it, a game's prospects are even until it ends.
  explicit Experience(int most, const game::Rules* rules = nullptr) : most_(most), rules_(rules) {}

  void begin(const traces::Header& header) override { header_ = header; }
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
    double before = 0;            ///< The prospects when it was chosen.
    std::optional<double> after;  ///< Those when it ended.
  };

  int most_;
  const game::Rules* rules_;
  traces::Header header_;
  game::Opposition opposition_;
  double latest_ = 0.5;  // The prospects in the last state.
  std::vector<Use> uses_;
  std::map<int, std::size_t> by_node_;  // Of goals and of behaviors, their latest use.
  std::set<int> behavior_nodes_;
  std::set<std::string> derived_;
  std::vector<casebase::NewEpisode> episodes_;
};

}  // namespace jalad::learning

#pragma once

#include <map>
#include <string>
#include <vector>

#include "game/job.h"
#include "opponents/strategy.h"

namespace jalad::opponents {

/// The half of a scripted player that gathers, builds and trains.
class ScriptedBase {
 public:
  explicit ScriptedBase(Strategy strategy) : strategy_(std::move(strategy)) {}

  std::vector<game::Command> act(const game::View& view);

  void saved(auto&& keep) {
    keep(jobs_, blocked_sites_, path_cutters_, last_sent_, last_transfer_);
  }

 private:
  struct Beat;

  void buy_in_order(Beat& beat);
  void train_army(Beat& beat);
  void buy(Beat& beat, const std::string& role, std::vector<std::string> goals);
  void open_path(Beat& beat);
  void gather(Beat& beat);
  [[nodiscard]] int planned(const game::View& view, const std::string& role) const;

  Strategy strategy_;
  std::vector<game::Job> jobs_;
  std::vector<game::Box> blocked_sites_;
  std::vector<game::UnitId> path_cutters_;
  std::map<game::UnitId, game::Cycle> last_sent_;
  game::Cycle last_transfer_{};
};

}  // namespace jalad::opponents

#pragma once

#include <future>
#include <memory>
#include <optional>
#include <thread>

#include "planexec/agent/config.h"
#include "planexec/agent/lookout.h"
#include "planexec/agent/stage.h"

namespace jalad::agent {

class Agent;

/// Decides when an agent rehearses and with how much work, and hands the answers over.
class Director {
 public:
  /// With `in_background`, rehearsals run on another thread, and no beat waits for one.
  void equip(std::shared_ptr<const Stage> stage, const RehearsalConfig& config, bool in_background);
  [[nodiscard]] bool equipped() const { return stage_ != nullptr; }

  /// Call it before each of the agent's beats. It gives a rehearsal that is to be taken up now.
  std::optional<traces::Rehearsal> before_beat(const game::View& view, const Agent& agent);
  /// Call it after each, with that beat's events.
  void after_beat(std::span<const traces::Event> events) { lookout_.note(events); }

  void saved(auto&& keep) {
    keep("lookout", lookout_);
    keep("latest", latest_);
    keep("work", work_);
    keep("values", values_);
  }

 private:
  /// A rehearsal on its own thread, which is stopped when the last copy of the agent goes.
  struct Running {
    game::Cycle due{};
    std::shared_future<traces::Rehearsal> answer;
    std::jthread thread;
  };

  /// The work that a change gets now, which is 0 if it has to wait or there is too little left.
  [[nodiscard]] int budget_for(const Change& change, game::Cycle now) const;
  std::optional<traces::Rehearsal> account_for(traces::Rehearsal rehearsal);

  std::shared_ptr<const Stage> stage_;
  RehearsalConfig config_;
  bool in_background_ = false;
  Lookout lookout_;
  game::Cycle latest_{};                  // When the last one began.
  int work_ = 0;                          // Since the opening.
  std::map<std::string, double> values_;  // Of the plans at the opening.
  std::shared_ptr<Running> running_;
};

}  // namespace jalad::agent

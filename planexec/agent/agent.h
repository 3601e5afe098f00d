#pragma once

#include <memory>

#include "planexec/agent/config.h"
#include "planexec/planner.h"
#include "planexec/reflexes/reflexes.h"
#include "planexec/tactics/squads.h"
#include "traces/traced_player.h"

namespace jalad::agent {

/// Jalad as a player: the reflexes, the planner that they borrow units from, and the squads that it
/// hands its fights to. It is a value, so a copy plays on by itself.
class Agent : public traces::TracedPlayer {
 public:
  Agent(std::shared_ptr<const planexec::Knowledge> knowledge, const tactics::TacticsConfig& tactics,
        int seed, std::shared_ptr<const reflexes::Program> reflexes = nullptr)
      : planner_(std::move(knowledge), seed), tactics_(tactics), reflexes_(std::move(reflexes)) {}

  std::vector<game::Command> act(const game::View& view) override;
  void conclude(const game::View& view) override { planner_.conclude(view, events_); }
  traces::Events take_events() override { return std::exchange(events_, {}); }
  /// As Planner::revise().
  void revise(std::shared_ptr<const planexec::Knowledge> knowledge, std::optional<int> seed,
              const std::vector<std::string>& restarted) {
    planner_.revise(std::move(knowledge), seed, restarted);
  }
  void revise(std::shared_ptr<const reflexes::Program> program) {
    reflexes_.revise(std::move(program));
  }

  [[nodiscard]] std::string save() const override;
  void restore(const std::string& saved) override;

  [[nodiscard]] const planexec::Plan& plan() const { return planner_.plan(); }
  [[nodiscard]] const planexec::Knowledge& knowledge() const { return planner_.knowledge(); }

  void saved(auto&& keep) {
    keep("planner", planner_);
    keep("squads", squads_);
    keep("reflexes", reflexes_);
  }

 private:
  planexec::Planner planner_;
  tactics::TacticsConfig tactics_;
  tactics::Squads squads_;
  reflexes::Reflexes reflexes_;
  traces::Events events_;
};

}  // namespace jalad::agent

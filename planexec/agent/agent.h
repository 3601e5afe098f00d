#pragma once

#include <memory>

#include "planexec/agent/arbiter.h"
#include "planexec/agent/config.h"
#include "planexec/agent/director.h"
#include "planexec/planner.h"
#include "planexec/reflexes/reflexes.h"
#include "planexec/tactics/squads.h"
#include "traces/traced_player.h"

namespace jalad::agent {

/// Goes up with each release that plays the same cases differently, so that its games cannot be
/// played again by the next.
constexpr int edition = 5;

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

  /// From now on it chooses its plan for `win` by rehearsal, if the configuration says so. Against
  /// a person, that goes on `in_background`.
  void rehearse_on(std::shared_ptr<const Stage> stage, const RehearsalConfig& config,
                   bool in_background = false);
  /// From now on it gives no more orders than the configuration allows.
  void limit_orders(const ArbiterConfig& config) { limit_ = config; }

  /// What it tells its twins, and what it is told by them before a beat.
  [[nodiscard]] planexec::Notice notice(int slot) const;
  void hear(std::vector<planexec::Notice> notices) {
    planner_.steering().notices = std::move(notices);
  }

  /// Before its first beat: it is to play on in a game that another agent has played so far.
  void succeed(const traces::Trace& past) { planner_.succeed(past, events_); }
  [[nodiscard]] Agent without_rehearsal() const;
  /// A copy that goes on with one plan alone, and with another seed.
  [[nodiscard]] Agent understudy(const std::string& plan, int seed) const;
  /// A new agent with the same cases and settings, which follows one plan alone.
  [[nodiscard]] Agent rival(const std::string& plan, int seed) const;
  /// The plan for `win` that it has, or had last. Empty before its first beat.
  [[nodiscard]] std::string present_plan() const;
  /// A hash of its cases and settings.
  [[nodiscard]] std::string fingerprint() const;

  [[nodiscard]] std::string save() const override;
  void restore(const std::string& saved) override;

  [[nodiscard]] const planexec::Plan& plan() const { return planner_.plan(); }
  [[nodiscard]] const planexec::Knowledge& knowledge() const { return planner_.knowledge(); }

  void saved(auto&& keep) {
    keep("planner", planner_);
    keep("squads", squads_);
    keep("reflexes", reflexes_);
    keep("director", director_);
    keep("arbiter", arbiter_);
  }

 private:
  [[nodiscard]] tactics::TacticsConfig affordable_tactics(const game::View& view) const;

  planexec::Planner planner_;
  tactics::TacticsConfig tactics_;
  tactics::Squads squads_;
  reflexes::Reflexes reflexes_;
  Director director_;
  ArbiterConfig limit_;
  Arbiter arbiter_;
  traces::Events events_;
};

}  // namespace jalad::agent

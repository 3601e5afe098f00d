#include "planexec/agent/director.h"

#include "planexec/agent/rehearsal.h"

namespace jalad::agent {
namespace {

using traces::Occasion;

/// The work for the rest of a game is for this many rehearsals. The last is kept for a plan that
/// has stopped or is finished.
constexpr int later_rehearsals = 3;

}  // namespace

void Director::equip(std::shared_ptr<const Stage> stage, const RehearsalConfig& config,
                     bool in_background) {
  stage_ = config.enabled ? std::move(stage) : nullptr;
  config_ = config;
  in_background_ = in_background;
}

int Director::budget_for(const Change& change, game::Cycle now) const {
  if (change.occasion == Occasion::opening) return config_.opening_work;
  const int share = config_.later_work / later_rehearsals;
  const int left = config_.later_work - work_;
  if (change.occasion == Occasion::stalled_plan || change.occasion == Occasion::finished_plan)
    return left >= share / 2 ? std::min(left, share) : 0;
  return now - latest_ >= config_.pause && left >= 2 * share ? share : 0;
}

std::optional<traces::Rehearsal> Director::account_for(traces::Rehearsal rehearsal) {
  if (rehearsal.occasion != Occasion::opening) {
    work_ += rehearsal.work;
  } else {
    for (const auto& plan : rehearsal.plans) values_[plan.behavior] = plan.value;
  }
  return rehearsal.plans.empty() ? std::nullopt : std::optional(std::move(rehearsal));
}

std::optional<traces::Rehearsal> Director::before_beat(const game::View& view, const Agent& agent) {
  lookout_.watch(view, agent.plan(), agent.knowledge().plans);
  if (running_) {
    // On a machine that is too slow for the fixed cycle, it is the answer that comes late.
    if (view.now() < running_->due ||
        running_->answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    return account_for(std::exchange(running_, nullptr)->answer.get());
  }
  const auto change = lookout_.change();
  // With nothing left but to find the enemy, there is no position to play on from.
  const bool opposed = game::any_of(view.enemies(), [&](const game::Unit& enemy) {
    return enemy.known != game::Known::presumed || view.type(enemy).is_hall();
  });
  const int budget = change && opposed ? budget_for(*change, view.now()) : 0;
  // An opening that gets no work is not made up for later.
  if (budget == 0 && change && change->occasion == Occasion::opening) lookout_.clear();
  if (budget == 0) return std::nullopt;
  lookout_.clear();
  latest_ = view.now();
  RehearsalTask task{agent.without_rehearsal(),
                     lookout_.position(view, agent.plan()),
                     *change,
                     config_,
                     budget,
                     stage_,
                     values_};
  if (!in_background_) return account_for(task.run());

  std::packaged_task<traces::Rehearsal(std::stop_token)> work(
      [task = std::move(task)](const std::stop_token& stop) { return task.run(stop); });
  running_ = std::make_shared<Running>();
  running_->due =
      view.now() + (change->occasion == Occasion::opening ? config_.opening_delay : config_.delay);
  running_->answer = work.get_future();
  running_->thread = std::jthread(std::move(work));
  return std::nullopt;
}

}  // namespace jalad::agent

#include "planexec/agent/agent.h"

#include "behaviors/unit_class.h"
#include "planexec/agent/arbiter.h"
#include "planexec/orders/campaigning.h"
#include "support/fields.h"
#include "support/hash.h"

namespace jalad::agent {
namespace {

/// None if no squad has a worker.
std::optional<game::Claims> with_enlisted_workers(const game::Claims& claims,
                                                  const tactics::Squads& squads,
                                                  const game::View& view) {
  std::optional<game::Claims> marked;
  for (const auto& squad : squads.all) {
    for (const auto id : squad.units) {
      const auto* unit = view.find(id);
      if (unit == nullptr || !view.type(*unit).is_worker()) continue;
      if (!marked) marked = claims;
      marked->take(id, game::Claims::squad);
    }
  }
  return marked;
}

}  // namespace

std::vector<game::Command> Agent::act(const game::View& view) {
  if (director_.equipped()) {
    if (auto rehearsal = director_.before_beat(view, *this))
      planner_.steering().rehearsal = std::move(rehearsal);
  }
  const auto earlier = events_.size();
  reflexes_.want(plan().workforce.neediest);
  const auto enlisted = with_enlisted_workers(plan().claims, squads_, view);
  auto commands = reflexes_.act(view, enlisted ? *enlisted : plan().claims, events_);
  auto borrowed = reflexes_.borrowed();
  for (const auto& command : commands)
    borrowed.insert(command.order.actors.begin(), command.order.actors.end());
  const auto is_borrowed = [&](game::UnitId id) { return borrowed.contains(id); };

  planner_.steering().purchases = arbiter_.allowance(view.now(), limit_);
  auto [planned, missions] = planner_.act(view, events_, borrowed);
  for (auto& mission : missions) std::erase_if(mission.units, is_borrowed);
  for (auto layer :
       {std::move(planned), squads_.act(view, missions, affordable_tactics(view), &events_)}) {
    for (auto& command : layer) {
      std::erase_if(command.order.actors, is_borrowed);
      commands.push_back(std::move(command));
    }
  }
  if (director_.equipped()) director_.after_beat(std::span(events_).subspan(earlier));
  for (auto& command : commands) aim_at_what_is_known(command.order, view);
  arbiter_.forget([&](int node) { return node != 0 && !plan().nodes.contains(node); });
  return arbiter_.ration(arbitrate(std::move(commands)), view, limit_);
}

/// A formation takes an order for each soldier, and half a formation is worse than none.
tactics::TacticsConfig Agent::affordable_tactics(const game::View& view) const {
  auto tactics = tactics_;
  if (limit_.orders_a_minute > 0 &&
      behaviors::UnitClass(view.rules(), "army").count_own(view) > burst_of(limit_) / 2)
    tactics.formation = false;
  return tactics;
}

planexec::Notice Agent::notice(int slot) const { return notice_of(plan(), slot); }

void Agent::rehearse_on(std::shared_ptr<const Stage> stage, const RehearsalConfig& config,
                        bool in_background) {
  // A program that brings a retrieval method of its own means that method to choose.
  const bool proposes =
      game::contains(casebase::standard_retrievers().names(), knowledge().config.retrieval.method);
  director_.equip(proposes ? std::move(stage) : nullptr, config, in_background);
  planner_.steering().rehearses = director_.equipped();
}

Agent Agent::without_rehearsal() const {
  Agent copy = *this;
  copy.director_ = {};
  copy.limit_ = {};
  copy.events_.clear();
  copy.planner_.steering() = {};
  return copy;
}

Agent Agent::understudy(const std::string& plan, int seed) const {
  auto copy = without_rehearsal();
  copy.planner_.revise(planner_.shared_knowledge(), seed, {});
  copy.planner_.steering().pinned = plan;
  return copy;
}

Agent Agent::rival(const std::string& plan, int seed) const {
  Agent fresh(planner_.shared_knowledge(), tactics_, seed, reflexes_.program());
  fresh.planner_.steering().pinned = plan;
  return fresh;
}

std::string Agent::present_plan() const {
  const auto root = plan().nodes.find(planexec::Plan::root);
  if (root == plan().nodes.end() || root->second.children.empty()) return "";
  return plan().nodes.at(root->second.children[0]).behavior.name;
}

std::string Agent::fingerprint() const {
  Config settings{knowledge().config, tactics_};
  settings.reflexes.enabled = false;
  if (reflexes_.program()) settings.reflexes = reflexes_.program()->config;
  return support::Hash()
      .add(knowledge().fingerprint())
      .add(settings.planner.retrieval.engine)
      .add(support::to_json(settings).dump())
      .hex();
}

}  // namespace jalad::agent

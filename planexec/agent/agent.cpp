#include "planexec/agent/agent.h"

#include "planexec/agent/arbiter.h"

namespace jalad::agent {

std::vector<game::Command> Agent::act(const game::View& view) {
  auto commands = reflexes_.act(view, plan().claims, events_);
  auto borrowed = reflexes_.borrowed();
  for (const auto& command : commands)
    borrowed.insert(command.order.actors.begin(), command.order.actors.end());
  const auto is_borrowed = [&](game::UnitId id) { return borrowed.contains(id); };

  auto [planned, missions] = planner_.act(view, events_, borrowed);
  for (auto& mission : missions) std::erase_if(mission.units, is_borrowed);
  for (auto layer : {std::move(planned), squads_.act(view, missions, tactics_, &events_)}) {
    for (auto& command : layer) {
      std::erase_if(command.order.actors, is_borrowed);
      commands.push_back(std::move(command));
    }
  }
  return arbitrate(std::move(commands));
}

}  // namespace jalad::agent

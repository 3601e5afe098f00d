#include "agent/agent.h"

#include "agent/arbiter.h"

namespace jalad::agent {

std::vector<game::Command> Agent::act(const game::View& view) {
  auto [commands, missions] = planner_.act(view, events_);
  for (auto& command : squads_.act(view, missions, tactics_))
    commands.push_back(std::move(command));
  return arbitrate(std::move(commands));
}

}  // namespace jalad::agent

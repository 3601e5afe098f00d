#include "planexec/agent/arbiter.h"

#include <set>

namespace jalad::agent {

std::vector<game::Command> arbitrate(std::vector<game::Command> commands) {
  std::set<game::UnitId> ordered;
  for (auto& command : commands) {
    std::erase_if(command.order.actors,
                  [&](game::UnitId id) { return !ordered.insert(id).second; });
  }
  std::erase_if(commands,
                [](const game::Command& command) { return command.order.actors.empty(); });
  return commands;
}

}  // namespace jalad::agent

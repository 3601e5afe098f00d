#pragma once

#include <map>

#include "game/engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// Gives orders at set cycles. A producer's order goes to the first of its kind that is free.
struct Puppet : game::Player {
  void make(int cycle, const char* role, std::vector<std::string> goals,
            std::optional<game::Tile> tile = {}) {
    script.emplace(
        cycle,
        game::Command{{.kind = *rules()[type(role)].made_with, .tile = tile, .product = type(role)},
                      "script",
                      0,
                      std::move(goals)});
  }
  std::vector<game::Command> act(const game::View& view) override {
    std::vector<game::Command> commands;
    while (!script.empty() && script.begin()->first <= view.now().count()) {
      auto command = script.extract(script.begin()).mapped();
      for (const auto* unit : view.own()) {
        const auto product = command.order.product;
        if (product ? unit->idle() && game::contains(rules().makers(*product), unit->type)
                    : view.type(*unit).is_soldier())
          command.order.actors.push_back(unit->id);
      }
      commands.push_back(std::move(command));
    }
    return commands;
  }

  std::multimap<int, game::Command> script;
};

}  // namespace jalad::tests

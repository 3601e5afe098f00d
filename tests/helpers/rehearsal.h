#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/match/match.h"
#include "planexec/agent/agent.h"
#include "tests/helpers/stage.h"

namespace jalad::tests {

agent::Agent make_agent(const behaviors::Library& library, const agent::Config& config = {});

/// A game on the built-in engine between two players, either of which may be null.
traces::Trace play_on(Stage& engine, std::array<game::Player*, 2> players, int cycles,
                      const std::function<void()>& each_beat = {}, arena::Report* report = nullptr);

/// The agent with some behaviors, in closed loop with the built-in engine.
struct Rehearsal {
  Rehearsal() {
    engine.world.add_bases(4);
    engine.world.state.units.back().hit_points = 200;  // The enemy's hall.
  }

  void run(const std::string& behaviors, int cycles = 3000,
           const std::function<void()>& each_beat = {});
  /// With a behavior for win that has these steps, and then waits.
  void run_steps(const std::string& steps, int cycles = 3000,
                 const std::function<void()>& each_beat = {});

  /// The statuses that the nth node with this text went through, with spaces between them.
  [[nodiscard]] std::string history(const std::string& text, int nth = 0) const;
  /// When that node first had a status, or -1.
  [[nodiscard]] int when(const std::string& text, traces::Status status, int nth = 0) const;
  [[nodiscard]] std::vector<std::string> reasons() const;
  /// The roles that were ordered made, in order.
  [[nodiscard]] std::vector<std::string> ordered() const;
  [[nodiscard]] int count(std::string_view role) const {
    return engine.world.view().count(type(role));
  }
  /// Kills our first unit of a role, if there is one.
  bool kill(std::string_view role);

  template <class Event>
  [[nodiscard]] std::vector<Event> events() const {
    std::vector<Event> found;
    for (const auto& frame : trace.frames) {
      for (const auto& event : frame.events) {
        if (const auto* one = std::get_if<Event>(&event)) found.push_back(*one);
      }
    }
    return found;
  }

  Stage engine{World()};
  agent::Config config;
  traces::Trace trace;
  arena::Report report;

 private:
  [[nodiscard]] int node_named(const std::string& text, int nth) const;
};

}  // namespace jalad::tests

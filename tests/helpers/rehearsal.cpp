#include "tests/helpers/rehearsal.h"

#include "support/fields.h"

namespace jalad::tests {

using traces::StatusChanged;

agent::Agent make_agent(const behaviors::Library& library, const agent::Config& config) {
  casebase::Snapshot cases{vocabulary()};
  cases.add(library);
  return {std::make_shared<planexec::Knowledge>(std::move(cases), config.planner), config.tactics,
          1};
}

traces::Trace play_on(Stage& engine, std::array<game::Player*, 2> players, int cycles,
                      const std::function<void()>& each_beat, arena::Report* report) {
  traces::Trace trace;
  const auto result =
      arena::play_match(engine, rules(),
                        {{.engine = engine.name(), .players = {{0, "first"}, {1, "second"}}},
                         players,
                         game::Cycle(cycles),
                         {&trace},
                         [&](game::Engine& /*same*/) {
                           if (each_beat) each_beat();
                         }});
  if (report != nullptr) *report = result;
  return trace;
}

void Rehearsal::run(const std::string& behaviors, int cycles,
                    const std::function<void()>& each_beat) {
  auto agent = make_agent(parse(behaviors), config);
  trace = play_on(engine, {&agent, nullptr}, cycles, each_beat, &report);
}

void Rehearsal::run_steps(const std::string& steps, int cycles,
                          const std::function<void()>& each_beat) {
  run("behavior plan for win {" + steps + "\n hold cue cycle < 0 }", cycles, each_beat);
}

int Rehearsal::node_named(const std::string& text, int nth) const {
  for (const auto& node : events<traces::TreeNode>()) {
    if (node.text == text && nth-- == 0) return node.node;
  }
  return 0;
}

std::string Rehearsal::history(const std::string& text, int nth) const {
  const int node = node_named(text, nth);
  std::string statuses = node == 0 ? "absent" : "waiting";
  for (const auto& change : events<StatusChanged>()) {
    if (change.node == node) statuses += " " + support::name_of(change.status);
  }
  return statuses;
}

int Rehearsal::when(const std::string& text, traces::Status status, int nth) const {
  const int node = node_named(text, nth);
  for (const auto& frame : trace.frames) {
    for (const auto& event : frame.events) {
      const auto* change = std::get_if<StatusChanged>(&event);
      if (change != nullptr && change->node == node && change->status == status)
        return frame.state.cycle.count();
    }
  }
  return -1;
}

std::vector<std::string> Rehearsal::reasons() const {
  std::vector<std::string> found;
  for (const auto& change : events<StatusChanged>()) {
    if (change.reason) found.push_back(*change.reason);
  }
  return found;
}

std::vector<std::string> Rehearsal::ordered() const {
  std::vector<std::string> roles;
  for (const auto& given : events<traces::OrderGiven>()) {
    if (const auto product = given.command.order.product)
      roles.push_back(rules().role_of(*product));
  }
  return roles;
}

bool Rehearsal::kill(std::string_view role) {
  for (const auto& unit : engine.state().units) {
    if (unit.owner != 0 || unit.type != type(role) || unit.hit_points <= 0) continue;
    engine.kill(unit.id);
    return true;
  }
  return false;
}

}  // namespace jalad::tests

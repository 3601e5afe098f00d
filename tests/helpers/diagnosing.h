#pragma once

#include <map>
#include <string>

#include "analysis/diagnosis/diagnosis.h"
#include "behaviors/print.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// With the bundled catalog, and any more.
inline diagnosis::Diagnosis diagnose(const traces::Trace& trace, const std::string& more = "") {
  auto catalog = diagnosis::Catalog::load(vocabulary());
  catalog.read(more, "more", vocabulary());
  diagnosis::Detector detector(catalog, vocabulary());
  detector.begin(trace.header);
  for (const auto& [state, events] : trace.frames) detector.record(state, events);
  if (trace.ending) detector.end(*trace.ending);
  return diagnosis::diagnose(detector);
}

inline const diagnosis::Finding* find(const diagnosis::Diagnosis& diagnosis,
                                      const std::string& pattern) {
  for (const auto& finding : diagnosis.findings) {
    if (finding.pattern == pattern) return &finding;
  }
  return nullptr;
}

/// A state each second, which `script` changes, and no player.
inline traces::Trace scene(World world, int seconds,
                           const std::function<void(World&, int second)>& script) {
  traces::Trace trace;
  trace.header.players = {{0, "nobody"}};
  for (int second = 0; second <= seconds; ++second) {
    world.state.cycle = std::chrono::seconds(second);
    script(world, second);
    trace.record(world.state, {});
  }
  return trace;
}

/// Gives a scene the goal tree of some behaviors, as it stands from the first frame on. The first
/// is the plan. A step waits, unless `statuses` has its text or it holds a step that has begun. A
/// subgoal that has begun gets the behavior that matches it.
inline traces::Trace with_plan(traces::Trace trace, const std::string& text,
                               const std::map<std::string, traces::Status>& statuses = {}) {
  using namespace behaviors;
  using traces::NodeKind;
  using traces::Status;
  const auto library = parse(text);
  auto& events = trace.frames.at(0).events;
  int last = 0;
  const auto add = [&](int parent, NodeKind kind, const std::string& words, Status status) {
    events.emplace_back(traces::TreeNode{++last, parent, kind, words});
    if (status != Status::waiting) events.emplace_back(traces::StatusChanged{last, status});
    return last;
  };
  const auto status_of = [&](const Step& step) {
    const auto given = statuses.find(without_clauses(headline(step)));
    return given != statuses.end() ? given->second : Status::waiting;
  };
  const std::function<void(int, const Step&, Status)> grow = [&](int parent, const Step& step,
                                                                 Status status) {
    const auto grow_all = [&](int above, const std::vector<Step>& steps) {
      for (const auto& inner : steps) grow(above, inner, status_of(inner));
    };
    if (const auto* block = std::get_if<Block>(&step.what)) {
      const auto kind =
          std::array{NodeKind::sequence, NodeKind::parallel, NodeKind::repeat, NodeKind::queue}.at(
              static_cast<std::size_t>(block->flow));
      for_each_step(block->steps, [&](const Step& inner) {
        if (status_of(inner) != Status::waiting) status = Status::running;
      });
      return grow_all(add(parent, kind, headline(step), status), block->steps);
    }
    const auto* subgoal = std::get_if<Subgoal>(&step.what);
    const int node =
        add(parent, subgoal != nullptr ? NodeKind::goal : NodeKind::order, headline(step), status);
    for (const auto& behavior : library.behaviors) {
      if (subgoal == nullptr || status == Status::waiting || !match(behavior.goal, subgoal->goal))
        continue;
      events.emplace_back(
          traces::BehaviorUsed{.name = behavior.name, .version = 1, .text = to_text(behavior)});
      grow_all(add(node, NodeKind::behavior, behavior.name, Status::running), behavior.body);
    }
  };
  grow(0, {Subgoal{win_goal()}}, Status::running);
  return trace;
}

inline traces::Trace ending_in(traces::Trace trace, game::Result result) {
  trace.ending = {result, trace.frames.back().state.cycle};
  return trace;
}

}  // namespace jalad::tests

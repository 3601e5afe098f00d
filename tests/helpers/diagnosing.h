#pragma once

#include <string>

#include "analysis/diagnosis/diagnosis.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// With the bundled catalog, and any more.
inline diagnosis::Diagnosis diagnose(const traces::Trace& trace, const std::string& more = "") {
  auto catalog = diagnosis::Catalog::load(vocabulary());
  catalog.read(more, "more", vocabulary());
  diagnosis::Detector detector(catalog, vocabulary());
  detector.begin(trace.header);
  for (const auto& [state, events] : trace.frames) detector.record(state, events);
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

}  // namespace jalad::tests

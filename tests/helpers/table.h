#pragma once

#include "arena/arena.h"
#include "arena/teaching/lessons.h"
#include "casebase/store.h"
#include "support/text.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {

/// Plays games on a map for four, on the engine that is the test's parameter.
struct TableForFour : testing::TestWithParam<const char*>, MapFolder {
  void SetUp() override {
    venue.engine = GetParam();
    venue.stratagus = {RealEngineTest::variable("JALAD_STRATAGUS"),
                       RealEngineTest::variable("JALAD_WARGUS_DATA")};
    if (venue.engine != "builtin" && venue.stratagus.program.empty())
      GTEST_SKIP() << "JALAD_STRATAGUS is not set";
  }

  /// Leaves out the trained plans, whose rush from this rich start comes before all else.
  void use_the_demonstrated_cases() {
    venue.case_base = folder / "shown.db";
    casebase::Store(venue.case_base, casebase::Store::Access::create)
        .put(arena::demonstrated_cases(rules(), *venue.features()).library());
  }

  /// `more` is Lua at the end of the map.
  arena::Report play(const std::vector<std::string>& seats, const std::string& teams = "",
                     const std::string& more = "") {
    fixture.map = for_four(more);
    fixture.seat(arena::Lineup::parse(seats, teams));
    fixture.sinks = {&(trace = {})};
    return arena::Arena(rules(), venue).play(fixture);
  }

  /// Visits the state and each order that a slot gave and that was not refused.
  void for_each_order(int slot, auto&& visit) const {
    for (const auto& [state, events] : trace.frames) {
      for (const auto& event : events) {
        const auto* given = std::get_if<traces::OrderGiven>(&event);
        if (given != nullptr && given->slot == slot && !given->refused)
          visit(state, given->command);
      }
    }
  }

  /// What the first player's planner noted, a line each.
  [[nodiscard]] std::string notes() const {
    std::string text;
    for (const auto& frame : trace.frames) {
      for (const auto& event : frame.events) {
        if (const auto* adapted = std::get_if<traces::Adaptation>(&event))
          text += support::join(adapted->changes, "\n") + "\n";
      }
    }
    return text;
  }

  arena::Venue venue = quick_venue();
  arena::Fixture fixture;
  traces::Trace trace;
};

}  // namespace jalad::tests

#pragma once

// What a step does for a goal or sensor, as far as its text shows.

#include <optional>
#include <string>

#include "behaviors/vocabulary.h"

namespace jalad::diagnosis {

/// Whether an order or subgoal moves a sensor the way that goals want it.
bool supplies(const behaviors::Step& step, const behaviors::Call& sensor,
              const behaviors::Vocabulary& vocabulary);

/// Whether an order or subgoal supplies a sensor of a condition, or makes something that one needs.
bool serves(const behaviors::Step& step, const behaviors::Condition& condition,
            const behaviors::Vocabulary& vocabulary);

/// The most that some steps can make a sensor read. Nothing if they have no limit.
std::optional<long> capacity(const std::vector<behaviors::Step>& steps,
                             const behaviors::Call& sensor,
                             const behaviors::Vocabulary& vocabulary);

/// Why a behavior's steps cannot meet its goal even if they all succeed, if that is so.
std::optional<std::string> shortfall(const behaviors::Behavior& behavior,
                                     const behaviors::Vocabulary& vocabulary);

/// The first step that does nothing for its behavior's goal. Anything can serve winning, and an
/// errand or an attack can serve in ways that no sensor shows.
std::optional<std::string> stray_step(const behaviors::Behavior& behavior,
                                      const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::diagnosis

#pragma once

// Makes a model of a player by watching it attack a fortress, which beats off every wave and does
// nothing else. So the whole of its script is seen, undisturbed.

#include <string>
#include <vector>

#include "arena/arena.h"
#include "arena/opponents/model.h"

namespace jalad::training {

using arena::Arena;
using arena::Fixture;

/// Watches a few games from a rich start, on the arena's engine.
opponents::Timetable watch(Arena& arena, const std::string& player, int difficulty, int jobs);

/// The soldiers that a player and its model have over time, in games that the model was not made
/// of.
struct Resemblance {
  static constexpr game::Cycle period{3000};

  int difficulty = 0;
  game::StartingStock resources{};
  std::vector<double> original;  ///< The mean in each period.
  std::vector<double> model;

  /// All the differences, as a share of all the original's soldiers.
  [[nodiscard]] double difference() const;
};

/// From a rich start and from a poor one. The original plays on the arena's engine, and the model
/// on the built-in one.
std::vector<Resemblance> compare(Arena& arena, const opponents::Model& model, int difficulty,
                                 int jobs);

}  // namespace jalad::training

#pragma once

// What each player of a game had over time, at cycles that are the same for every game.

#include <array>
#include <map>
#include <string>
#include <vector>

#include "traces/trace.h"

namespace jalad::exports {

constexpr game::Cycle series_period = std::chrono::seconds(10);

/// Of a player, to the one whose trace it is.
enum class Side { own, ally, enemy };
constexpr auto names(Side /*tag*/) { return std::array{"own", "ally", "enemy"}; }
Side side_of(const traces::Header& header, const traces::Participant& player);

/// The gold and wood that it costs.
inline int value_of(const game::Type& type) { return type.cost.gold + type.cost.wood; }
/// "worker", "soldier", "warship", "ship", "tower", "building", "upgrade" or "other".
std::string class_of(const game::Type& type);

/// One player at one moment.
struct Sample {
  game::Resources stock;
  int supply = 0;
  int demand = 0;
  int workers = 0;
  int soldiers = 0;
  int ships = 0;
  int buildings = 0;
  long army_value = 0;  ///< Of the soldiers and warships.
  long total_value = 0;
  long lost_value = 0;  ///< Of all that it has lost so far.

  void fields(auto&& visit) {
    stock.fields(visit);
    visit("supply", supply);
    visit("demand", demand);
    visit("workers", workers);
    visit("soldiers", soldiers);
    visit("ships", ships);
    visit("buildings", buildings);
    visit("army_value", army_value);
    visit("total_value", total_value);
    visit("lost_value", lost_value);
  }
};

/// Samples a game at cycle 0 and after each `series_period`, each time at the first beat that is
/// not earlier. The last sample is the first that the game did not reach, and has its last state.
class Series : public traces::Sink {
 public:
  /// For each player of the header, in its order.
  using Moment = std::vector<Sample>;

  /// The rules must outlive it.
  explicit Series(const game::Rules& rules) : rules_(rules) {}

  /// Warns if the game had other rules.
  void begin(const traces::Header& header) override;
  /// Throws InputError for a leap in time that no game makes.
  void record(const game::State& state, const traces::Events& events) override;
  void end(const traces::Ending& /*ending*/) override {}

  /// None if the game has no state.
  [[nodiscard]] std::vector<Moment> moments() const;

 private:
  [[nodiscard]] Moment sample() const;

  const game::Rules& rules_;
  std::vector<int> slots_;
  std::vector<Moment> moments_;
  std::map<int, long> lost_;  // By slot.
  game::State last_;
};

}  // namespace jalad::exports

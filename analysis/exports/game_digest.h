#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/diagnosis/detector.h"
#include "analysis/exports/series.h"

namespace jalad::exports {

/// A unit or building for as long as it had one type, at the last place where it was.
struct Life {
  game::TypeId type{};
  int owner = game::neutral_slot;
  game::Tile tile;
  game::Cycle from{};
  std::optional<game::Cycle> fell;
  std::optional<game::Cycle> changed;  ///< Into another type, as a hall becomes a keep.
};

/// Keeps what a report tells of a game, as the game is read.
class GameDigest : public diagnosis::Detector {
 public:
  struct Rehearsed {
    game::Cycle cycle{};
    std::optional<std::string> chosen;
    traces::Rehearsal rehearsal;

    bool operator==(const Rehearsed&) const = default;
    void fields(auto&& visit) {
      visit("cycle", cycle);
      visit("chosen", chosen);
      visit("rehearsal", rehearsal);
    }
  };

  /// The catalog and vocabulary must outlive it.
  GameDigest(const diagnosis::Catalog& catalog, const behaviors::Vocabulary& vocabulary)
      : Detector(catalog, vocabulary), series_(vocabulary.rules()) {}

  void begin(const traces::Header& header) override;
  void record(const game::State& state, const traces::Events& events) override;

  [[nodiscard]] const Series& series() const { return series_; }
  /// Of the header's players, and the neutral buildings, such as mines.
  [[nodiscard]] const std::vector<Life>& lives() const { return lives_; }
  [[nodiscard]] const std::vector<Rehearsed>& rehearsals() const { return rehearsals_; }
  /// The place among the header's players, unless it is nobody's slot.
  [[nodiscard]] std::optional<std::size_t> seat_of(int slot) const;
  [[nodiscard]] game::Cycle last_cycle() const {
    return std::max(game::Cycle(), trace().end - game::Cycle(1));
  }

 private:
  Series series_;
  std::vector<Life> lives_;
  std::map<game::UnitId, std::size_t> latest_lives_;
  std::size_t deaths_ = 0;
  std::vector<Rehearsed> rehearsals_;
};

}  // namespace jalad::exports

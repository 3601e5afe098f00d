#pragma once

#include <optional>
#include <vector>

#include "planexec/tactics/squad.h"

namespace jalad::tactics {

/// What a squad knows while it thinks. Each part is worked out on first use.
class Situation {
 public:
  Situation(Squad& thinking, Field& shared, const TacticsConfig& chosen, int& searches);

  /// Chooses its target anew if that is due, and the beat has a search to spare.
  void refresh_objective();

  const Fighters& members();
  /// The middle of its foremost rank, or without formations, of them all.
  game::Tile front_place();
  /// Steps from its middle, for some way around it.
  const game::Grid<int>& nearby();
  /// The soldiers that it could soon be fighting, and the towers that it cannot avoid.
  const Fighters& foes();
  /// Steps between it and the nearest foe.
  int gap();
  bool foes_are_coming();
  /// The foes with those that would join them, and our own fighters likewise.
  Fighters opposition();
  Fighters support();
  Fighters feared();
  bool should_flee();
  /// The ranged members whose turn it is to fire while the others run.
  Fighters cover();

  /// The nearest foe, if all are towers and a member outranges it.
  const Fighter* siege_target();
  /// The tile out of all towers' reach that is best for guarding a siege of `tower`.
  game::Tile safe_tile_near(const Fighter& tower);

  /// The first place on a route, from `first` on, that is near an enemy's soldier or tower.
  std::optional<std::size_t> danger_on(const Route& route, std::size_t first);
  bool passing_tower();
  /// Whether its middle has long stayed where it is.
  [[nodiscard]] bool stuck() const;
  /// For how long no enemy can come to its notice.
  game::Cycle nap();

  Squad& squad;
  Field& field;
  const game::View& view;
  const TacticsConfig& config;
  game::Units units;
  bool refreshed = false;  ///< The objective was chosen in this beat.
  std::vector<Intent> intents;

 private:
  bool is_foe(const Fighter& enemy);

  int& searches_;
  std::optional<Fighters> members_;
  std::optional<Fighters> foes_;
  std::optional<game::Grid<int>> nearby_;
  game::Tile low_;  // The corners of the box around its units.
  game::Tile high_;
};

}  // namespace jalad::tactics

#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "game/fog.h"
#include "game/view.h"

namespace jalad::game {

/// Where a player under fog takes the enemies to be that it has not found. While an enemy is in the
/// game and none of its buildings is known, a presumed one stands for it: a hall and a worker at
/// the nearest start place that it may have, or else a building on the ground to be searched next.
/// So there is always an enemy to face and to march on.
class Presumptions {
 public:
  /// `starts` are all the map's start places.
  explicit Presumptions(std::vector<Tile> starts) : starts_(std::move(starts)) {}

  /// The presumed units of the `enemies`, by slot. `known` is of a state that has none. It also
  /// sets what `fog` says of the search.
  std::vector<Unit> revise(const View& known, const std::vector<int>& enemies, Fog& fog);

 private:
  /// A start place that nobody is known to have, as the tiles there that are yet to be seen.
  struct Lead {
    Tile start;
    std::vector<Tile> unseen;
    int nearest = largest_number;  ///< In steps: how near any unit of ours has come to it.
    Cycle neared{};                ///< When that last shrank, or it became the first.
  };

  void find_leads(const View& known);
  void follow_leads(const View& known, const Fog& fog);
  void put_off_a_hopeless_lead(const View& known);
  [[nodiscard]] std::optional<Tile> ground_to_search(const View& known, const Fog& fog) const;
  std::optional<Tile> search(const View& known, Fog& fog);

  std::vector<Tile> starts_;
  std::optional<std::vector<Lead>> leads_;  // In the order in which they are to be visited.
  std::set<int> located_;
  Tile last_found_;  // The latest of the enemy's buildings that was known.
  std::optional<Cycle> search_since_;
  std::optional<Tile> sought_;
  Cycle sought_since_{};
};

/// A presumed unit of a role, around a tile. Nothing if the rules lack the role. Presumed units
/// have ids below all real ones; different numbers give different ids.
std::optional<Unit> presumed_unit(const View& view, std::string_view role, int owner, Tile tile,
                                  int number);

}  // namespace jalad::game

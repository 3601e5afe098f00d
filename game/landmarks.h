#pragma once

#include <optional>
#include <vector>

#include "game/geography.h"
#include "game/place.h"
#include "game/spatial.h"

namespace jalad::game {

/// Each enemy's first hall, or what it has instead.
Units enemy_bases(const View& view);
/// The middle of the nearest of those.
Tile enemy_home(const View& view);

/// Where a place is on this map.
struct Spot {
  Box anchor;
  Tile tile;
  Tile heading;  ///< Toward the enemy, of any length.
};

/// The anchors of one player in one state. Each is found on first use. The view must outlive it.
class Landmarks {
 public:
  explicit Landmarks(const View& view);

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] Tile enemy_base() const { return enemy_base_; }
  /// From home to the enemy's base over the terrain, or straight across if nobody could walk it.
  [[nodiscard]] const std::vector<Tile>& way() const;
  /// The steps to a tile from home, and from the enemy's base, likewise.
  [[nodiscard]] int from_home(Tile tile) const { return from_home_.nearest({tile}); }
  [[nodiscard]] int from_enemy(Tile tile) const { return from_enemy_.nearest({tile}); }
  /// Where the way passes nearest to a tile, and the direction that it has at such a place.
  [[nodiscard]] std::size_t nearest_on_way(Tile tile) const;
  [[nodiscard]] Tile heading_at(std::size_t index) const;

  /// The first choke point out of our base that would take a long walk to get round, or null.
  [[nodiscard]] const Choke* own_choke() const { return gateway(false); }
  [[nodiscard]] const Choke* enemy_choke() const { return gateway(true); }
  /// The mines that neither side began at, the nearest to home first.
  [[nodiscard]] Units expansions() const;
  /// In degrees: how far to the left of the way a tile is, as one comes to the enemy's base.
  [[nodiscard]] int bearing(Tile tile) const;

  /// Where this map lacks the anchor, something like it stands in. The tile is one that can be
  /// walked to, if there is one near.
  [[nodiscard]] Spot locate(const Place& place) const;
  /// The place that a tile is, from an anchor whose own offsets are 0.
  [[nodiscard]] Place from_anchor(Place anchor, Tile tile) const;
  /// The same from the anchor that explains the tile best. Flanks are only for `groups`, and
  /// `beside` only for buildings.
  [[nodiscard]] Place explain(Tile tile, bool groups) const;

 private:
  [[nodiscard]] Spot anchor_of(const Place& place) const;
  [[nodiscard]] Spot on_way(std::size_t index) const;
  [[nodiscard]] Spot at_choke(bool theirs) const;
  [[nodiscard]] const Choke* gateway(bool theirs) const;
  [[nodiscard]] const Unit* mine_by(Tile base) const;
  [[nodiscard]] const Unit* enemy_expansion() const;
  [[nodiscard]] Tile flank(int side) const;
  [[nodiscard]] std::vector<Place> anchors_near(Tile tile, bool groups) const;

  const View& view_;
  Tile enemy_base_;
  bool connected_;
  TileSet ground_;
  mutable Distances from_home_;
  mutable Distances from_enemy_;
  mutable std::vector<Tile> way_;
};

}  // namespace jalad::game

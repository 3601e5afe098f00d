#pragma once

#include <optional>
#include <vector>

#include "game/spatial.h"

namespace jalad::game {

/// What a place is like, in terms that carry over to another map. Distances are steps on foot.
/// A measure is absent when there is nothing to measure it to, or when it does not matter.
struct Surroundings {
  std::optional<int> hall;    ///< To our nearest hall.
  std::optional<int> mine;    ///< To the nearest gold mine.
  std::optional<int> forest;  ///< To the nearest tree.
  std::optional<int> front;   ///< How much nearer to the enemy it is than home.
  std::optional<int> open;    ///< The percentage of the terrain window around it that is walkable.

  bool operator==(const Surroundings&) const = default;
  void fields(auto&& visit) {
    visit("hall", hall);
    visit("mine", mine);
    visit("forest", forest);
    visit("front", front);
    visit("open", open);
  }
};

/// Measures places in one state, and judges them as building sites.
class Survey {
 public:
  /// `taken` are sites that are promised to other buildings or have proved to be blocked.
  explicit Survey(const View& view, const std::vector<Box>& taken = {});
  /// One that takes another tile for home, as for settlers on an island.
  Survey(const View& view, const std::vector<Box>& taken, Tile home);

  [[nodiscard]] Surroundings describe(Box place) const;
  /// The same measures one by one, for a search that can often stop before it has them all.
  [[nodiscard]] std::optional<int> hall(Box place) const;
  [[nodiscard]] std::optional<int> mine(Box place) const;
  [[nodiscard]] int forest(Box place) const;
  [[nodiscard]] std::optional<int> front(Box place) const;
  [[nodiscard]] int open(Box place) const;

  [[nodiscard]] const std::vector<Box>& taken() const { return taken_; }
  /// Without the sites that are taken.
  [[nodiscard]] const Passable& passable() const { return passable_; }
  /// Steps from home, or `unreachable`.
  [[nodiscard]] int from_home(Box place) const { return from_home_.nearest(place); }

  /// Corners of the places of this size that a unit can walk to, nearest to home first.
  [[nodiscard]] std::vector<Tile> places(int size, int radius) const;

  /// Whether a building there is legal and free of idle units, leaves the ways between halls and
  /// mines clear, and cuts no ground off from any other. A hall must also have a mine to itself.
  [[nodiscard]] bool good_site(TypeId type, Tile corner) const;

  /// As good_site(), but it may cut ground off.
  [[nodiscard]] bool clear_site(TypeId type, Tile corner) const;
  /// Whether it would touch another building, which makes a base hard to walk through.
  [[nodiscard]] bool crowded(Box place) const;

 private:
  [[nodiscard]] bool keeps_ground_whole(Box place) const;
  [[nodiscard]] bool serves_new_mine(Box place) const;

  const View& view_;
  std::vector<Box> taken_;
  Passable passable_;
  Grid<char> reserved_;
  TileSet ways_;  // Passable, whatever is taken.
  Box home_;
  // These search only as far as they are asked.
  mutable Distances from_home_;
  mutable Distances from_halls_;
  mutable Distances from_mines_;
  mutable Distances from_enemy_;
};

}  // namespace jalad::game

#include "planexec/tactics/forces.h"

#include <algorithm>

namespace jalad::tactics {

const game::Passable& Field::passable() {
  return passable_ ? *passable_ : passable_.emplace(game::passable_tiles(view));
}

game::Distances Field::walks_from(game::Box source) {
  if (!passable_set_) passable_set_ = game::passable_set(view);
  return {*passable_set_, {source}};
}

const std::vector<Fighter>& Field::ours() {
  return ours_ ? *ours_ : ours_.emplace(fighters_among(view.own(), view, called_up));
}

const std::vector<Fighter>& Field::theirs() {
  return theirs_ ? *theirs_ : theirs_.emplace(fighters_among(view.enemies(), view));
}

const game::Grid<char>& Field::threat() {
  if (threat_) return *threat_;
  auto& grid = threat_.emplace(view.terrain().width(), view.terrain().height());
  constexpr char most = 10;
  for (const auto& tower : theirs()) {
    if (!tower.fixed()) continue;
    tower.box.grown(tower.range + 1).for_each([&](game::Tile tile) {
      if (grid.at(tile, most) < most && distance(tower.box, {tile}) <= tower.range + 1)
        ++grid[tile];
    });
  }
  return grid;
}

}  // namespace jalad::tactics

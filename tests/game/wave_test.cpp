#include "game/wave.h"

#include <deque>

#include "game/survey.h"
#include "simulator/vicinity.h"
#include "support/random.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Box;
using game::Tile;
using game::unreachable;

/// The same search, one tile at a time.
game::Grid<int> plain_search(const game::Passable& passable, const std::vector<Box>& sources) {
  game::Grid<int> distances(passable.width(), passable.height(), unreachable);
  for (const Box& source : sources) distances.fill(source, 0);
  std::deque<Tile> waiting;
  distances.for_each([&](Tile tile) {
    if (distances[tile] == 0) waiting.push_back(tile);
  });
  for (; !waiting.empty(); waiting.pop_front()) {
    for (const Tile step : game::directions) {
      const Tile next = waiting.front() + step;
      if (distances.at(next, 0) != unreachable) continue;
      distances[next] = distances[waiting.front()] + 1;
      if (passable[next] != 0) waiting.push_back(next);
    }
  }
  return distances;
}

/// It can reach beyond the map.
Box any_box(support::Random& random, int width, int height) {
  return {{random.below(width + 2) - 2, random.below(height + 2) - 2}, 1 + random.below(4)};
}

TEST(Waves, GiveTheDistancesOfAPlainSearchOnMapsOfAnyWidth) {
  support::Random random;
  for (const int width : {1, 7, 63, 64, 65, 128, 129, 200, 256}) {
    const int height = 1 + random.below(40);
    game::Passable passable(width, height);
    passable.for_each([&](Tile tile) { passable[tile] = random.below(5) < 3 ? 1 : 0; });
    const std::vector sources{any_box(random, width, height), any_box(random, width, height)};
    const auto expected = plain_search(passable, sources);
    EXPECT_TRUE(game::walk_distances(passable, sources) == expected) << width;

    game::Distances lazy(game::TileSet(passable), sources, sources[0].grown(5));
    for (int question = 0; question < 50; ++question) {
      const Box box =
          question < 10 ? sources[0].grown(question % 3) : any_box(random, width, height);
      const int limit = random.below(2 * width);
      const int least = game::nearest_in(expected, box);
      EXPECT_EQ(lazy.nearest(box, limit), least <= limit ? least : unreachable) << width;
    }
  }
}

TEST(Waves, AroundABodyGoRoundTheUnitsThatStand) {
  support::Random random;
  for (int scene = 0; scene < 30; ++scene) {
    World start(80);
    const Tile center{random.below(80), random.below(80)};
    start.add("melee", 0, center);
    game::Passable free(80, 80, 1);
    Box{center}.grown(16).for_each([&](Tile tile) {
      if (tile == center || !free.contains(tile) || random.below(100) >= 2 * scene) return;
      start.add("worker", 1, tile);
      free[tile] = 0;
    });
    const simulator::World world(rules(), start.state, 1);
    simulator::Vicinity vicinity(world, world[game::UnitId{1}]);
    const auto distances = plain_search(free, {{center}});
    for (int question = 0; question < 20; ++question) {
      const Box target{center + Tile{random.below(41) - 20, random.below(41) - 20},
                       1 + random.below(4)};
      const int range = random.below(6);
      int least = unreachable;
      target.grown(range).for_each([&](Tile tile) {
        if (tile != center && free.at(tile, 0) != 0 && distance({tile}, target) <= range)
          least = std::min(least, distances[tile]);
      });
      const int limit = 1 + random.below(simulator::Vicinity::radius);
      EXPECT_EQ(vicinity.steps_to(target, range, limit).value_or(unreachable),
                least <= limit ? least : unreachable);
    }
  }
}

TEST(Surveys, FindTheNearestTreeAndTheOpenGroundAtAnyPlace) {
  support::Random random;
  World world(70);
  for (int tree = 0; tree < 25; ++tree)
    world.paint({{random.below(70), random.below(70)}}, game::Ground::forest);
  const auto view = world.view();
  const game::Survey survey(view);
  for (int question = 0; question < 300; ++question) {
    const Box place{{random.below(70), random.below(70)}, 1 + random.below(4)};
    int forest = 8;
    int open = 0;
    view.terrain().ground().for_each([&](Tile tile) {
      const bool tree = view.terrain()[tile] == game::Ground::forest;
      if (tree) forest = std::min(forest, distance(place, {tile}));
      if (!tree && place.grown(3).contains(tile)) ++open;
    });
    EXPECT_EQ(survey.describe(place).forest, forest);
    EXPECT_EQ(survey.describe(place).open, 100 * open / ((place.size + 6) * (place.size + 6)));
  }
}

}  // namespace
}  // namespace jalad::tests

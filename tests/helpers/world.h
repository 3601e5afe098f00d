#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "arena/arena.h"
#include "behaviors/vocabulary.h"

namespace jalad::tests {

const game::Rules& rules();
const behaviors::Vocabulary& vocabulary();
inline game::TypeId type(std::string_view role, game::Race race = game::Race::human) {
  return rules().resolve(role, race).value();
}

/// A state to set up by hand: open land, with a human in slot 0 and an orc in slot 1.
struct World {
  explicit World(int side = 32);

  /// A finished, idle unit of the owner's race.
  game::Unit& add(std::string_view role, int owner, game::Tile tile);
  void paint(game::Box box, game::Ground ground);
  /// Water from one column to another, with coast on both sides.
  void add_strait(int west, int east);
  /// A hall, two farms and `workers` for slot 0 by a mine and a forest, and a hall for slot 1.
  void add_bases(int workers);
  void count_food();

  [[nodiscard]] game::View view(int slot = 0) const { return {state, rules(), slot}; }

  game::State state;
  int last_id = 0;
};

/// The message of the InputError that `action` throws, or "no error".
std::string input_error(const std::function<void()>& action);

/// Without rehearsals and trials, which take the time of dozens of games.
arena::Venue quick_venue(arena::Venue venue = {});

behaviors::Library parse(const std::string& text);

}  // namespace jalad::tests

#pragma once

#include <string>
#include <vector>

// Who plays in which slot, and with whom.
namespace jalad::arena {

struct SeatedPlayer {
  int slot = 0;
  std::string player;

  bool operator==(const SeatedPlayer&) const = default;
};

/// The slots of each team. A slot that is in none fights alone.
using Teams = std::vector<std::vector<int>>;

struct Lineup {
  std::vector<SeatedPlayer> seats;  ///< The game's result is the first one's.
  Teams teams;

  /// From texts such as "0=jalad" and "0,1/2,3". Throws InputError as check() does, or for a text
  /// of another form.
  static Lineup parse(const std::vector<std::string>& seats, const std::string& teams);

  /// Throws InputError unless there are from two to eight different slots, each in one team at
  /// most, and the first has an enemy.
  void check() const;

  [[nodiscard]] std::vector<int> allies_of(int slot) const;
  /// Whether a slot is the first seat's or an ally's of it.
  [[nodiscard]] bool on_the_first_team(int slot) const;
  /// The names of the first seat's enemies, such as "idle + horde".
  [[nodiscard]] std::string enemies() const;
  /// The options that give it, such as "--seat 0=jalad --seat 1=idle".
  [[nodiscard]] std::string options() const;
};

}  // namespace jalad::arena

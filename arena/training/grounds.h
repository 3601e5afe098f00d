#pragma once

// The games that a training can play, and how it scores one.

#include <memory>
#include <string>
#include <vector>

#include "arena/arena.h"
#include "arena/training/logbook.h"
#include "arena/training/regimen.h"
#include "support/random.h"

namespace jalad::training {

using arena::Arena;
using arena::Fixture;
using arena::Venue;
using Known = std::shared_ptr<const planexec::Knowledge>;

/// A map, a side of it and a level of resources.
struct Start {
  Fixture game;
  game::State state;
  bool rich = false;
  bool near = false;  ///< The enemy is a short walk away.

  /// Such as "rich and near". With `traits` 1 it is only the first of those, and with 0 "all".
  [[nodiscard]] std::string kind(int traits = 2) const;
};

struct Rival {
  std::string player;    ///< On the built-in engine.
  std::string original;  ///< On Stratagus: the stock AI, if the player is a model of one.
  std::optional<int> difficulty;
};

struct Grounds {
  /// Throws InputError for a map or an opponent that there is not. `by_sea` is for the usual maps.
  Grounds(Arena& arena, const Regimen& regimen, bool by_sea);

  std::vector<Start> starts;
  /// Of every fourth map, which is kept out of the search. With fewer maps, the same as `starts`.
  std::vector<Start> unseen;
  std::vector<Rival> rivals;
};

/// Deals games so that every start meets every rival, in an order by chance and with new seeds.
class Dealer {
 public:
  /// The rival `arena::agent_name` plays with one of `peers`.
  Dealer(std::vector<Start> starts, std::vector<Rival> rivals, std::vector<Known> peers,
         support::Random random, bool originals = false);

  Fixture next();
  /// The start of the last game.
  [[nodiscard]] std::size_t start() const { return (dealt_ - 1) % starts_.size(); }
  [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }

 private:
  std::vector<Start> starts_;
  std::vector<Rival> rivals_;
  std::vector<Known> peers_;
  support::Random random_;
  bool originals_;
  std::size_t dealt_ = 0;
};

/// A game of the search ends here, which few that are won do not.
constexpr game::Cycle search_horizon{45'000};

/// Plays games, each of which ends once it is hopeless. One that breaks off is lost.
Bouts contest(Arena& arena, const std::vector<Fixture>& games, int jobs);

}  // namespace jalad::training

#include <algorithm>

#include "arena/arena.h"

namespace jalad::arena {

Lineup Fixture::lineup() const {
  Lineup all{{{slots[0], player}, {slots[1], opponent}}, teams};
  all.seats.insert(all.seats.end(), others.begin(), others.end());
  return all;
}

void Fixture::seat(Lineup lineup) {
  lineup.check();
  auto& seats = lineup.seats;
  const auto allies = lineup.allies_of(seats[0].slot);
  std::stable_partition(seats.begin(), seats.end(),
                        [&](const SeatedPlayer& one) { return !game::contains(allies, one.slot); });
  player = seats[0].player;
  opponent = seats[1].player;
  slots = {seats[0].slot, seats[1].slot};
  exact_slots = true;
  others.assign(seats.begin() + 2, seats.end());
  teams = std::move(lineup.teams);
}

void Fixture::repeat(const traces::Header& header, Teams sides) {
  Lineup played{{}, std::move(sides)};
  for (const auto& one : header.players) played.seats.push_back({one.slot, one.player});
  seat(std::move(played));
  seed = header.seed;
  difficulty = header.difficulty;
  resources = header.resources;
  fog = header.fog.value_or(false);
}

}  // namespace jalad::arena

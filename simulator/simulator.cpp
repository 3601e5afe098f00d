#include "simulator/simulator.h"

#include <set>

#include "game/sight.h"
#include "simulator/combat.h"
#include "simulator/spells.h"
#include "simulator/tasks.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::simulator {
namespace {

game::State seated(game::State map, const std::vector<game::Seat>& seats) {
  std::vector<game::PlayerState> players;
  for (const auto& seat : seats) {
    if (std::ranges::count(map.players, seat.slot, &game::PlayerState::slot) == 0) {
      throw support::InputError("slot {} has no units on this map; choose others with --slots",
                                seat.slot);
    }
    players.emplace_back(map.player(seat.slot)).allies = seat.allies;
  }
  map.players = std::move(players);
  std::erase_if(map.units, [&](const game::Unit& unit) {
    return unit.owner != game::neutral_slot &&
           std::ranges::count(seats, unit.owner, &game::Seat::slot) == 0;
  });
  // A terrain finds its regions on first use, so two games must not share one.
  map.terrain = map.terrain->with({});
  return map;
}

}  // namespace

Simulator::Simulator(const game::Rules& rules, const game::State& map, std::array<int, 2> slots,
                     int seed)
    : Simulator(rules, map, game::Setup{.seats = {{{slots[0]}, {slots[1]}}}, .seed = seed}) {}

Simulator::Simulator(const game::Rules& rules, const game::State& map, const game::Setup& setup)
    : world_(rules, seated(map, setup.all_seats()), setup.seed), movement_(world_) {
  world_.fog = setup.fog;
  publish();
}

void Simulator::set_difficulty(int level) {
  if (level <= last_fair_difficulty) return;
  constexpr int seconds = 60;
  const bool highest = level == game::highest_difficulty;
  world_.pace = highest ? 150 : 120;
  gifts_ = highest ? game::Resources{100, 75, 50} : game::Resources{50, 35, 25};
  for (const auto resource : game::all_resources) gifts_[resource] *= seconds;
}

void Simulator::advance(const std::vector<game::Order>& orders) {
  // In one beat, a unit makes at most one other a cycle.
  const auto most = world_.bodies.size() + world_.living.size() * game::beat.count();
  if (world_.bodies.capacity() < most) world_.bodies.reserve(2 * most);

  for (const auto& order : orders) {
    for (const auto id : order.actors) {
      if (world_[id].alive()) give(world_, world_[id], order);
    }
  }
  for (const auto id : std::exchange(doomed_, {})) {
    if (world_[id].in_the_open()) world_.kill(world_[id]);
  }
  constexpr Cycle minute = std::chrono::minutes(1);
  for (const auto resource : game::all_resources) {
    const auto given_by = [&](Cycle time) {
      return long{gifts_[resource]} * time.count() / minute.count();
    };
    for (const int side : world_.foes[0]) {
      world_.players[side].stock[resource] +=
          static_cast<int>(given_by(world_.now + game::beat) - given_by(world_.now));
    }
  }

  const auto wake_of = [&](UnitId id) { return world_.wakes[static_cast<std::size_t>(id)]; };
  world_.timetable.begin(world_.now);
  for (const auto id : world_.living) world_.timetable.note(id, wake_of(id));
  for (const Cycle end = world_.now + game::beat; world_.now < end; ++world_.now) {
    world_.timetable.for_each_due(world_.now, [&](UnitId id) {
      if (wake_of(id) <= world_.now && world_[id].alive()) act(world_, movement_, world_[id]);
    });
    land_strikes(world_);
    work_spells(world_);
  }
  age_spells(world_);
  for (auto* ids : {&world_.living, &world_.buildings})
    std::erase_if(*ids, [&](UnitId id) { return !world_[id].alive(); });
  publish();
}

void Simulator::publish() {
  state_.cycle = world_.now;
  state_.terrain = world_.terrain;
  state_.players = world_.players;
  state_.units.clear();
  for (const auto id : world_.living)
    show_task(world_, world_[id], state_.units.emplace_back(world_[id].unit));
  if (!world_.fog) return;
  world_.in_sight.clear();
  for (const auto& player : state_.players)
    world_.in_sight.push_back(game::tiles_in_sight(state_, *world_.rules, player.slot));
}

std::vector<std::string> left_out(const game::State& map, std::array<int, 2> slots,
                                  const game::Rules& rules) {
  std::set<std::string> unknown;
  for (const auto& unit : map.units) {
    if (!game::contains(slots, unit.owner)) continue;
    for (const auto& spell : rules[unit.type].spells) {
      if (rules.magic(spell.name) == nullptr) unknown.insert(rules[unit.type].name);
    }
  }
  std::vector<std::string> missing;
  if (!unknown.empty())
    missing.push_back("the spells (of " + support::join({unknown.begin(), unknown.end()}, ", ") +
                      "), which the rules file does not describe");
  return missing;
}

}  // namespace jalad::simulator

#include "simulator/simulator.h"

#include <set>

#include "simulator/combat.h"
#include "simulator/spells.h"
#include "simulator/tasks.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::simulator {
namespace {

game::State seated(game::State map, std::array<int, 2> slots) {
  for (const int slot : slots) {
    if (std::none_of(map.players.begin(), map.players.end(),
                     [&](const auto& player) { return player.slot == slot; })) {
      throw support::InputError("slot {} has no units on this map; choose others with --slots",
                                slot);
    }
  }
  map.players = {map.player(slots[0]), map.player(slots[1])};
  std::erase_if(map.units, [&](const game::Unit& unit) {
    return unit.owner != game::neutral_slot && !game::contains(slots, unit.owner);
  });
  // A terrain finds its regions on first use, so two games must not share one.
  map.terrain = map.terrain->with({});
  return map;
}

}  // namespace

Simulator::Simulator(const game::Rules& rules, const game::State& map, std::array<int, 2> slots,
                     int seed)
    : world_(rules, seated(map, slots), seed), movement_(world_) {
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
    world_.players[1].stock[resource] +=
        static_cast<int>(given_by(world_.now + game::beat) - given_by(world_.now));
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

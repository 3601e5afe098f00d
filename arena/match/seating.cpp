#include "arena/match/seating.h"

#include "game/legality.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

bool has_unit(const game::State& state, int slot, auto&& wanted) {
  return std::any_of(state.units.begin(), state.units.end(),
                     [&](const game::Unit& unit) { return unit.owner == slot && wanted(unit); });
}

bool is_seated(const game::State& state, int slot) {
  return has_unit(state, slot, [](const game::Unit& /*unit*/) { return true; });
}

/// What keeps a player who has no soldiers from ever getting any.
std::optional<std::string> handicap_of(const game::View& view) {
  const auto has = [&](auto&& test) {
    return game::any_of(view.own(), [&](const game::Unit& unit) { return test(view.type(unit)); });
  };
  if (has([](const game::Type& type) { return type.weapon && !type.is_worker(); }))
    return std::nullopt;
  const auto& stock = view.me().stock;
  const auto lacks = [&](const char* role) -> std::optional<std::string> {
    const auto id = view.resolve(role);
    if (id && !game::obtainable(view, *id)) return fmt::format("may not have a {}", role);
    if (!id || stock.covers(view.rules()[*id].cost)) return std::nullopt;
    return fmt::format("cannot pay for a {} with {} gold and {} wood (give --resources low)", role,
                       stock.gold, stock.wood);
  };
  const bool worker = has([](const game::Type& type) { return type.is_worker(); });
  const bool hall = has([](const game::Type& type) { return type.is_hall(); });
  if (worker != hall) return lacks(worker ? "hall" : "worker");
  const auto barracks = view.resolve("barracks");
  if (worker && view.mines().empty() && barracks && view.count(*barracks) == 0) {
    const auto lack = lacks("barracks");
    return lack ? std::optional("has no mine and " + *lack) : lack;
  }
  if (worker || has([](const game::Type& type) { return !type.buttons.empty(); }))
    return std::nullopt;
  const auto& all = view.rules().all();
  const bool trains = std::any_of(all.begin(), all.end(), [&](game::TypeId id) {
    const auto& makers = view.rules().makers(id);
    return view.rules()[id].is_soldier() &&
           std::any_of(makers.begin(), makers.end(),
                       [&](game::TypeId maker) { return view.count(maker) > 0; });
  });
  return trains ? std::nullopt : std::optional<std::string>("has no worker, hall or soldier");
}

}  // namespace

void check_slots(const Slots& slots) {
  if (slots[0] == slots[1] || std::min(slots[0], slots[1]) < 0 ||
      std::max(slots[0], slots[1]) >= game::player_slots) {
    throw support::InputError("--slots takes two different numbers from 0 to {}, such as 1,0",
                              game::player_slots - 1);
  }
}

Slots slots_on(const game::State& map, const game::Rules& rules, const Slots& wanted) {
  if ((wanted != Slots{0, 1} && wanted != Slots{1, 0}) || (is_seated(map, 0) && is_seated(map, 1)))
    return wanted;
  std::vector<int> seated;
  for (int slot = 0; slot < game::player_slots; ++slot) {
    if (is_seated(map, slot)) seated.push_back(slot);
  }
  if (seated.size() < 2) return wanted;
  std::stable_partition(seated.begin(), seated.end(), [&](int slot) {
    return has_unit(map, slot,
                    [&](const game::Unit& unit) { return rules[unit.type].is_worker(); });
  });
  std::sort(seated.begin(), seated.begin() + 2);
  return {seated.at(wanted[0]), seated.at(wanted[1])};
}

void check_start(const game::State& start, std::span<const int> slots, const std::string& map) {
  for (const int slot : slots) {
    if (!is_seated(start, slot)) {
      throw support::InputError("{}: slot {} has no units on this map; choose others with {}", map,
                                slot, slots.size() > 2 ? "--seat" : "--slots");
    }
  }
}

std::vector<std::string> doubts_about(const game::State& start, const game::Rules& rules,
                                      std::span<const int> slots) {
  std::vector<std::string> doubts;
  for (const int slot : slots) {
    if (const auto handicap = handicap_of({start, rules, slot}))
      doubts.push_back(fmt::format("slot {} {}, so it cannot make an army", slot, *handicap));
  }
  return doubts;
}

Teams teams_in(const game::State& state) {
  Lineup found;
  for (const auto& player : state.players) {
    if (player.allies.empty() || !found.allies_of(player.slot).empty()) continue;
    found.teams.emplace_back(player.allies).push_back(player.slot);
  }
  return found.teams;
}

std::vector<game::Tile> start_places(const std::optional<wargus_files::MapFile>& map,
                                     const game::State& start, const game::Rules& rules) {
  if (map) return map->starts;
  std::vector<game::Tile> homes;
  for (const auto& player : start.players)
    homes.push_back(game::View(start, rules, player.slot).home());
  std::ranges::sort(homes);
  return homes;
}

std::vector<std::string> remarks_on(const wargus_files::MapFile& map, const game::Rules& rules) {
  const auto slots = slots_on(map.start, rules, {0, 1});
  auto remarks = is_seated(map.start, slots[0]) && is_seated(map.start, slots[1])
                     ? doubts_about(map.start, rules, slots)
                     : std::vector<std::string>{"a game needs two slots that have units"};
  if (!map.left_out.empty())
    remarks.push_back("the built-in engine leaves out " + support::join(map.left_out, " and "));
  if (!map.unconverted.empty()) remarks.push_back(unconverted_remark(map));
  return remarks;
}

std::string unconverted_remark(const wargus_files::MapFile& map) {
  return "as in Wargus, it is played without " + support::join(map.unconverted, " and ");
}

}  // namespace jalad::arena

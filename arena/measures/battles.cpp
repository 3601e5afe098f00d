#include "arena/measures/battles.h"

#include "game/legality.h"
#include "planexec/tactics/squads.h"
#include "stratagus_bridge/files/map_file.h"
#include "support/error.h"
#include "support/random.h"
#include "support/temporary_folder.h"

namespace jalad::arena {
namespace {

using game::Tile;

constexpr int field_side = 64;
constexpr std::array sizes{4, 8, 12, 20, 30};
constexpr game::Cycle longest_battle{9000};
/// Each army stands somewhere in a square of this side.
constexpr int camp_side = 9;
constexpr int rocks = 3;

Tile opposite(Tile tile, int size = 1) {
  return {field_side - size - tile.x, field_side - size - tile.y};
}

/// At least two kinds, with melee or cavalry and ranged among them.
std::map<std::string, int> mix(int size, support::Random& random) {
  const int siege = size >= 8 && random.one_in(2) ? 1 + random.below(size / 8) : 0;
  const int ranged = std::max(1, size * (20 + random.below(41)) / 100);
  const int front = size - siege - ranged;
  const int cavalry = random.one_in(2) ? random.below(front + 1) : 0;
  std::map<std::string, int> army{
      {"melee", front - cavalry}, {"cavalry", cavalry}, {"ranged", ranged}, {"siege", siege}};
  std::erase_if(army, [](const auto& kind) { return kind.second == 0; });
  return army;
}

game::State field_for(const std::map<std::string, int>& army, support::Random& random,
                      const game::Rules& rules) {
  const auto race = random.one_in(2) ? game::Race::human : game::Race::orc;
  game::Grid ground(field_side, field_side, game::Ground::land);
  for (int i = 0; i < rocks; ++i) {
    const game::Box rock{{19 + random.below(10), 8 + random.below(field_side - 20)},
                         2 + random.below(3)};
    ground.fill(rock, game::Ground::rock);
    ground.fill({opposite(rock.corner, rock.size), rock.size}, game::Ground::rock);
  }
  game::State map{.terrain = std::make_shared<game::Terrain>(ground),
                  .players = {{0, race}, {1, race}}};
  const auto add = [&](const std::string& role, Tile tile) {
    const auto type = rules.require(role, race);
    map.units.push_back({.type = type, .owner = 0, .tile = tile});
    map.units.push_back({.type = type, .owner = 1, .tile = opposite(tile, rules[type].size)});
  };
  const Tile camp{6, 8 + random.below(field_side - 16 - camp_side)};
  add("farm", {0, camp.y});
  std::vector<Tile> free;
  game::Box{camp, camp_side}.for_each([&](Tile tile) { free.push_back(tile); });
  for (const auto& [role, count] : army) {
    for (int i = 0; i < count; ++i) {
      const auto place = free.begin() + random.below(static_cast<int>(free.size()));
      add(role, *place);
      free.erase(place);
    }
  }
  return map;
}

game::Units soldiers(const game::View& view) {
  return game::only(view.own(),
                    [&](const game::Unit& unit) { return view.type(unit).is_soldier(); });
}

int army_health(const game::View& view) {
  int sum = 0;
  for (const auto* unit : soldiers(view)) sum += unit->hit_points;
  return sum;
}

}  // namespace

Battle fight_battle(int seed, const tactics::TacticsConfig& config, const EngineMaker& make_engine,
                    const game::Rules& rules) {
  support::Random random{static_cast<std::uint64_t>(seed)};
  Battle battle{seed, sizes.at(static_cast<unsigned>(seed) / 2 % sizes.size())};
  const auto army = mix(battle.size, random);
  for (const auto& [role, count] : army)
    battle.army += fmt::format("{}{} {}", battle.army.empty() ? "" : ", ", count, role);
  const support::TemporaryFolder folder;
  wargus_files::write_map(folder / "battle.smp", field_for(army, random, rules), rules);
  const auto engine = make_engine({folder / "battle.smp", {{{0, ""}, {1, ""}}}, seed});

  const int ours = seed & 1;
  const auto view_of = [&](int slot) { return game::View(engine->state(), rules, slot); };
  const int full = army_health(view_of(ours));
  std::array<tactics::Squads, 2> sides;
  while (army_health(view_of(0)) > 0 && army_health(view_of(1)) > 0 &&
         engine->state().cycle < longest_battle) {
    std::vector<game::Order> orders;
    for (const int slot : {0, 1}) {
      const auto view = view_of(slot);
      game::Referee referee(view);
      for (auto& command :
           sides.at(slot).act(view, {{1, 0, game::ids(soldiers(view)), "army"}},
                              slot == ours ? config : tactics::TacticsConfig::plain())) {
        if (!referee.refusal(command.order)) orders.push_back(std::move(command.order));
      }
    }
    engine->advance(orders);
  }
  battle.won = army_health(view_of(1 - ours)) == 0 && army_health(view_of(ours)) > 0;
  battle.health_percent =
      100 * (army_health(view_of(ours)) - army_health(view_of(1 - ours))) / full;
  return battle;
}

}  // namespace jalad::arena

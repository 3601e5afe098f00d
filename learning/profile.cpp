#include "learning/profile.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/walls.h"

namespace jalad::learning {
namespace {

using namespace std::chrono_literals;
using game::Tile;
using game::Unit;
using game::View;

/// In tiles, around home and around the enemy's base.
constexpr int home_zone = 15;
constexpr int enemy_zone = 14;
constexpr int siege_zone = 27;
/// Units that enter within this time of the first are one incursion.
constexpr game::Cycle incursion_time = 25s;
constexpr int large_incursion = 6;
/// A soldier that is on the same tile at two looks this far apart is standing.
constexpr game::Cycle standing_time = 20s;
constexpr int fewest_standing = 3;
constexpr int doorstep_zone = 9;

bool is_milestone(const game::Type& type, int count) {
  return type.kind == game::Kind::unit ? count == 1 || (count % 5 == 0 && count <= 20) : count <= 3;
}

struct Entry {
  game::Cycle cycle{};
  game::UnitId unit{};
  std::string role;
  int bearing = 0;
  game::Cycle set_out{};
  game::Cycle lingered{};
  bool returned = false;
};

std::vector<Entry> entries_of(const Demonstration& game) {
  std::vector<Entry> entries;
  std::map<game::UnitId, std::size_t> inside;
  std::set<game::UnitId> builders;
  std::map<game::UnitId, game::Cycle> at_home;
  std::map<game::UnitId, game::Cycle> afar;
  // Once the enemy's first hall has fallen, the rest is mopping up.
  Tile base = enemy_home(game.views()[0]);
  for (const auto& view : game.views()) {
    const bool hall =
        game::any_of(view.enemies(), [&](const Unit& unit) { return view.type(unit).is_hall(); });
    if (entries.empty() && hall) base = enemy_home(view);
    for (const Unit* unit : view.own()) {
      if (view.type(*unit).is_building()) continue;
      if (auto& last = at_home.try_emplace(unit->id, view.now()).first->second;
          steps(unit->tile, view.home()) <= home_zone)
        last = view.now();
      if (auto& last = afar.try_emplace(unit->id, view.now()).first->second;
          steps(unit->tile, base) > siege_zone ||
          2 * steps(unit->tile, view.home()) <= steps(unit->tile, base))
        last = view.now();
      const auto known = inside.find(unit->id);
      const bool theirs = steps(unit->tile, base) < steps(unit->tile, view.home());
      if (known == inside.end() && theirs && game::in_reach({unit->tile}, {base}, enemy_zone)) {
        inside[unit->id] = entries.size();
        entries.push_back({view.now(), unit->id, view.rules().role_of(unit->type),
                           game::Landmarks(view).bearing(unit->tile), at_home[unit->id],
                           view.now() - afar[unit->id]});
      } else if (known != inside.end() && view.inside(*unit) && theirs) {
        builders.insert(unit->id);
      } else if (known != inside.end() && !theirs && steps(unit->tile, base) > enemy_zone + 4) {
        entries[known->second].returned = true;
        inside.erase(known);
      }
    }
  }
  std::erase_if(entries, [&](const Entry& entry) { return builders.contains(entry.unit); });
  return entries;
}

Incursion incursion_of(std::span<const Entry> entries) {
  Incursion incursion{.start = entries[entries.size() / 2].set_out,
                      .size = static_cast<int>(entries.size())};
  std::vector<int> bearings;
  std::vector<game::Cycle> waits;
  for (const auto& entry : entries) {
    ++incursion.roles[entry.role];
    incursion.returned += entry.returned ? 1.0 / incursion.size : 0;
    bearings.push_back(entry.bearing);
    waits.push_back(entry.lingered);
  }
  std::sort(bearings.begin(), bearings.end());
  std::sort(waits.begin(), waits.end());
  incursion.lingered = std::chrono::duration<double>(waits[waits.size() * 2 / 3]).count();
  // The lesser arm of a pincer can be a fifth of it.
  const auto stragglers = (bearings.size() - 1) / 5;
  incursion.spread = bearings[bearings.size() - 1 - stragglers] - bearings[stragglers];
  incursion.bearing = std::abs(bearings[bearings.size() / 2]);
  return incursion;
}

/// The main one is the first large one, or else the largest.
void note_incursions(const Demonstration& game, Profile& profile) {
  const auto entries = entries_of(game);
  profile.main.start = game.end();
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = std::find_if(first, entries.end(), [&](const Entry& entry) {
      return entry.cycle - first->cycle > incursion_time;
    });
    const auto incursion = incursion_of({std::exchange(first, last), last});
    if (profile.first.size == 0) profile.first = incursion;
    if (incursion.size > profile.main.size) profile.main = incursion;
    if (profile.main.size >= large_incursion) return;
  }
}

/// Where a mill or a farm stands is mostly a matter of the map, and so is a hall that comes late.
void note_site(const Unit& building, const View& view, Profile& profile) {
  const auto& type = view.type(building);
  const auto& role = view.rules().role_of(building.type);
  const Tile site = view.box(building).center();
  if (type.is_hall() &&
      !game::any_of(view.own(), [&](const Unit& unit) { return view.type(unit).is_soldier(); }))
    ++profile.places[role + " early"];
  if (!type.stores.empty() || type.supply > 0 || steps(site, view.home()) <= home_zone ||
      3 * steps(site, view.home()) < 2 * steps(site, enemy_home(view)))
    return;
  ++profile.places[role + " forward"];
}

void note_products(const Demonstration& game, Profile& profile) {
  std::set<std::pair<game::UnitId, game::TypeId>> known;
  std::optional<game::Cycle> settled;
  int units = 0;
  for (const auto& view : game.views()) {
    const auto note = [&](game::UnitId id, game::TypeId made) {
      if (!known.emplace(id, made).second || &view == game.views().data()) return false;
      const auto& role = view.rules().role_of(made);
      const auto& type = view.rules()[made];
      if (!settled) return false;
      const int count = static_cast<int>(++profile.made[role]);
      units += type.kind == game::Kind::unit ? 1 : 0;
      if (view.now() <= profile.main.start) {
        ++profile.made_at_attack[role];
        profile.army += type.is_soldier() ? 1 : 0;
      }
      if (!is_milestone(type, count)) return true;
      const auto name = fmt::format("{} {}", role, count);
      profile.times[name] = std::chrono::duration<double>(view.now() - *settled).count();
      profile.sizes[name] = units;
      return true;
    };
    for (const auto upgrade : view.me().researched) note({}, upgrade);
    for (const Unit* unit : view.own()) {
      const auto& type = view.type(*unit);
      if (!note(unit->id, unit->type) || type.made_with != game::OrderKind::build) continue;
      if (view.now() <= profile.main.start) note_site(*unit, view, profile);
    }
    if (!settled && game::any_of(view.depots(), std::mem_fn(&Unit::complete))) settled = view.now();
  }
}

/// Once the enemy has come, soldiers stand wherever the fight ended, which says nothing.
void note_positions(const Demonstration& game, Profile& profile) {
  bool attacked = false;
  for (auto cycle = standing_time; cycle < profile.main.start; cycle += standing_time) {
    const auto& view = game.at(cycle);
    attacked = attacked || !view.threats().empty();
    const int standing = game::count_if(view.own(), [&](const Unit& unit) {
      const Unit* before = game.at(cycle - standing_time).find(unit.id);
      // Those who stand by the barracks have not been sent anywhere.
      return view.type(unit).is_soldier() && before != nullptr && before->tile == unit.tile &&
             steps(unit.tile, view.home()) > doorstep_zone &&
             !game::any_of(view.buildings(), [&](const Unit& building) {
               return view.type(building).supply == 0 &&
                      in_reach(view.box(building), {unit.tile}, 4);
             });
    });
    const auto wall = game::may_have_a_wall(view) ? std::ssize(wall_of(game::Landmarks(view))) : 0;
    for (const auto& [name, amount] :
         {std::pair<const char*, long>{"wall", wall}, {"post", attacked ? 0 : standing}}) {
      if (amount >= fewest_standing)
        profile.places[name] = std::max<double>(profile.places[name], amount);
    }
  }
  const auto& before = game.at(profile.main.start - standing_time);
  const auto& later = game.at(profile.main.start + standing_time);
  profile.reserve = game::count_if(later.own(), [&](const Unit& unit) {
    const Unit* was = before.find(unit.id);
    return later.type(unit).is_soldier() && was != nullptr && steps(was->tile, unit.tile) <= 2 &&
           profile.main.size > 0;
  });
}

}  // namespace

Profile::Profile(const Demonstration& game) {
  note_incursions(game, *this);
  note_products(game, *this);
  note_positions(game, *this);
}

}  // namespace jalad::learning

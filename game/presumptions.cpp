#include "game/presumptions.h"

#include <algorithm>
#include <tuple>

namespace jalad::game {
namespace {

using namespace std::chrono_literals;

/// In tiles: a building or a mine this near to a start place belongs to it.
constexpr int base_radius = 14;
/// A hall stands about this far from the middle of its mine.
constexpr int hall_distance = 5;
/// In a search, the ground by a mine seems this many steps nearer.
constexpr int pull_of_a_mine = 30;
/// A place that we come no nearer to in this time is left for another.
constexpr Cycle search_patience = 300s;
/// Below the ids of oil patches.
constexpr int first_presumed_id = -1'000'000;

/// A start place, and the ground round its mine, where a hall may have been put.
std::vector<Tile> tiles_to_see(const View& view, Tile start) {
  std::vector<Tile> tiles{start};
  const Unit* mine = least(view.mines(), [&](const Unit& one) { return steps(one.tile, start); });
  if (mine == nullptr || steps(mine->tile, start) > base_radius) return tiles;
  for (std::size_t i = 0; i < directions.size(); i += 2) {
    const Tile tile = view.box(*mine).center() +
                      Tile{directions[i].x * hall_distance, directions[i].y * hall_distance};
    if (view.terrain().region(tile) == view.terrain().region(start)) tiles.push_back(tile);
  }
  std::ranges::stable_sort(tiles, {}, [&](Tile tile) { return steps(tile, start); });
  return tiles;
}

Units buildings_of(const View& view, int slot) {
  return only(view.all_buildings(), [&](const Unit& unit) { return unit.owner == slot; });
}

}  // namespace

std::optional<Unit> presumed_unit(const View& view, std::string_view role, int owner, Tile tile,
                                  int number) {
  const auto id = view.rules().resolve(role, view.player(owner).race);
  if (!id) return std::nullopt;
  const auto& type = view.rules()[*id];
  const auto& terrain = view.terrain();
  // What can be got at is judged by a unit's corner, so that is on the tile's own ground if it can
  // be.
  std::optional<std::tuple<bool, int, Tile>> best;
  Box{tile - Tile{type.size - 1, type.size - 1}, type.size}.for_each([&](Tile corner) {
    const Box box{corner, type.size};
    if (!terrain.ground().contains(corner) ||
        !terrain.ground().contains(corner + Tile{box.size - 1, box.size - 1}))
      return;
    const Tile off = box.center() - tile;
    const std::tuple option{terrain.region(corner) != terrain.region(tile) ||
                                wet(terrain[corner]) != wet(terrain[tile]),
                            dot(off, off), corner};
    if (!best || option < *best) best = option;
  });
  if (!best) return std::nullopt;
  return Unit{.id = UnitId{first_presumed_id - number},
              .type = *id,
              .owner = owner,
              .tile = std::get<Tile>(*best),
              .hit_points = type.hit_points,
              .known = Known::presumed};
}

void Presumptions::find_leads(const View& known) {
  auto free = starts_;
  const auto take = [&](Tile home) {
    const auto nearest =
        std::ranges::min_element(free, {}, [&](Tile one) { return steps(one, home); });
    if (nearest != free.end() && steps(*nearest, home) <= base_radius) free.erase(nearest);
  };
  take(known.home());
  for (const int ally : known.me().allies) take(View(known.state(), known.rules(), ally).home());
  const auto& terrain = known.terrain();
  std::ranges::sort(free, {}, [&](Tile start) {
    return std::tuple(terrain.region(start) != terrain.region(known.home()),
                      distance({start}, {known.home()}), start);
  });
  leads_.emplace();
  for (const Tile start : free) leads_->push_back({start, tiles_to_see(known, start)});
  last_found_ = known.home();
}

void Presumptions::follow_leads(const View& known, const Fog& fog) {
  for (const Unit* building : known.all_buildings()) {
    if (!known.me().fights(building->owner) || known.type(*building).wall) continue;
    if (building->known == Known::seen) last_found_ = building->tile;
    if (located_.contains(building->owner)) continue;
    const auto apart = [&](const Lead& lead) { return steps(lead.start, building->tile); };
    const auto lead = std::ranges::min_element(*leads_, {}, apart);
    const bool explains = lead != leads_->end() && apart(*lead) <= base_radius;
    if (explains) leads_->erase(lead);
    if (explains || known.type(*building).is_hall()) located_.insert(building->owner);
  }
  for (auto& lead : *leads_)
    std::erase_if(lead.unseen,
                  [&](Tile one) { return fog.in_sight.has_some_of(Box{one}.grown(1)); });
  std::erase_if(*leads_, [](const Lead& lead) { return lead.unseen.empty(); });
}

/// A start place can be barred in a way that the terrain does not show, as by a mine in a lane.
void Presumptions::put_off_a_hopeless_lead(const View& known) {
  if (leads_->size() < 2) return;
  auto& first = leads_->front();
  for (const Unit* unit : known.own()) {
    if (const int apart = steps(unit->tile, first.start); apart < first.nearest)
      std::tie(first.nearest, first.neared) = std::pair(apart, known.now());
  }
  if (known.now() - first.neared <= search_patience) return;
  first.nearest = largest_number;
  std::rotate(leads_->begin(), leads_->begin() + 1, leads_->end());
}

/// First the land that we are on. Then other land and the sea take turns, so that neither can keep
/// the search from the other, and of each the places by a mine or oil come first.
std::optional<Tile> Presumptions::ground_to_search(const View& known, const Fog& fog) const {
  const auto& terrain = known.terrain();
  std::set<int> ours;
  std::set<int> mined;
  for (const Unit* unit : known.own()) ours.insert(terrain.region(unit->tile));
  for (const Unit* mine : known.mines()) mined.insert(terrain.region(mine->tile));
  const auto sources = only(known.all_buildings(),
                            [&](const Unit& one) { return known.type(one).gives.has_value(); });
  std::optional<std::tuple<int, int, Tile>> best;
  fog.looks.for_each([&](Tile tile) {
    const int region = terrain.region(tile);
    if ((region == 0 && terrain[tile] != Ground::water) ||
        fog.looks.seen_since(tile, *search_since_))
      return;
    const bool rich = any_of(sources, [&](const Unit& source) {
      return in_reach(known.box(source), {tile}, region == 0 ? 0 : hall_distance);
    });
    const bool seas_turn = known.now() / search_patience % 2 == 1;
    const int rank = region != 0 && ours.contains(region)
                         ? 0
                         : ((region == 0) == seas_turn ? 1 : 3) +
                               ((region == 0 ? rich : mined.contains(region)) ? 0 : 1);
    const std::tuple option{rank, steps(tile, last_found_) - (rich ? pull_of_a_mine : 0), tile};
    if (!best || option < *best) best = option;
  });
  return best ? std::optional(std::get<Tile>(*best)) : std::nullopt;
}

std::optional<Tile> Presumptions::search(const View& known, Fog& fog) {
  const Cycle now = known.now();
  if (!search_since_ || (sought_ && now - sought_since_ > search_patience)) {
    search_since_ = now;
    sought_.reset();
  }
  if (sought_ && !fog.in_sight.has(*sought_)) return sought_;
  if (sought_) last_found_ = *sought_;
  sought_ = ground_to_search(known, fog);
  if (!sought_) {
    search_since_ = now;
    sought_ = ground_to_search(known, fog);
  }
  sought_since_ = now;
  return sought_;
}

std::vector<Unit> Presumptions::revise(const View& known, const std::vector<int>& enemies,
                                       Fog& fog) {
  if (!leads_) find_leads(known);
  follow_leads(known, fog);
  put_off_a_hopeless_lead(known);
  std::vector<Unit> presumed;
  const auto presume = [&](const char* role, int owner, Tile tile) {
    if (const auto unit =
            presumed_unit(known, role, owner, tile, static_cast<int>(presumed.size())))
      presumed.push_back(*unit);
  };
  auto lead = leads_->begin();
  std::optional<int> lost;
  for (const int slot : enemies) {
    if (!located_.contains(slot) && lead != leads_->end()) {
      const Tile tile = fog.leads.emplace_back(lead++->unseen.front());
      presume("hall", slot, tile);
      presume("worker", slot, tile);
    } else if (!lost && buildings_of(known, slot).empty()) {
      lost = slot;
    }
  }
  // What is known comes first, and the search after it.
  if (!lost || !presumed.empty() || any_of(known.all_buildings(), [&](const Unit& one) {
        return known.me().fights(one.owner);
      })) {
    search_since_.reset();
    return presumed;
  }
  // Where all is in sight, the enemy is hidden in some other way.
  const Tile tile = search(known, fog).value_or(last_found_);
  presume(wet(known.terrain()[tile]) ? "tanker" : "farm", *lost, tile);
  fog.search_since = search_since_;
  return presumed;
}

}  // namespace jalad::game

#include "arena/opponents/rush/camp.h"

#include <fmt/format.h>

#include <algorithm>

#include "behaviors/sensors.h"
#include "behaviors/unit_class.h"
#include "game/spatial.h"

namespace jalad::opponents {

namespace {

using game::Resource;
using game::Unit;

constexpr int most_workers = 18;
constexpr int soldiers_wanted = 40;
/// The first barracks is built at so many workers, and another at twice as many.
constexpr int workers_per_barracks = 8;
constexpr int spare_food = 2;
constexpr int enough_wood = 900;
constexpr int workers_per_cutter = 3;
constexpr int wave = 10;
constexpr int beats_a_turn = 4;
/// A worker that has gathered more than this brings it in before it changes its work.
constexpr int small_load = 20;
constexpr int flight = 6;

}  // namespace

Camp::Camp(Works& works, const game::View& seen)
    : view(seen),
      hands_(works, seen),
      raiders_(behaviors::UnitClass(seen.rules(), "threat").enemies(seen)) {
  const auto workers = game::only(view.own(), [&](const Unit& unit) { return is_worker(unit); });
  const int count = static_cast<int>(workers.size());
  if (hands_.planned("hall") == 0) {
    due_ = "hall";
    due_label_ = "have(1, hall)";
  } else if (view.spare_food() < spare_food && !hands_.heading_for("farm")) {
    due_ = "farm";
    due_label_ = fmt::format("food({})", spare_food);
  } else if (const int barracks = hands_.planned("barracks");
             barracks < std::min(count, most_workers) / workers_per_barracks) {
    due_ = "barracks";
    due_label_ = fmt::format("have({}, barracks)", barracks + 1);
  }
  if (due_) saving_ = hands_.type(*due_).cost;
  if (due_ && !hands_.affordable(*due_)) due_.reset();

  const int idle =
      game::count_if(view.own(), [&](const Unit& unit) { return unit.idle() && is_soldier(unit); });
  wave_ready_ = idle >= wave && !raided();
  const bool barred = 2 * hands_.own("army") >= wave && !game::enemy_reachable(view);
  if (const auto trees = barred && view.now() % (beats_a_turn * game::beat) < game::beat
                             ? game::trees_in_the_way(view)
                             : std::vector<game::Tile>();
      !trees.empty())
    tree_ = trees[0];
  const int wood = view.me().stock.wood;
  const int cutters = std::max(wood < enough_wood || barred ? count / workers_per_cutter : 0,
                               wood < saving_.wood && view.me().stock.gold >= saving_.gold ? 1 : 0);
  if (cutters > 0 && count > 0) first_cutter_ = workers[count - cutters]->id;
}

bool Camp::in_danger(const Unit& worker) const {
  return raided() && !view.inside(worker) && !behaviors::dangers_to(view, worker).empty();
}

bool Camp::has_turn(const Unit& unit) const {
  // An id tells how many units the enemy has made, which is not known under fog.
  const auto number = view.fog() == nullptr
                          ? static_cast<long>(unit.id)
                          : std::ranges::find(view.own(), &unit) - view.own().begin();
  return (view.now() / game::beat + number) % beats_a_turn == 0;
}

std::optional<std::string> Camp::recruit_for(const Unit& building) const {
  if (!building.idle() || !hands_.free(building)) return std::nullopt;
  for (const auto& [role, wanted] :
       {std::pair{"worker", most_workers}, {"melee", soldiers_wanted}}) {
    auto price = saving_;
    price += hands_.type(role).cost;
    if (game::contains(view.rules().makers(view.require(role)), building.type) &&
        hands_.funds.gold >= price.gold && hands_.planned(role) < wanted && hands_.unlocked(role))
      return role;
  }
  return std::nullopt;
}

void Camp::build(const Unit& worker) {
  if (can_build(worker) && hands_.make(*std::exchange(due_, std::nullopt), {&worker}, {due_label_}))
    saving_ = {};
}

void Camp::train(const Unit& building) {
  if (const auto role = recruit_for(building))
    hands_.make(*role, {&building},
                {role == "worker" ? fmt::format("economy({})", most_workers)
                                  : fmt::format("army({})", soldiers_wanted)});
}

void Camp::gather(const Unit& worker, Resource resource) {
  if (!worker.idle() && (!has_turn(worker) || worker.amount > small_load ||
                         view.gathering(worker).value_or(resource) == resource))
    return;
  constexpr int cutters = most_workers / workers_per_cutter;
  if (hands_.free(worker))
    hands_.gather(
        worker, resource,
        {resource == Resource::gold ? fmt::format("gather(gold, {})", most_workers - cutters)
                                    : fmt::format("gather(wood, {})", cutters)});
}

void Camp::cut(const Unit& worker) {
  if (tree_ && hands_.free(worker)) return hands_.fell(worker, *tree_);
  gather(worker, Resource::wood);
}

void Camp::escape(const Unit& worker) {
  if (!worker.idle() && !has_turn(worker)) return;
  const auto from = game::least(raiders_, [&](const Unit& raider) {
                      return steps(raider.tile, worker.tile);
                    })->tile;
  const auto away = [](int here, int there, int side) {
    return std::clamp(here + (here < there ? -flight : flight), 0, side - 1);
  };
  const game::Tile to{away(worker.tile.x, from.x, view.terrain().width()),
                      away(worker.tile.y, from.y, view.terrain().height())};
  hands_.give({.kind = game::OrderKind::move, .actors = {worker.id}, .tile = to}, {"defend"});
}

void Camp::strike(const Unit& soldier, const game::Units& targets, const char* label) {
  if (!soldier.idle() || !has_turn(soldier)) return;
  const Unit* target = game::least(targets, [&](const Unit& enemy) {
    return view.type(soldier).can_hit(view.type(enemy)) &&
                   view.terrain().region(enemy.tile) == view.terrain().region(soldier.tile)
               ? steps(enemy.tile, soldier.tile)
               : game::unreachable;
  });
  if (target == nullptr ||
      view.terrain().region(target->tile) != view.terrain().region(soldier.tile))
    return;
  const bool close = distance(view.box(soldier), view.box(*target)) <= flight &&
                     view.type(soldier).can_hit(view.type(*target));
  hands_.give({.kind = game::OrderKind::attack,
               .actors = {soldier.id},
               .tile = close ? std::nullopt : std::optional(target->tile),
               .target = close ? std::optional(target->id) : std::nullopt},
              {label});
}

}  // namespace jalad::opponents

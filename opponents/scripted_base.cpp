#include "opponents/scripted_base.h"

#include "behaviors/sensors.h"
#include "behaviors/unit_class.h"
#include "game/legality.h"
#include "opponents/placement.h"
#include "support/fields.h"

namespace jalad::opponents {
namespace {

using namespace std::chrono_literals;
using game::OrderKind;
using game::Resource;
using game::Unit;

constexpr game::Cycle order_pause = 3s;
constexpr game::Cycle transfer_pause = 10s;
/// A resource with this much unspent gives up workers to one that is short.
constexpr int glut = 400;

int own(const game::View& view, const char* units) {
  return static_cast<int>(behaviors::UnitClass(view.rules(), units).own(view).size());
}

}  // namespace

struct ScriptedBase::Beat {
  const game::View& view;
  game::Resources funds;
  int food = 0;
  std::vector<game::UnitId> taken;
  std::vector<game::Command> commands;

  [[nodiscard]] bool free(const Unit& unit) const {
    return !game::contains(taken, unit.id) && !view.inside(unit);
  }
  [[nodiscard]] game::Units free_workers() const {
    return game::only(view.own(),
                      [&](const Unit& unit) { return view.type(unit).is_worker() && free(unit); });
  }
  void give(game::Order order, std::vector<std::string> goals) {
    taken.push_back(order.actors[0]);
    commands.push_back({std::move(order), "script", 0, std::move(goals)});
  }
};

std::vector<game::Command> ScriptedBase::act(const game::View& view) {
  for (auto& job : jobs_) {
    job.follow(view);
    if (job.stage == game::Job::Stage::failed && job.site && !job.made)
      blocked_sites_.push_back({*job.site});
  }
  std::erase_if(jobs_, [](const game::Job& job) { return job.ended(); });
  std::erase_if(path_cutters_, [&](game::UnitId id) { return view.find(id) == nullptr; });

  Beat beat{view, view.me().stock, view.me().supply - view.me().demand, path_cutters_};
  for (const auto& job : jobs_) {
    beat.taken.push_back(job.actor);
    beat.food -= view.rules()[job.product].demand;
    if (job.unpaid()) beat.funds -= view.rules()[job.product].cost;
  }
  buy_in_order(beat);
  open_path(beat);
  gather(beat);
  return std::move(beat.commands);
}

int ScriptedBase::planned(const game::View& view, const std::string& role) const {
  const auto type = view.resolve(role).value();
  return view.count(type) +
         static_cast<int>(std::count_if(jobs_.begin(), jobs_.end(),
                                        [&](const game::Job& job) { return job.product == type; }));
}

void ScriptedBase::buy_in_order(Beat& beat) {
  const auto& view = beat.view;
  const int workers = own(view, "worker");
  const int all_workers = strategy_.miners + strategy_.cutters;
  const bool opening = workers < strategy_.first_workers && own(view, "barracks") == 0;
  const auto economy = fmt::format("economy({})", opening ? strategy_.first_workers : all_workers);
  if (planned(view, "hall") == 0) buy(beat, "hall", {economy, "have(1, hall)"});
  if (own(view, "hall") == 0 && own(view, "barracks") == 0) return;

  const int spare = planned(view, "barracks") == 0 ? 1 : strategy_.spare_food;
  const bool walking = std::any_of(jobs_.begin(), jobs_.end(), [&](const game::Job& job) {
    return job.unpaid() && view.rules()[job.product].supply > 0;
  });
  if (view.spare_food() < spare && !walking) buy(beat, "farm", {fmt::format("food({})", spare)});
  if (planned(view, "worker") < (opening ? strategy_.first_workers : all_workers))
    buy(beat, "worker", {economy});

  for (const auto& project : strategy_.projects) {
    if (workers < project.workers || own(view, "army") < project.soldiers ||
        planned(view, project.role) >= project.count)
      continue;
    const bool research = view.rules()[*view.resolve(project.role)].kind == game::Kind::upgrade;
    buy(beat, project.role,
        {!project.goal.empty() ? project.goal
         : research            ? fmt::format("research({})", project.role)
                               : fmt::format("have({}, {})", project.count, project.role)});
  }
  train_army(beat);
}

void ScriptedBase::train_army(Beat& beat) {
  int size = 0;
  const Troops* scarcest = nullptr;
  for (const auto& troops : strategy_.army) {
    size += troops.count;
    const int present = planned(beat.view, troops.role);
    if (present >= troops.count ||
        !game::missing_needs(beat.view, *beat.view.resolve(troops.role)).empty())
      continue;
    if (scarcest == nullptr ||
        present * scarcest->count < planned(beat.view, scarcest->role) * troops.count)
      scarcest = &troops;
  }
  if (scarcest != nullptr) buy(beat, scarcest->role, {fmt::format("army({})", size)});
}

/// What cannot be paid for yet is saved up for.
void ScriptedBase::buy(Beat& beat, const std::string& role, std::vector<std::string> goals) {
  const auto& view = beat.view;
  const auto id = view.resolve(role).value();
  const auto& product = view.rules()[id];
  const auto makers = game::only(view.own(), [&](const Unit& unit) {
    return game::contains(view.rules().makers(id), unit.type) &&
           (unit.idle() || !view.type(unit).is_building()) && beat.free(unit);
  });
  if (makers.empty() || (product.demand > 0 && beat.food < product.demand) ||
      !game::missing_needs(view, id).empty() || !game::obtainable(view, id))
    return;
  const bool affordable = beat.funds.covers(product.cost);
  beat.funds -= product.cost;
  if (!affordable) return;

  game::Order order{.kind = *product.made_with, .product = id};
  if (order.kind == OrderKind::build) {
    auto taken = blocked_sites_;
    for (const auto& job : jobs_) {
      if (job.unpaid()) taken.push_back({*job.site, view.rules()[job.product].size});
    }
    order.tile = place_building(view, id, taken);
    if (!order.tile) return;
  }
  order.actors = {game::least(makers, [&](const Unit& unit) {
                    return steps(unit.tile, order.tile.value_or(unit.tile)) +
                           (unit.idle() ? 0 : 5) + unit.amount / 10;
                  })->id};
  beat.food -= product.demand;
  jobs_.push_back(game::Job::start(order, view));
  beat.give(std::move(order), std::move(goals));
}

void ScriptedBase::open_path(Beat& beat) {
  const auto& view = beat.view;
  if (2 * own(view, "army") < strategy_.first_wave || game::enemy_reachable(view))
    return path_cutters_.clear();
  if (view.now() % order_pause >= game::beat) return;
  const auto trees = game::trees_in_the_way(view);
  if (trees.empty()) return;
  if (std::ssize(path_cutters_) < strategy_.path_cutters) {
    const Unit* worker = game::least(beat.free_workers(), [&](const Unit& unit) {
      return std::pair(view.gathering(unit) != Resource::wood, unit.amount);
    });
    if (worker != nullptr) path_cutters_.push_back(worker->id);
  }
  for (const auto id : path_cutters_) {
    const Unit& worker = *view.find(id);
    const bool delivering =
        !worker.idle() && worker.amount > 0 &&
        !(worker.target && view.terrain()[*worker.target] == game::Ground::forest);
    if (!delivering && !view.inside(worker) && worker.target != trees[0])
      beat.give({.kind = OrderKind::harvest, .actors = {id}, .tile = trees[0]}, {"open_path"});
  }
}

void ScriptedBase::gather(Beat& beat) {
  const auto& view = beat.view;
  int miners = behaviors::gatherers(view, Resource::gold);
  int cutters = behaviors::gatherers(view, Resource::wood);
  const auto begs = [&](Resource poor, Resource rich, int gathering) {
    return beat.funds[poor] < 0 && beat.funds[rich] >= (gathering == 0 ? 0 : glut);
  };
  const bool wood_begs = begs(Resource::wood, Resource::gold, cutters);
  const bool gold_begs = begs(Resource::gold, Resource::wood, miners);
  const auto wanted = [&] {
    const bool due = miners >= strategy_.first_workers - 1 &&
                     cutters * strategy_.miners < miners * strategy_.cutters;
    return wood_begs || (due && !gold_begs) || view.mines().empty() ? Resource::wood
                                                                    : Resource::gold;
  };
  for (const Unit* worker : beat.free_workers()) {
    const Resource resource = wanted();
    const auto present = view.gathering(*worker);
    const bool changes = present && present != resource && (wood_begs || gold_begs) &&
                         worker->amount < 20 && view.now() - last_transfer_ > transfer_pause;
    if ((!worker->idle() && !changes) ||
        (last_sent_.contains(worker->id) && view.now() - last_sent_[worker->id] < order_pause))
      continue;
    last_sent_[worker->id] = view.now();
    auto order = game::harvest_order(view, *worker, resource);
    if (!order) continue;
    if (changes) last_transfer_ = view.now();
    ++(resource == Resource::gold ? miners : cutters);
    beat.give(std::move(*order),
              {fmt::format("gather({}, {})", support::name_of(resource),
                           resource == Resource::gold ? strategy_.miners : strategy_.cutters)});
  }
}

}  // namespace jalad::opponents

#include "arena/opponents/hands.h"

#include <algorithm>

#include "arena/opponents/placement.h"
#include "behaviors/unit_class.h"
#include "game/legality.h"
#include "game/spatial.h"

namespace jalad::opponents {

namespace {

using namespace std::chrono_literals;
using game::OrderKind;
using game::Unit;

constexpr game::Cycle order_pause = 3s;

auto can_make(const Hands& hands, const std::string& role) {
  return [&hands, &types = hands.view.rules().makers(hands.view.require(role))](const Unit& unit) {
    return game::contains(types, unit.type) &&
           (unit.idle() || !hands.view.type(unit).is_building()) && hands.free(unit);
  };
}

}  // namespace

Hands::Hands(Works& works, const game::View& seen)
    : view(seen),
      funds(seen.me().stock),
      works_(works),
      food_(seen.me().supply - seen.me().demand) {
  for (auto& job : works.jobs) {
    job.follow(view);
    if (job.stage == game::Job::Stage::failed && job.site && !job.made)
      works.blocked_sites.push_back({*job.site});
  }
  std::erase_if(works.jobs, [](const game::Job& job) { return job.ended(); });
  for (const auto& job : works.jobs) {
    food_ -= view.rules()[job.product].demand;
    if (job.unpaid()) funds -= view.rules()[job.product].cost;
  }
}

int Hands::own(const std::string& units) const {
  return behaviors::UnitClass(view.rules(), units).count_own(view);
}

int Hands::planned(const std::string& role) const {
  const auto id = view.require(role);
  return view.count(id) + static_cast<int>(std::count_if(
                              works_.jobs.begin(), works_.jobs.end(),
                              [&](const game::Job& job) { return job.adds_to(id, view.rules()); }));
}

bool Hands::heading_for(const std::string& role) const {
  return std::any_of(works_.jobs.begin(), works_.jobs.end(), [&](const game::Job& job) {
    return job.unpaid() && job.product == view.resolve(role);
  });
}

bool Hands::obtainable(const std::string& role) const {
  return (own("tanker") > 0 ? game::obtainable : game::obtainable_with_the_oil_at_hand)(
      view, view.require(role));
}

bool Hands::unlocked(const std::string& role) const {
  const int demand = type(role).demand;
  return (demand == 0 || food_ >= demand) &&
         game::missing_needs(view, view.require(role)).empty() && obtainable(role);
}

bool Hands::on_a_job(const Unit& unit) const {
  return std::any_of(works_.jobs.begin(), works_.jobs.end(),
                     [&](const game::Job& job) { return job.actor == unit.id; });
}

bool Hands::free(const Unit& unit) const {
  return !game::contains(taken, unit.id) && !on_a_job(unit) && !view.inside(unit);
}

game::Units Hands::free_workers() const {
  return game::only(view.own(),
                    [&](const Unit& unit) { return view.type(unit).is_worker() && free(unit); });
}

game::Units Hands::makers(const std::string& role) const {
  return game::only(view.own(), can_make(*this, role));
}

bool Hands::make(const std::string& role, const game::Units& from, Labels labels) {
  if (from.empty() || !affordable(role) || !unlocked(role)) return false;
  const auto& product = type(role);
  game::Order order{.kind = *product.made_with, .product = successor(view, view.require(role))};
  if (order.kind == OrderKind::build) {
    auto sites = works_.blocked_sites;
    for (const auto& job : works_.jobs) {
      if (job.unpaid()) sites.push_back({*job.site, view.rules()[job.product].size});
    }
    order.tile = place_building(view, *order.product, sites);
    if (!order.tile) return false;
  }
  order.actors = {game::least(from, [&](const Unit& unit) {
                    return steps(unit.tile, order.tile.value_or(unit.tile)) +
                           (unit.idle() ? 0 : 5) + unit.amount / 10;
                  })->id};
  funds -= product.cost;
  food_ -= product.demand;
  works_.jobs.push_back(game::Job::start(order, view));
  give(std::move(order), std::move(labels));
  return true;
}

bool Hands::buy(const std::string& role, Labels labels) {
  if (affordable(role)) return make(role, makers(role), std::move(labels));
  if (game::any_of(view.own(), can_make(*this, role)) && unlocked(role)) funds -= type(role).cost;
  return false;
}

bool Hands::gather(const Unit& worker, game::Resource resource, Labels labels) {
  const auto [last, first] = works_.last_sent.try_emplace(worker.id, view.now());
  if (!first && view.now() - last->second < order_pause) return false;
  last->second = view.now();
  auto order = game::harvest_order(view, worker, resource);
  if (order) give(std::move(*order), std::move(labels));
  return order.has_value();
}

void Hands::fell(const Unit& worker, game::Tile tree) {
  const bool delivering =
      !worker.idle() && worker.amount > 0 &&
      !(worker.target && view.terrain()[*worker.target] == game::Ground::forest);
  if (!delivering && !view.inside(worker) && worker.target != tree)
    give({.kind = OrderKind::harvest, .actors = {worker.id}, .tile = tree}, {"open_path"});
}

void Hands::give(game::Order order, Labels labels) {
  taken.insert(taken.end(), order.actors.begin(), order.actors.end());
  commands.push_back({std::move(order), "script", 0, std::move(labels)});
}

}  // namespace jalad::opponents

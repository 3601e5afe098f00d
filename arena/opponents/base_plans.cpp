#include "arena/opponents/base_plans.h"

#include <fmt/format.h>

#include <algorithm>

#include "behaviors/sensors.h"
#include "support/fields.h"

namespace jalad::opponents {

namespace {

using namespace std::chrono_literals;
using game::Resource;
using game::Unit;

constexpr game::Cycle transfer_pause = 10s;
/// A resource with this much unspent gives up workers to one that is short.
constexpr int glut = 400;
/// With this much beyond its price, a project waits for neither workers nor soldiers.
constexpr game::Resources riches{.gold = 2500, .wood = 250};
/// A first mine with less than this would not pay for a whole economy.
constexpr int lean_mine = 25'000;
constexpr int lean_miners = 7;
constexpr int lean_cutters = 1;
/// After finding no site by a free mine.
constexpr game::Cycle prospecting_pause = 120s;

int miners_wanted(const Beliefs& now) {
  return now.memory.lean.value_or(false) ? lean_miners : now.strategy.miners;
}
int cutters_wanted(const Beliefs& now) {
  return now.memory.lean.value_or(false) ? lean_cutters : now.strategy.cutters;
}

int workers_wanted(const Beliefs& now) {
  const auto& strategy = now.strategy;
  const bool opening =
      now.hands.own("worker") < strategy.first_workers && now.hands.own("barracks") == 0;
  return opening ? strategy.first_workers : miners_wanted(now) + cutters_wanted(now);
}

int reserves_wanted(const Beliefs& now) {
  return now.strategy.reserves / (now.memory.lean.value_or(false) ? 4 : 1);
}

std::string economy_label(const Beliefs& now) {
  return fmt::format("economy({})", workers_wanted(now));
}

int spare_food_wanted(const Beliefs& now) {
  return now.hands.planned("barracks") == 0 ? 1 : now.strategy.spare_food;
}

bool settled(const Beliefs& now) {
  return now.hands.own("hall") > 0 || now.hands.own("barracks") > 0;
}

bool is_due(const Beliefs& now, const Project& project) {
  const auto& hands = now.hands;
  if (hands.planned(project.role) >= project.count ||
      (now.memory.lean.value_or(false) && project.role != "barracks" &&
       now.strategy.transports == 0))
    return false;
  auto price = hands.type(project.role).cost;
  price += riches;
  const bool rich =
      hands.funds.covers(price) && hands.own("worker") >= now.strategy.first_workers / 2;
  return rich || (hands.own("worker") >= project.workers && hands.own("army") >= project.soldiers);
}

}  // namespace

bool homeless(Beliefs& now) { return now.hands.planned("hall") == 0; }

Outcome build_first_hall(Beliefs& now) {
  now.hands.buy("hall", {economy_label(now), "have(1, hall)"});
  return Outcome::done;
}

bool hungry(Beliefs& now) {
  return settled(now) && now.view.spare_food() < spare_food_wanted(now) &&
         !now.hands.heading_for("farm");
}

Outcome build_farm(Beliefs& now) {
  now.hands.buy("farm", {fmt::format("food({})", spare_food_wanted(now))});
  return Outcome::done;
}

bool short_of_workers(Beliefs& now) {
  if (!now.memory.lean && now.hands.own("hall") > 0)
    now.memory.lean = behaviors::mine_gold(now.view) < lean_mine;
  return now.hands.planned("worker") < workers_wanted(now);
}

Outcome train_worker(Beliefs& now) {
  now.hands.buy("worker", {economy_label(now)});
  return Outcome::done;
}

bool mines_run_low(Beliefs& now) {
  return now.view.now() >= now.memory.prospects_at &&
         now.hands.own("worker") >= miners_wanted(now) + cutters_wanted(now) - 1 &&
         !now.hands.heading_for("hall") && behaviors::mine_gold(now.view) < reserves_wanted(now);
}

Outcome build_hall_by_new_mine(Beliefs& now) {
  const bool affordable = now.hands.affordable("hall");
  if (now.hands.buy("hall", {fmt::format("reserves({})", reserves_wanted(now))}) || !affordable)
    return Outcome::done;
  now.memory.prospects_at = now.view.now() + prospecting_pause;
  return Outcome::failed;
}

bool project_due(Beliefs& now) {
  const auto& projects = now.strategy.projects;
  return settled(now) && std::any_of(projects.begin(), projects.end(),
                                     [&](const Project& project) { return is_due(now, project); });
}

Outcome begin_projects(Beliefs& now) {
  std::vector<std::string> asked;
  for (const auto& project : now.strategy.projects) {
    if (!is_due(now, project) || game::contains(asked, project.role)) continue;
    asked.push_back(project.role);
    const bool research = now.hands.type(project.role).kind == game::Kind::upgrade;
    now.hands.buy(project.role,
                  {!project.goal.empty() ? project.goal
                   : research            ? fmt::format("research({})", project.role)
                              : fmt::format("have({}, {})", project.count, project.role)});
  }
  return Outcome::done;
}

bool has_workers(Beliefs& now) { return now.hands.own("worker") > 0; }

Outcome share_out_workers(Beliefs& now) {
  const auto& view = now.view;
  const auto& strategy = now.strategy;
  const auto loafs = [&](const Unit& unit) { return unit.idle() && view.type(unit).is_worker(); };
  if (now.hands.funds.gold >= 0 && now.hands.funds.wood >= 0 && !game::any_of(view.own(), loafs))
    return Outcome::done;
  int miners = behaviors::gatherers(view, Resource::gold);
  int cutters = behaviors::gatherers(view, Resource::wood);
  const auto begs = [&](Resource poor, Resource rich, int gathering) {
    return now.hands.funds[poor] < 0 && now.hands.funds[rich] >= (gathering == 0 ? 0 : glut);
  };
  const bool wood_begs = begs(Resource::wood, Resource::gold, cutters);
  const bool gold_begs = begs(Resource::gold, Resource::wood, miners);
  const auto wanted = [&] {
    const bool due = miners >= strategy.first_workers - 1 &&
                     cutters * miners_wanted(now) < miners * cutters_wanted(now);
    return wood_begs || (due && !gold_begs) || view.mines().empty() ? Resource::wood
                                                                    : Resource::gold;
  };

  const auto may_be_sent = [&](const Unit& unit) {
    return (unit.idle() || wood_begs || gold_begs) && view.type(unit).is_worker() &&
           now.hands.free(unit);
  };
  for (const Unit* worker : game::only(view.own(), may_be_sent)) {
    const Resource resource = wanted();
    const auto present = view.gathering(*worker);
    const bool changes = present && present != resource && (wood_begs || gold_begs) &&
                         worker->amount < 20 &&
                         view.now() - now.memory.last_transfer > transfer_pause;
    if (!worker->idle() && !changes) continue;
    const int quota = resource == Resource::gold ? miners_wanted(now) : cutters_wanted(now);
    if (!now.hands.gather(*worker, resource,
                          {fmt::format("gather({}, {})", support::name_of(resource), quota)}))
      continue;
    if (changes) now.memory.last_transfer = view.now();
    ++(resource == Resource::gold ? miners : cutters);
  }
  return Outcome::done;
}

}  // namespace jalad::opponents

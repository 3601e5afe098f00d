#include "arena/opponents/mimic.h"

#include <algorithm>

#include "arena/opponents/commander.h"

namespace jalad::opponents {
namespace {

using game::Resource;
using game::Unit;

/// Soldiers that set out within this time of one another are one wave.
constexpr game::Cycle wave_gap{240};
/// The clock runs on for a wave that is only this late.
constexpr game::Cycle grace{300};
/// Orders go out this early, since they wait for a beat and a builder.
constexpr game::Cycle lead{150};
/// A wave that cannot be filled in this time goes as it is.
constexpr game::Cycle longest_hold{18000};
constexpr game::Cycle repeated_part{9000};
constexpr game::Cycle shift_pause{300};
/// With less wood than this, half of the workers cut, and otherwise a quarter.
constexpr int ample_wood = 1000;

game::Units of_role(const game::Units& units, const std::string& role, const game::View& view) {
  const auto type = view.resolve(role);
  return game::only(units,
                    [&](const Unit& unit) { return type && view.rules().is_a(unit.type, *type); });
}

}  // namespace

Mimic::Mimic(Timetable timetable) : timetable_(std::move(timetable)) {
  for (auto& series : timetable_.begun) {
    for (auto& cycle : series.at) cycle -= lead;
  }
  std::multimap<game::Cycle, std::string> departures;
  for (const auto& [role, at] : timetable_.set_out) {
    for (const auto cycle : at) departures.emplace(cycle, role);
  }
  for (const auto& [cycle, role] : departures) {
    if (waves_.empty() || cycle - waves_.back().due > wave_gap) waves_.emplace_back();
    waves_.back().due = cycle;
    ++waves_.back().soldiers[role];
  }
}

void Mimic::keep_time(const game::View& view, game::Units& at_home) {
  // A hall that came with the map saves the time that it takes to build one.
  if (const auto hall = view.require("hall"); furthest_ == game::Cycle() && view.count(hall) > 0)
    clock_ = view.rules()[hall].time;
  if (next_wave_ < std::ssize(waves_) && clock_ >= waves_[next_wave_].due) {
    game::Units going;
    bool full = true;
    for (const auto& [role, count] : waves_[next_wave_].soldiers) {
      const auto ready = of_role(at_home, role, view);
      full = full && std::ssize(ready) >= count;
      going.insert(going.end(), ready.begin(),
                   ready.begin() + std::min<long>(count, std::ssize(ready)));
    }
    if (!full && (held_ += game::beat) < longest_hold) {
      if (held_ < grace) furthest_ = std::max(furthest_, clock_ += game::beat);
      return;
    }
    held_ = {};
    ++next_wave_;
    std::erase_if(at_home, [&](const Unit* unit) { return game::contains(going, unit); });
    if (!going.empty()) attacks_.push_back({++last_mission_, attacking, game::ids(going), "all"});
  }
  furthest_ = std::max(furthest_, clock_ += game::beat);
  if (clock_ < timetable_.watched) return;
  clock_ = std::max(game::Cycle(), clock_ - repeated_part);
  next_wave_ = static_cast<int>(
      std::ranges::count_if(waves_, [&](const Wave& wave) { return wave.due < clock_; }));
}

game::Cycle Mimic::time_for(const game::Type& product, const game::View& view) const {
  return product.kind == game::Kind::upgrade ? std::max(furthest_, view.now()) : furthest_;
}

int Mimic::lack(const Series& series, const Hands& hands) const {
  const auto& type = hands.type(series.role);
  if (!type.is_soldier()) return series.by(time_for(type, hands.view)) - hands.planned(series.role);
  int wanted = series.by(clock_);
  for (int i = 0; i <= next_wave_ && i < std::ssize(waves_); ++i) {
    const auto found = waves_[i].soldiers.find(series.role);
    if (found == waves_[i].soldiers.end()) continue;
    if (i < next_wave_) wanted -= found->second;
    if (i == next_wave_ && clock_ >= waves_[i].due) wanted = std::max(wanted, found->second);
  }
  const auto id = hands.view.require(series.role);
  for (const auto& attack : attacks_) {
    for (const auto unit : attack.units)
      wanted += hands.view.rules().is_a(hands.view.find(unit)->type, id) ? 1 : 0;
  }
  return wanted - hands.planned(series.role);
}

void Mimic::buy(Hands& hands) const {
  std::multimap<game::Cycle, const std::string*> line;  // What is longest overdue comes first.
  bool eats = false;
  for (const auto& series : timetable_.begun) {
    const auto id = hands.view.resolve(series.role);
    if (!id || !hands.view.rules()[*id].made_with) continue;
    const int due = series.by(time_for(hands.view.rules()[*id], hands.view));
    if (due == 0) continue;
    const int missing = lack(series, hands);
    if (missing <= 0) continue;
    line.emplace(series.at[std::max(0, due - missing)], &series.role);
    eats = eats || hands.view.rules()[*id].demand > 0;
  }
  if (eats && hands.view.spare_food() <= hands.own("barracks") && hands.own("hall") > 0 &&
      !hands.heading_for("farm"))
    hands.buy("farm", {});
  for (const auto& [due, role] : line) {
    // Where no site is left, looking for one at every beat would take longer than all the rest.
    if (hands.type(*role).made_with != game::OrderKind::build || furthest_ - due < shift_pause ||
        hands.view.now() % (shift_pause / 4) < game::beat)
      hands.buy(*role, {});
  }
}

void Mimic::share_out_workers(Hands& hands) {
  const auto& view = hands.view;
  const bool shift = view.now() - last_transfer_ >= shift_pause;
  const auto workers = game::only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_worker() && (shift || unit.idle()) && hands.free(unit);
  });
  if (workers.empty()) return;
  const int all = hands.own("worker");
  int cutters = (hands.funds.wood < std::min(0, hands.funds.gold)
                     ? (all + 1) / 2
                     : all / (view.me().stock.wood < ample_wood ? 2 : 4)) -
                view.gatherers(Resource::wood);
  for (const Unit* worker : game::only(workers, std::mem_fn(&Unit::idle))) {
    if (cutters > 0 && hands.gather(*worker, Resource::wood, {})) {
      --cutters;
    } else {
      hands.gather(*worker, Resource::gold, {});
    }
  }
  if (!shift) return;
  last_transfer_ = view.now();
  const auto [from, to] = cutters > 0 ? std::pair(Resource::gold, Resource::wood)
                                      : std::pair(Resource::wood, Resource::gold);
  const auto spare = game::only(workers, [&, from = from](const Unit& worker) {
    return view.gathering(worker) == from && worker.amount == 0;
  });
  if (cutters != 0 && !spare.empty()) hands.gather(*spare[0], to, {});
}

std::vector<game::Command> Mimic::act(const game::View& view) {
  for (auto& attack : attacks_)
    std::erase_if(attack.units, [&](game::UnitId id) { return view.find(id) == nullptr; });
  std::erase_if(attacks_, [](const auto& attack) { return attack.units.empty(); });
  auto at_home = game::only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_soldier() && std::ranges::none_of(attacks_, [&](const auto& attack) {
             return game::contains(attack.units, unit.id);
           });
  });
  keep_time(view, at_home);

  Hands hands(works_, view);
  buy(hands);
  share_out_workers(hands);
  auto missions = attacks_;
  if (!at_home.empty() && !view.threats().empty())
    missions.push_back({1, defending, game::ids(at_home), "threat"});
  auto simple = tactics::TacticsConfig::plain();
  simple.gather = simple.cast = true;
  for (auto& command : squads_.act(view, missions, simple))
    hands.give(std::move(command.order), {});
  return std::move(hands.commands);
}

}  // namespace jalad::opponents

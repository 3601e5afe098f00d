#pragma once

#include "game/basics.h"
#include "support/released_members.h"

namespace jalad::tactics {

using support::get;

/// Distances are in tiles, and odds in percent of even.
struct TacticsConfig {
  bool gather = true;        ///< Short of the target, before going in.
  bool formation = true;     ///< Melee ahead of ranged, and ranged ahead of siege.
  bool avoid_threat = true;  ///< Go round towers.
  bool fight = true;         ///< Choose targets, spare the wounded, and besiege.
  bool retreat = true;       ///< From a fight that it would lose.
  bool level_of_detail = true;

  int staging_distance = 14;  ///< Steps short of the target at which it gathers.
  int gathered_radius = 5;
  int gathered_percent = 80;
  game::Cycle gather_patience{750};  ///< After the first has arrived.
  game::Cycle retarget_period{60};

  int notice_distance = 13;  ///< Enemies this near are its concern.
  int clash_distance = 5;    ///< It holds its line until they are this near.
  int line_width = 12;
  game::Cycle spare_time{70};  ///< A unit that would die within this steps back.
  int retreat_odds = 50;       ///< Below these it flees.
  int return_odds = 100;       ///< With these it goes back.
  game::Cycle hold_patience{1800};
  // How many steps farther than a soldier a target seems, where a case prefers none.
  int worker_delay = 4;
  int building_delay = 10;
  int tower_delay = 60;  ///< For a squad that can go round it.
  bool cast = true;      ///< Casters use their spells.

  static constexpr std::tuple released{
      &TacticsConfig::gather,           &TacticsConfig::formation,
      &TacticsConfig::avoid_threat,     &TacticsConfig::fight,
      &TacticsConfig::retreat,          &TacticsConfig::level_of_detail,
      &TacticsConfig::staging_distance, &TacticsConfig::gathered_radius,
      &TacticsConfig::gathered_percent, &TacticsConfig::gather_patience,
      &TacticsConfig::retarget_period,  &TacticsConfig::notice_distance,
      &TacticsConfig::clash_distance,   &TacticsConfig::line_width,
      &TacticsConfig::spare_time,       &TacticsConfig::retreat_odds,
      &TacticsConfig::return_odds,      &TacticsConfig::hold_patience};

  /// Every switch off: it attack-moves at the nearest target.
  static TacticsConfig plain() {
    return {.gather = false,
            .formation = false,
            .avoid_threat = false,
            .fight = false,
            .retreat = false,
            .cast = false};
  }
  /// Whether a squad does anything about the enemies on its way.
  [[nodiscard]] bool wary() const { return formation || avoid_threat || fight || retreat; }

  void fields(auto&& visit) {
    visit("gather", gather);
    visit("formation", formation);
    visit("avoid_threat", avoid_threat);
    visit("fight", fight);
    visit("retreat", retreat);
    visit("level_of_detail", level_of_detail);
    visit("staging_distance", staging_distance);
    visit("gathered_radius", gathered_radius);
    visit("gathered_percent", gathered_percent);
    visit("gather_patience", gather_patience);
    visit("retarget_period", retarget_period);
    visit("notice_distance", notice_distance);
    visit("clash_distance", clash_distance);
    visit("line_width", line_width);
    visit("spare_time", spare_time);
    visit("retreat_odds", retreat_odds);
    visit("return_odds", return_odds);
    visit("hold_patience", hold_patience);
    visit("worker_delay", worker_delay);
    visit("building_delay", building_delay);
    visit("tower_delay", tower_delay);
    visit("cast", cast);
  }
};

}  // namespace jalad::tactics

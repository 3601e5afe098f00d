#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planexec/tactics/objective.h"
#include "support/released_members.h"

namespace jalad::tactics {

using support::get;

/// The states of a squad. docs/tactics.md has the chart.
enum class Stance {
  approach,
  gather,
  advance,
  engage,
  fight,
  form,
  clash,
  besiege,
  withdraw,
  flee,
  covered,
  rout,
  secure,
  errand,
  travel,
  stand,
  sail,
  cruise,
  broadside,
  retire
};
constexpr auto names(Stance /*tag*/) {
  return std::array{"approach", "gather",   "advance", "engage",  "fight",     "form",   "clash",
                    "besiege",  "withdraw", "flee",    "covered", "rout",      "secure", "errand",
                    "travel",   "stand",    "sail",    "cruise",  "broadside", "retire"};
}

/// With those that it is inside, as in "engage/fight/clash".
std::string path_of(Stance stance);

/// Units that carry out one or more missions together.
struct Squad {
  int number = 0;  ///< That of its first mission.
  std::vector<int> missions;
  int node = 0;
  std::string targets;
  std::vector<game::UnitId> units;

  Stance stance = Stance::gather;
  game::Cycle wakes{};  ///< It does not think before this.
  game::Tile place;     ///< Of its middle, when it last thought.
  game::Tile anchor;    ///< Where it has been since `moved`, give or take a few steps.
  game::Cycle moved{};
  Objective objective;
  Blender blender;

  // While it faces an enemy.
  game::Tile post;  ///< The middle of its front line.
  int least_gap = 0;
  game::Cycle since{};  ///< When the gap last shrank, or when it took up its post.
  Route way_back;
  std::vector<game::UnitId> feared;  ///< Those that it fled from.

  behaviors::Course course;                     ///< That of its first mission.
  std::map<game::UnitId, game::Tile> spots;     ///< Where each stands while it holds.
  std::map<game::UnitId, game::Cycle> casting;  ///< Until when each caster is left alone.

  static constexpr std::tuple released{
      &Squad::number,    &Squad::missions, &Squad::node,  &Squad::targets,   &Squad::units,
      &Squad::stance,    &Squad::wakes,    &Squad::place, &Squad::anchor,    &Squad::moved,
      &Squad::objective, &Squad::blender,  &Squad::post,  &Squad::least_gap, &Squad::since,
      &Squad::way_back,  &Squad::feared};

  /// `searches` is how many more squads may search the map for a target in this beat.
  std::vector<game::Order> think(Field& field, const TacticsConfig& config, int& searches);

  void saved(auto&& keep) {
    keep("number", number);
    keep("missions", missions);
    keep("node", node);
    keep("targets", targets);
    keep("units", units);
    keep("stance", stance);
    keep("wakes", wakes);
    keep("place", place);
    keep("anchor", anchor);
    keep("moved", moved);
    keep("objective", objective);
    keep("blender", blender);
    keep("post", post);
    keep("least_gap", least_gap);
    keep("since", since);
    keep("way_back", way_back);
    keep("feared", feared);
    keep("course", course);
    keep("spots", spots);
    keep("casting", casting);
  }
};

}  // namespace jalad::tactics

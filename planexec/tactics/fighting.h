#pragma once

#include <vector>

#include "planexec/tactics/blending.h"
#include "planexec/tactics/config.h"
#include "planexec/tactics/forces.h"

namespace jalad::tactics {

/// A squad's members and the enemies that concern it.
struct Skirmish {
  const Fighters& members;
  const Fighters& foes;
  Field& field;
  const Blender& orders;
  const TacticsConfig& config;
  std::vector<Intent>& intents;

  /// Each member that can reach a foe takes the one whose death helps most, without wasting blows
  /// on those that are dead already. The others close in.
  void strike();
  /// Only the first part of that, for some of the members.
  void shoot(const Fighters& shooters);
  /// Those about to die step back, so that their attackers chase them under the others' blows.
  void spare_the_wounded();
  /// Those that can shoot at flyers do, without following them under a tower.
  void fend_off_flyers();
  /// Those whose shots bounce on, as a gryphon's do, aim where no friend stands behind the target.
  /// If there is no such aim, they back off.
  void spare_friends();
  /// Those that outrange `tower` go to firing positions. False if none can.
  bool besiege(const Fighter& tower);
};

}  // namespace jalad::tactics

#pragma once

#include "planexec/tactics/situation.h"

// What a squad does when its course is to go to a place or to hold one, and not yet to fight.
namespace jalad::tactics {

bool has_errand(const Squad& squad);
/// Whether it has come to hold its place.
bool at_its_post(const Squad& squad);
/// Whether it is after workers or buildings, and so goes past soldiers who let it.
bool hunts(Situation& now);
/// Whether it has somewhere to go, so that it fights only when it is pressed.
bool keeps_its_course(Situation& now);
/// Whether foes are so close, or do it such harm, that it has to leave its course for them.
bool pressed(Situation& now);

/// Goes to the next tile of its route, or else to its destination.
void travel(Situation& now);
/// Gives each member a tile of its own there, in lines that leave the way open, to stand on.
void stand(Situation& now);

}  // namespace jalad::tactics

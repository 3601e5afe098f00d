#pragma once

#include "game/view.h"

// The two parts of View::threats().
namespace jalad::game {

/// The enemy soldiers near some buildings that can get at them.
Units threats_to(const Units& buildings, const View& view);

/// Those at the nearest ally who needs our army, and whom it could save.
Units threats_to_allies(const View& view);

}  // namespace jalad::game

#pragma once

#include "game/engine.h"
#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// Opens an ordinary game of a person against a stock AI, without fog, and waits until it ends, the
/// person leaves, or it reaches `max_cycles`. The engine writes its log into the folder `logs`.
/// Gives the last cycle. The seed is the engine's own, as in any game of Wargus.
game::Cycle play_natively(Installation installation, const game::Setup& setup,
                          game::Cycle max_cycles, const support::Path& logs);

}  // namespace jalad::stratagus_bridge

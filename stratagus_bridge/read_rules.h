#pragma once

#include "game/rules.h"
#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// The rules that the installation's scripts define, with those bundled roles whose types it has.
game::Rules read_rules(const Installation& installation);

}  // namespace jalad::stratagus_bridge

#pragma once

#include "support/process.h"

namespace jalad::stratagus_bridge {

using support::Process;

}  // namespace jalad::stratagus_bridge

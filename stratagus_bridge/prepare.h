#pragma once

#include "support/files.h"

namespace jalad::stratagus_bridge {

/// Makes a data folder that plays without the Warcraft II CD: the scripts and maps of a Wargus
/// source tree, and generated art. `out` must be new, empty, or made by this function before.
/// Returns the number of pictures.
int prepare_data(const support::Path& source, const support::Path& out);

}  // namespace jalad::stratagus_bridge

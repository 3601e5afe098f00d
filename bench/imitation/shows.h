#pragma once

#include "support/files.h"

namespace jalad::bench {

/// Plays and records six scripted demonstrations on the built-in engine, and prints how each ended.
void record_shows(const support::Path& folder, int seed);

}  // namespace jalad::bench

#pragma once

#include <vector>

#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// Fills in the program and the data, where they are not given, from the places where Wargus
/// installs them.
Installation find_installed(Installation given);

/// Where Wargus keeps this user's replays, whether or not it exists.
support::Path log_folder();
/// The replays there.
std::vector<support::Path> find_logs();

}  // namespace jalad::stratagus_bridge

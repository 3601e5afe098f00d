#pragma once

#include <string>

namespace jalad::ide {

/// The libraries' messages advise commands and options. This has them advise the IDE's controls.
std::string advice_for_pages(std::string message);

}  // namespace jalad::ide

#include "support/installation.h"

namespace jalad::support {

std::string_view version() { return JALAD_VERSION; }

std::filesystem::path bundled(std::string_view relative) {
  return std::filesystem::path(JALAD_SOURCE_DIR) / relative;
}

}  // namespace jalad::support

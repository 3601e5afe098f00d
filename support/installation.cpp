#include "support/installation.h"

namespace jalad::support {
namespace {

std::filesystem::path find_home() {
  if (const auto named = environment("JALAD_HOME"); !named.empty())
    return std::filesystem::absolute(named);
  std::error_code ignored;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  auto beside = (program.parent_path() / JALAD_HOME_FROM_PROGRAM).lexically_normal();
  return std::filesystem::exists(beside / "data/rules.json", ignored) ? beside : linked_home();
}

}  // namespace

[[gnu::weak]] const char* linked_home() { return JALAD_SOURCE_DIR; }

std::string_view version() { return JALAD_VERSION; }

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path bundled(std::string_view relative) {
  static const auto home = find_home();
  return home / relative;
}

}  // namespace jalad::support

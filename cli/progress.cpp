#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace jalad::cli {

namespace {
constexpr long width = 30;
constexpr auto wipe_line = "\r\033[K";
}  // namespace

Progress::Progress() : visible_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (visible_) std::cerr << wipe_line;
}

void Progress::show(int done, int total, const std::string& label) const {
  if (!visible_) return;
  std::cerr << fmt::format("{}[{:<{}}] {}", wipe_line,
                           std::string(std::min(width, width * done / total), '#'), width, label);
}

}  // namespace jalad::cli

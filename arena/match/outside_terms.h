#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace jalad::arena {

/// Before a shell command, it makes an outside player of that program.
constexpr std::string_view outside_prefix = "exec:";
/// The outside player that has started Jalad, and talks on Jalad's own standard input and output.
constexpr std::string_view caller_name = "exec:-";

inline bool is_outside(std::string_view player) { return player.starts_with(outside_prefix); }

/// Which outside players may be started, and how. A file can name any command, so at first none
/// may.
struct OutsideTerms {
  std::vector<std::string> allowed;  ///< Players' names.
  bool allow_all = false;
  bool has_caller = false;  ///< Whether `caller_name` can have a seat.
  /// For an answer. The first may take three times as long.
  std::chrono::duration<double> timeout{10};
  support::Path folder = ".";  ///< That the commands run in.

  /// Throws InputError for an outside player that may not be started.
  void check(const std::string& player) const;
};

}  // namespace jalad::arena

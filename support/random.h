#pragma once

#include <cstdint>

namespace jalad::support {

/// SplitMix64. The standard distributions differ between libraries, and a seed must not.
struct Random {
  std::uint64_t state = 0;

  std::uint64_t next() {
    std::uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  /// A number from 0 to `bound` - 1.
  int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
  bool one_in(int odds) { return below(odds) == 0; }

  void saved(auto&& keep) { keep("state", state); }
};

}  // namespace jalad::support

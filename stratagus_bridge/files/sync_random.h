#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace jalad::stratagus_bridge {

/// The seed that every game of Stratagus starts from.
constexpr std::uint32_t initial_seed = 0x87654321;

/// One step of the engine's generator. A draw gives the top 16 bits of the seed, and then steps.
constexpr std::uint32_t next_seed(std::uint32_t seed) { return seed * 0x48D159E1U + 1; }

/// The seed from which three draws were made, found by stepping on from an earlier one.
constexpr std::optional<std::uint32_t> find_seed(std::uint32_t earlier,
                                                 std::array<std::uint32_t, 3> draws) {
  constexpr int most_draws_in_a_beat = 10'000'000;
  std::uint32_t seed = earlier;
  for (int i = 0; i < most_draws_in_a_beat; ++i, seed = next_seed(seed)) {
    if (seed >> 16 == draws[0] && next_seed(seed) >> 16 == draws[1] &&
        next_seed(next_seed(seed)) >> 16 == draws[2]) {
      return seed;
    }
  }
  return std::nullopt;
}

}  // namespace jalad::stratagus_bridge

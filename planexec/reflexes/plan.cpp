#include "planexec/reflexes/plan.h"

#include <algorithm>
#include <cmath>

namespace jalad::reflexes {

game::Cycle Span::cycles() const {
  constexpr double longest = 1e9;
  constexpr double second = game::Cycle::period::den;
  const std::array lengths{amount * 3600 * second,
                           amount * 60 * second,
                           amount * second,
                           amount > 0 ? second / amount : longest,
                           amount > 0 ? 60 * second / amount : longest,
                           amount * game::beat.count()};
  return game::Cycle(std::lround(std::min(longest, lengths.at(static_cast<std::size_t>(unit)))));
}

std::vector<const Element*> flattened(const Levels& levels) {
  std::vector<const Element*> all;
  for (const auto& level : levels) {
    for (const auto& element : level) all.push_back(&element);
  }
  return all;
}

}  // namespace jalad::reflexes

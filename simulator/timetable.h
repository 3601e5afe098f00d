#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "game/basics.h"

namespace jalad::simulator {

/// Who may be due in each cycle of one beat, so that those who sleep through it cost nothing.
class Timetable {
 public:
  void begin(game::Cycle first) {
    first_ = first;
    std::fill(due_.begin(), due_.end(), Beat());
  }

  /// A time before the beat counts as its first cycle, and one after it is not noted.
  void note(game::UnitId id, game::Cycle time) {
    if (time >= first_ + game::beat) return;
    const auto index = static_cast<std::size_t>(id);
    if (index / bits >= due_.size()) due_.resize(index / bits + 1);
    due_[index / bits][std::max(0, (time - first_).count())] |= std::uint64_t{1} << index % bits;
  }

  /// In order of id. A visit may note later cycles.
  void for_each_due(game::Cycle time, auto&& visit) const {
    // NOLINTNEXTLINE(modernize-loop-convert): a visit can add to the list.
    for (std::size_t word = 0; word < due_.size(); ++word) {
      for (auto ids = due_[word][(time - first_).count()]; ids != 0; ids &= ids - 1)
        visit(static_cast<game::UnitId>(word * bits + std::countr_zero(ids)));
    }
  }

 private:
  static constexpr std::size_t bits = 64;
  /// For each cycle, a bit for each of 64 ids.
  using Beat = std::array<std::uint64_t, game::beat.count()>;

  game::Cycle first_{};
  std::vector<Beat> due_;
};

}  // namespace jalad::simulator

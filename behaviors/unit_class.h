#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/view.h"

namespace jalad::behaviors {

/// A word that picks out units: a role, a type's name, or one of the broad classes.
class UnitClass {
 public:
  enum class Broad {
    all,
    army,
    building,
    defense,  ///< Buildings that shoot.
    threat,   ///< Enemy soldiers near our buildings that can get at them.
    warship,  ///< Ships that shoot.
  };
  friend constexpr auto names(Broad /*tag*/) {
    return std::array{"all", "army", "building", "defense", "threat", "warship"};
  }

  UnitClass(const game::Rules& rules, std::string_view name);
  static std::vector<std::string> known(const game::Rules& rules);

  [[nodiscard]] bool valid() const { return broad_ || types_[0]; }
  [[nodiscard]] bool includes(game::TypeId type) const;
  /// Our finished units of the class.
  [[nodiscard]] game::Units own(const game::View& view) const;
  [[nodiscard]] game::Units enemies(const game::View& view) const;
  /// The sizes of those two, which are quicker to find.
  [[nodiscard]] int count_own(const game::View& view) const;
  [[nodiscard]] int count_enemies(const game::View& view) const;

 private:
  auto with_test(auto&& use) const;
  [[nodiscard]] int count_among(const std::vector<game::Headcount>& types) const;
  const game::Rules& rules_;
  std::optional<Broad> broad_;
  std::array<std::optional<game::TypeId>, 2> types_;
};

}  // namespace jalad::behaviors

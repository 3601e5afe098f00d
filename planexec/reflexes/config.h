#pragma once

#include <optional>
#include <string>

#include "support/files.h"

namespace jalad::reflexes {

/// The text of data/reflexes.lap.
const std::string& bundled_plan();

/// It holds texts and not paths, so that a trace or checkpoint has all that played.
struct ReflexConfig {
  bool enabled = true;
  int cycles = 8;  ///< Of POSH, in one beat.
  std::string plan = bundled_plan();
  std::string lua;

  /// Takes the plan from a .lap file, and the Lua from the .lua file beside it, if there is one.
  void read(const support::Path& file);

  /// With one more drive, given as text, above the others. Nothing if some drive has its act
  /// already. Reflexes that are switched off count as an empty plan.
  [[nodiscard]] std::optional<ReflexConfig> with_drive(const std::string& drive) const;
  /// Nothing unless it has just that drive. Both of these keep the plan's remarks.
  [[nodiscard]] std::optional<ReflexConfig> without_drive(const std::string& drive) const;
  /// The plan that plays, as it is printed.
  [[nodiscard]] std::string wording() const;

  bool operator==(const ReflexConfig&) const = default;
  void fields(auto&& visit) {
    visit("enabled", enabled);
    visit("cycles", cycles);
    visit("plan", plan);
    visit("lua", lua);
  }
};

inline support::Path lua_beside(support::Path plan) { return plan.replace_extension(".lua"); }

}  // namespace jalad::reflexes

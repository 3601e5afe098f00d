#pragma once

#include <string>
#include <vector>

#include "game/rules.h"
#include "stratagus_bridge/session.h"
#include "support/error.h"
#include "support/released_members.h"
#include "support/text.h"

namespace jalad::stratagus_bridge {

using support::get;

/// A seat names a stock AI that this Wargus does not have.
struct UnknownAi : support::InputError {
  UnknownAi(const std::string& given, const std::vector<std::string>& all)
      : InputError("{}", support::unknown("stock AI", given, all)), name(given), known(all) {}

  std::string name;
  std::vector<std::string> known;
};

/// What startup.lua says before a game.
struct Greeting {
  std::string version;
  std::vector<std::string> stock_ais;
  std::vector<std::string> spells;  ///< In the order of the engine's numbers.
  support::Json types;              ///< As the data folder's scripts define them.

  static constexpr std::tuple released{&Greeting::version, &Greeting::stock_ais, &Greeting::spells};

  static Greeting receive(Session& session);
  [[nodiscard]] std::string engine() const { return "Stratagus " + version; }
  /// Throws UnknownAi unless `name` is empty, a script or one of them.
  void require_ai(const std::string& name) const;
  /// A warning, unless the engine's types are those of the rules.
  [[nodiscard]] std::optional<std::string> difference_from(const game::Rules& rules) const;
};

}  // namespace jalad::stratagus_bridge

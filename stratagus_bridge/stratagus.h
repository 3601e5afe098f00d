#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/engine.h"
#include "stratagus_bridge/session.h"
#include "stratagus_bridge/tracker.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::stratagus_bridge {

/// A seat names a stock AI that this Wargus does not have.
struct UnknownAi : support::InputError {
  UnknownAi(const std::string& given, const std::vector<std::string>& all)
      : InputError("{}", support::unknown("stock AI", given, all)), name(given), known(all) {}

  std::string name;
  std::vector<std::string> known;
};

/// An unpatched Stratagus, commanded through its replay player. The rules must outlive it, and it
/// must be destroyed by the thread that made it.
class Stratagus : public game::Engine {
 public:
  Stratagus(const Installation& installation, const game::Rules& rules, const game::Setup& setup);

  [[nodiscard]] std::string name() const override { return "Stratagus " + version_; }
  [[nodiscard]] const game::State& state() const override { return tracker_.state(); }
  void advance(const std::vector<game::Order>& orders) override;
  void kill(game::UnitId unit) override;

  /// The game so far as a native replay, which Wargus plays without Jalad.
  [[nodiscard]] const std::string& replay() const { return replay_; }

 private:
  void receive_state();

  const game::Rules& rules_;
  std::string replay_;
  Session session_;
  Tracker tracker_;
  std::string version_;
  std::vector<std::string> spells_;
  std::uint32_t seed_;  // The engine's true random seed at this beat.
  std::string killings_;
};

}  // namespace jalad::stratagus_bridge

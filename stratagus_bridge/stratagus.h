#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/engine.h"
#include "stratagus_bridge/greeting.h"
#include "stratagus_bridge/settings.h"
#include "stratagus_bridge/tracker.h"

namespace jalad::stratagus_bridge {

/// An unpatched Stratagus, commanded through its replay player. The rules must outlive it, and it
/// must be destroyed by the thread that made it.
class Stratagus : public game::Engine {
 public:
  Stratagus(const Installation& installation, const game::Rules& rules, const game::Setup& setup);

  [[nodiscard]] std::string name() const override { return greeting_.engine(); }
  [[nodiscard]] const game::State& state() const override { return tracker_.state(); }
  void advance(const std::vector<game::Order>& orders) override;
  [[nodiscard]] bool abandoned() const override { return abandoned_; }
  [[nodiscard]] std::vector<std::string> marks() const override { return marks_; }
  void reseed(int seed) override;
  void kill(game::UnitId unit) override;
  void show_ending(bool person_won) override;
  [[nodiscard]] const std::vector<std::string>& stock_ais() const override {
    return greeting_.stock_ais;
  }
  [[nodiscard]] const std::string& replay() const override { return replay_; }

 private:
  void receive_state();

  const game::Rules& rules_;
  std::string replay_;
  Session session_;
  Tracker tracker_;
  Greeting greeting_;
  bool person_;
  bool abandoned_ = false;
  std::vector<std::string> marks_;
  std::uint32_t seed_;  // The engine's true random seed at this beat.
  std::vector<int> killings_;
};

}  // namespace jalad::stratagus_bridge

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/engine.h"
#include "stratagus_bridge/ai_scripts.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/greeting.h"
#include "stratagus_bridge/settings.h"
#include "stratagus_bridge/staged_map.h"
#include "stratagus_bridge/tracker.h"

namespace jalad::stratagus_bridge {

/// An unpatched Stratagus, commanded through its replay player. The rules must outlive it, and it
/// must be destroyed by the thread that made it.
class Stratagus : public game::Engine {
 public:
  Stratagus(const Installation& installation, const game::Rules& rules, const game::Setup& setup);
  /// A game with the players and settings of a log, but without fog. It takes the orders of every
  /// person in it. Its states hold `slot` and then all the others, and its verdict is that of the
  /// log's local player.
  Stratagus(const Installation& installation, const game::Rules& rules,
            wargus_files::LogHeader header, const support::Path& map, int slot);

  [[nodiscard]] std::string name() const override { return greeting_.engine(); }
  [[nodiscard]] const game::State& state() const override { return tracker_.state(); }
  void advance(const std::vector<game::Order>& orders) override;
  [[nodiscard]] bool abandoned() const override { return abandoned_; }
  [[nodiscard]] std::vector<std::string> marks() const override { return marks_; }
  [[nodiscard]] std::optional<game::Result> verdict() const override;
  void reseed(int seed) override;
  void kill(game::UnitId unit) override;
  void show_ending(bool person_won) override;
  [[nodiscard]] const std::vector<std::string>& stock_ais() const override {
    return greeting_.stock_ais;
  }
  [[nodiscard]] const std::string& replay() const override { return replay_; }

  [[nodiscard]] const Greeting& greeting() const { return greeting_; }
  [[nodiscard]] const Tracker& tracker() const { return tracker_; }
  /// Has the next advance() run an entry that is no order to a unit, such as a change of diplomacy.
  void relay(const wargus_files::LogEntry& entry) { relayed_.push_back(entry); }

 private:
  Stratagus(const Installation& installation, const game::Rules& rules,
            wargus_files::LogHeader header, const support::Path& map, const std::vector<int>& slots,
            bool person);
  void take_sides(const std::vector<game::Seat>& seats);
  void receive_state();

  const game::Rules& rules_;
  StagedMap map_;
  AiScripts scripts_;
  std::string replay_;
  Session session_;
  Tracker tracker_;
  Greeting greeting_;
  bool person_;
  bool abandoned_ = false;
  std::vector<std::string> marks_;
  std::uint32_t seed_;           // The engine's true random seed at this beat.
  bool local_is_enemy_ = false;  // Of the first seat.
  std::vector<wargus_files::LogEntry> relayed_;
};

}  // namespace jalad::stratagus_bridge

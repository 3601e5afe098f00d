#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace jalad::ide {

/// Holds a game to a speed, or still.
class Pace {
 public:
  struct Setting {
    bool paused = false;
    int percent = 100;  ///< Of the game's normal speed; 0 is as fast as it goes.
  };

  explicit Pace(Setting setting) : setting_(setting) {}

  [[nodiscard]] Setting setting() const;
  void pause(bool paused);
  void set_speed(int percent);
  /// Pauses after one more beat.
  void step();

  /// Returns when the next beat is due, or on a request to stop.
  void wait(const std::stop_token& stop);

 private:
  using Clock = std::chrono::steady_clock;

  void change(auto&& how);

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Setting setting_;
  int steps_ = 0;
  bool changed_ = false;
  Clock::time_point last_beat_ = Clock::now();
};

}  // namespace jalad::ide

#include "ide/pace.h"

#include <utility>

#include "game/basics.h"

namespace jalad::ide {

Pace::Setting Pace::setting() const {
  const std::scoped_lock lock(mutex_);
  return setting_;
}

void Pace::change(auto&& how) {
  const std::scoped_lock lock(mutex_);
  how();
  changed_ = true;
  wake_.notify_all();
}

void Pace::pause(bool paused) {
  change([&] {
    setting_.paused = paused;
    steps_ = 0;
  });
}

void Pace::set_speed(int percent) {
  change([&] { setting_.percent = percent; });
}

void Pace::step() {
  change([&] {
    setting_.paused = true;
    ++steps_;
  });
}

void Pace::wait(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto changed = [&] { return std::exchange(changed_, false); };
  while (!stop.stop_requested()) {
    if (steps_ > 0) {
      --steps_;
      break;
    }
    if (setting_.paused) {
      wake_.wait(lock, stop, changed);
    } else if (setting_.percent == 0 ||
               !wake_.wait_until(lock, stop,
                                 last_beat_ + Clock::duration(std::chrono::seconds(100)) *
                                                  game::beat.count() / game::Cycle::period::den /
                                                  setting_.percent,
                                 changed)) {
      break;
    }
  }
  last_beat_ = Clock::now();
}

}  // namespace jalad::ide

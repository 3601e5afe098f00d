#include "game/prospects.h"

#include <algorithm>
#include <cmath>

namespace jalad::game {
namespace {

/// Is added to each side's worth, so that one worker more is no decisive lead at the start.
constexpr double ballast = 1500;

}  // namespace

int worth(const View& view, const Units& units) {
  int sum = 0;
  for (const Unit* unit : units) {
    const auto& type = view.type(*unit);
    const long price =
        (type.cost.gold + type.cost.wood) / (type.is_building() && !type.weapon ? 2 : 1);
    const int health = std::max(1, type.hit_points);
    // A building site is paid for, and is not wounded.
    sum += static_cast<int>(unit->complete() ? price * std::min(unit->hit_points, health) / health
                                             : price);
  }
  return sum;
}

double prospects(const View& view) {
  if (view.own().empty()) return 0;
  if (view.enemies().empty()) return 1;
  const double own = worth(view, view.own()) + ballast;
  return own / (own + worth(view, view.enemies()) + ballast);
}

void Opposition::note(const View& view) {
  const Worths now{worth(view, view.own()), worth(view, view.enemies())};
  if (!first_) first_ = now;
  if (now.enemy - first_->enemy > gained_.enemy)
    gained_ = {now.own - first_->own, now.enemy - first_->enemy};
}

double Opposition::strength() const {
  const double share =
      gained_.enemy / std::max<double>({ballast, 1.0 * gained_.own, 1.0 * gained_.enemy});
  return std::round(share * 100) / 100;
}

}  // namespace jalad::game

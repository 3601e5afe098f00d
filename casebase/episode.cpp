#include "casebase/episode.h"

#include <algorithm>
#include <cmath>

namespace jalad::casebase {
namespace {

constexpr double success_weight = 0.5;
constexpr double speed_weight = 0.2;
constexpr double result_weight = 0.3;
/// A behavior that takes this long gets half the credit for speed.
constexpr game::Cycle usual_duration{18'000};

/// What credit() takes off for a failure, and gives at most for speed.
constexpr double failure_cost = 0.3;
constexpr double speed_credit = 0.1;

double speed_of(game::Cycle duration) {
  return static_cast<double>(usual_duration.count()) / (usual_duration + duration).count();
}

}  // namespace

double credit(bool failed, game::Cycle duration, double change_in_prospects) {
  const double blend = 0.5 + (1 - 2 * speed_credit) * change_in_prospects +
                       (failed ? -failure_cost : speed_credit * speed_of(duration));
  return std::round(std::clamp(blend, 0.0, 1.0) * 1000) / 1000;
}

double outcome(bool failed, game::Cycle duration, std::optional<game::Result> game_result) {
  const double result = game_result == game::Result::win    ? 1
                        : game_result == game::Result::loss ? 0
                                                            : 0.5;
  const double blend =
      (failed ? 0 : success_weight + speed_weight * speed_of(duration)) + result_weight * result;
  return std::round(blend * 1000) / 1000;
}

}  // namespace jalad::casebase

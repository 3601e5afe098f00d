#include "casebase/episode.h"

#include <cmath>

namespace jalad::casebase {
namespace {

constexpr double success_weight = 0.5;
constexpr double speed_weight = 0.2;
constexpr double result_weight = 0.3;
/// A behavior that takes this long gets half the credit for speed.
constexpr game::Cycle usual_duration{18'000};

}  // namespace

double outcome(bool failed, game::Cycle duration, std::optional<game::Result> game_result) {
  const double speed =
      static_cast<double>(usual_duration.count()) / (usual_duration + duration).count();
  const double result = game_result == game::Result::win    ? 1
                        : game_result == game::Result::loss ? 0
                                                            : 0.5;
  const double blend =
      (failed ? 0 : success_weight + speed_weight * speed) + result_weight * result;
  return std::round(blend * 1000) / 1000;
}

}  // namespace jalad::casebase

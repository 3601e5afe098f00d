#include "behaviors/warnings.h"

#include <fmt/format.h>

#include "behaviors/print.h"

namespace jalad::behaviors {

std::vector<std::string> warnings(const Behavior& behavior, const Vocabulary& vocabulary) {
  std::vector<std::string> found;
  for_each_step(behavior.body, [&](const Step& step) {
    for (const auto& sensor : sensors_in(step.cue.value_or(Condition()))) {
      if (!vocabulary.sensor(sensor.name).watches_enemy) continue;
      return found.push_back(fmt::format(
          "{0}: a cue times out, so '{1}' starts even if {2} never holds; to make it depend on the "
          "enemy, write 'if {2} {{ ... }}' or 'wait until {2}'",
          behavior.name, without_clauses(headline(step)), to_text(*step.cue)));
    }
  });
  return found;
}

}  // namespace jalad::behaviors

#include "agent/config.h"

#include "support/fields.h"

namespace jalad::agent {

Config Config::classic() {
  Config config;
  config.planner.retrieval.features = "darmok";
  config.planner.retrieval.sharpness = 1;
  config.planner.retrieval.same_demonstration_bonus = 0;
  config.tactics.gather = false;
  return config;
}

void Config::read(const support::Path& path) {
  support::read_file_into(path, *this);
  const auto all = support::to_json(*this);
  for (const auto& [section, values] : all.members()) {
    for (const auto& [key, value] : values.members()) {
      if (!std::holds_alternative<double>(value.value()) &&
          !std::holds_alternative<std::int64_t>(value.value()))
        continue;
      const double most = key == "goal_weight"                              ? 1
                          : key == "sharpness" || key == "gathered_percent" ? 100
                                                                            : 1e6;
      if (value.number() < 0 || value.number() > most) {
        throw support::InputError(R"({}: in "{}": "{}" must be from 0 to {})", path.string(),
                                  section, key, most);
      }
    }
  }
}

}  // namespace jalad::agent

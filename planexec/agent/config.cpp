#include "planexec/agent/config.h"

#include "support/fields.h"

namespace jalad::agent {

Config Config::classic() {
  Config config;
  config.planner.retrieval.features = "darmok";
  config.planner.retrieval.sharpness = 1;
  config.planner.retrieval.same_demonstration_bonus = 0;
  config.planner.retrieval.episodes = 5;
  config.planner.retrieval.assessment = false;
  config.planner.planning.look_ahead = false;
  config.planner.interrupts.generators = false;
  config.tactics = tactics::TacticsConfig::plain();
  config.reflexes.enabled = false;
  config.experience.merge = false;
  config.planner.retrieval.evidence = false;
  config.rehearsal.enabled = false;
  return config;
}

Config Config::preset(const std::string& name) {
  if (name != "default" && name != "classic")
    throw support::InputError("{}", support::unknown("preset", name, {"default", "classic"}));
  return name == "classic" ? classic() : Config();
}

support::Json Config::changes() const {
  const auto usual = support::to_json(Config());
  const auto all = support::to_json(*this);
  auto changed = support::Json::object();
  for (const auto& [section, values] : all.members()) {
    support::Json::Object own;
    for (const auto& member : values.members()) {
      if (!game::contains(usual[section].members(), member)) own.push_back(member);
    }
    if (!own.empty()) changed.set(section, std::move(own));
  }
  return changed;
}

void Config::read(const support::Path& path) {
  const auto json = support::Json::read(path, support::largest_small_file);
  try {
    read(json);
  } catch (const support::InputError& error) {
    throw support::InputError("{}: {}", path.string(), error.what());
  }
}

void Config::read(const support::Json& json) {
  support::read_into(json, *this);
  if (const auto& phases = planner.retrieval.phases;
      std::adjacent_find(phases.begin(), phases.end(), std::greater_equal()) != phases.end())
    throw support::InputError(R"(in "retrieval": "phases" must be rising numbers)");
  const auto all = support::to_json(*this);
  for (const auto& [section, values] : all.members()) {
    for (const auto& [key, value] : values.members()) {
      if (!std::holds_alternative<double>(value.value()) &&
          !std::holds_alternative<std::int64_t>(value.value()))
        continue;
      const double most = key == "goal_weight" ? 1
                          : key == "sharpness" || key == "gathered_percent" || key == "cycles"
                              ? 100
                              : 1e6;
      if (value.number() < 0 || value.number() > most) {
        throw support::InputError(R"(in "{}": "{}" must be from 0 to {})", section, key, most);
      }
    }
  }
}

}  // namespace jalad::agent

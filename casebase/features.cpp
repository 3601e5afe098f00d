#include "casebase/features.h"

#include <cmath>

#include "behaviors/unit_class.h"
#include "game/spatial.h"

namespace jalad::casebase {
namespace {

using game::View;

struct Measure {
  const char* name;
  /// A value of this size counts as half: small differences matter most among small values.
  double scale;
  double weight;
  int (*read)(const View& view);
};

int own(const View& view, const char* units) {
  return static_cast<int>(behaviors::UnitClass(view.rules(), units).own(view).size());
}

int enemy(const View& view, const char* units) {
  return static_cast<int>(behaviors::UnitClass(view.rules(), units).enemies(view).size());
}

int forest_percent(const View& view) {
  return 100 * view.terrain().trees() / (view.terrain().width() * view.terrain().height());
}

/// Steps to the nearest enemy; 0 if there is no way.
int walk(const View& view) {
  const auto distances = game::walk_distances(view.terrain().open(), {{view.home()}});
  const auto* nearest =
      game::least(view.enemies(), [&](const game::Unit& unit) { return distances[unit.tile]; });
  return nearest != nullptr && distances[nearest->tile] < game::unreachable
             ? distances[nearest->tile]
             : 0;
}

class ScaledFeatures : public Features {
 public:
  explicit ScaledFeatures(std::vector<Measure> measures) : measures_(std::move(measures)) {}

  [[nodiscard]] Situation describe(const View& view) const override {
    Situation situation;
    for (const auto& measure : measures_)
      situation.push_back({measure.name, std::max(0, measure.read(view))});
    return situation;
  }

  [[nodiscard]] double similarity(const Situation& a, const Situation& b) const override {
    double difference = 0;
    double weights = 0;
    for (const auto& measure : measures_) {
      const auto named = [&](const behaviors::Feature& feature) {
        return feature.name == measure.name;
      };
      const auto first = std::find_if(a.begin(), a.end(), named);
      const auto second = std::find_if(b.begin(), b.end(), named);
      if (first == a.end() || second == b.end()) continue;
      const auto scaled = [&](double value) { return value / (value + measure.scale); };
      difference += measure.weight * std::abs(scaled(first->value) - scaled(second->value));
      weights += measure.weight;
    }
    return weights > 0 ? 1 - difference / weights : 0;
  }

 private:
  std::vector<Measure> measures_;
};

}  // namespace

support::Registry<Features> standard_features() {
  std::vector<Measure> measures{
      {"workers", 5, 1, [](const View& view) { return own(view, "worker"); }},
      {"soldiers", 5, 1, [](const View& view) { return own(view, "army"); }},
      {"buildings", 3, 1, [](const View& view) { return own(view, "building"); }},
      {"enemy_soldiers", 5, 1, [](const View& view) { return enemy(view, "army"); }},
      {"enemy_buildings", 3, 1, [](const View& view) { return enemy(view, "building"); }},
      {"gold", 2500, 1, [](const View& view) { return view.me().stock.gold; }},
      {"wood", 1500, 1, [](const View& view) { return view.me().stock.wood; }},
      {"map_size", 64, 1,
       [](const View& view) { return (view.terrain().width() + view.terrain().height()) / 2; }},
      {"forest", 30, 1, forest_percent},
  };
  support::Registry<Features> registry("set of features");
  registry.add("darmok", std::make_shared<ScaledFeatures>(measures));
  measures.push_back(
      {"reachable", 0.1, 3, [](const View& view) { return game::enemy_reachable(view) ? 1 : 0; }});
  measures.push_back({"walk", 50, 1, walk});
  registry.add("standard", std::make_shared<ScaledFeatures>(measures));
  return registry;
}

}  // namespace jalad::casebase

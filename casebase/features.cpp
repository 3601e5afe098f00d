#include "casebase/features.h"

#include <cmath>

#include "behaviors/unit_class.h"
#include "casebase/retrieval.h"
#include "game/fog.h"
#include "game/landmarks.h"
#include "game/spatial.h"

namespace jalad::casebase {
namespace {

using game::View;

struct Measure {
  Scale scale;
  std::function<int(const View& view)> read;
};

int own(const View& view, const char* units) {
  return behaviors::UnitClass(view.rules(), units).count_own(view);
}

int enemy(const View& view, const char* units) {
  return behaviors::UnitClass(view.rules(), units).count_enemies(view);
}

int forest_percent(const View& view) {
  return 100 * view.terrain().trees() / (view.terrain().width() * view.terrain().height());
}

/// Steps to the nearest enemy; 0 if there is no way.
int walk(const View& view) {
  const int steps = game::steps_to_enemy(view);
  return steps < game::unreachable ? steps : 0;
}

/// Whether the mine nearest to home would pay for a whole economy and more.
int ample_mine(const View& view, int ample) {
  const auto* mine = game::least(
      view.mines(), [&](const game::Unit& unit) { return steps(unit.tile, view.home()); });
  return mine != nullptr && mine->amount >= ample ? 1 : 0;
}

/// Finished or not, since a building site already tells what is coming.
int enemy_types(const View& view, auto&& test) {
  return game::count_if(view.enemies(),
                        [&](const game::Unit& unit) { return test(view.type(unit)); });
}

bool shoots(const game::Type& type) { return type.weapon && type.weapon->range > 1; }

/// What the enemy has paid for buildings that neither feed, shoot nor take in gold, in hundreds.
int enemy_technology(const View& view) {
  int cost = 0;
  for (const auto* unit : view.enemies()) {
    const auto& type = view.type(*unit);
    if (type.is_building() && !type.weapon &&
        (type.supply == 0 || type.made_with == game::OrderKind::upgrade))
      cost += type.cost.gold + type.cost.wood;
  }
  return cost / 100;
}

/// Under fog, the enemy's numbers mean what they do without it only just after a look at its base.
/// At other times they are left out, and episodes are compared by the rest.
bool knows_the_enemy(const View& view) {
  constexpr game::Cycle fresh_look{1800};
  return view.fog() == nullptr || (game::unlocated_enemies(view) == 0 &&
                                   staleness(view, game::enemy_home(view)) <= fresh_look);
}

class MeasuredFeatures : public Features {
 public:
  /// A new phase begins at each of `sizes`.
  MeasuredFeatures(std::vector<Measure> measures, std::vector<int> sizes)
      : measures_(std::move(measures)), sizes_(std::move(sizes)) {}

  [[nodiscard]] Situation describe(const View& view) const override {
    Situation situation;
    const bool informed = knows_the_enemy(view);
    for (const auto& [scale, read] : measures_) {
      if (informed || !scale.name.starts_with("enemy_"))
        situation.push_back({scale.name, std::max(0, read(view))});
    }
    return situation;
  }

  [[nodiscard]] std::vector<Scale> scales() const override {
    std::vector<Scale> all;
    all.reserve(measures_.size());
    for (const auto& measure : measures_) all.push_back(measure.scale);
    return all;
  }

  [[nodiscard]] int phase(const Situation& situation) const override {
    long size = 0;
    for (const auto& [name, value] : situation)
      size += name == "workers" || name == "soldiers" ? value : 0;
    return phase_at(size);
  }

  [[nodiscard]] int present_phase(const View& view) const override {
    return phase_at(own(view, "worker") + own(view, "army"));
  }

 private:
  [[nodiscard]] int phase_at(long size) const {
    return static_cast<int>(std::upper_bound(sizes_.begin(), sizes_.end(), size) - sizes_.begin());
  }

  std::vector<Measure> measures_;
  std::vector<int> sizes_;
};

std::vector<Measure> darmoks_measures() {
  return {
      {{"workers", 5}, [](const View& view) { return own(view, "worker"); }},
      {{"soldiers", 5}, [](const View& view) { return own(view, "army"); }},
      {{"buildings", 3}, [](const View& view) { return own(view, "building"); }},
      {{"enemy_soldiers", 5}, [](const View& view) { return enemy(view, "army"); }},
      {{"enemy_buildings", 3}, [](const View& view) { return enemy(view, "building"); }},
      {{"gold", 2500}, [](const View& view) { return view.me().stock.gold; }},
      {{"wood", 1500}, [](const View& view) { return view.me().stock.wood; }},
      {{"map_size", 64},
       [](const View& view) { return (view.terrain().width() + view.terrain().height()) / 2; }},
      {{"forest", 30}, forest_percent},
  };
}

std::vector<Measure> standard_measures(int ample) {
  auto measures = darmoks_measures();
  const std::vector<Measure> more{
      {{"reachable", 0.1, 3}, [](const View& view) { return game::enemy_reachable(view) ? 1 : 0; }},
      {{"ample_mine", 0.1, 3}, [ample](const View& view) { return ample_mine(view, ample); }},
      {{"walk", 50}, walk},
      {{"enemy_workers", 10}, [](const View& view) { return enemy(view, "worker"); }},
      {{"enemy_shooters", 3},
       [](const View& view) {
         return enemy_types(
             view, [](const game::Type& type) { return type.is_soldier() && shoots(type); });
       }},
      {{"enemy_flyers", 1},
       [](const View& view) {
         return enemy_types(view, [](const game::Type& type) {
           return type.is_soldier() && type.domain == game::Domain::air;
         });
       }},
      {{"enemy_towers", 1}, [](const View& view) { return enemy(view, "tower"); }},
      {{"enemy_technology", 25}, enemy_technology},
  };
  measures.insert(measures.end(), more.begin(), more.end());
  return measures;
}

class StandardFeatures : public MeasuredFeatures {
 public:
  explicit StandardFeatures(const RetrievalConfig& config)
      : MeasuredFeatures(standard_measures(config.ample_mine), config.phases) {}

  [[nodiscard]] std::shared_ptr<const Features> with(const RetrievalConfig& config) const override {
    return std::make_shared<StandardFeatures>(config);
  }
};

}  // namespace

support::Registry<Features> standard_features() {
  support::Registry<Features> registry("set of features");
  registry.add("darmok",
               std::make_shared<MeasuredFeatures>(darmoks_measures(), std::vector<int>()));
  registry.add("standard", std::make_shared<StandardFeatures>(RetrievalConfig()));
  return registry;
}

std::shared_ptr<const Features> features_for(const RetrievalConfig& config,
                                             const support::Registry<Features>& known) {
  auto plain = known.get(config.features);
  auto configured = plain->with(config);
  return configured ? configured : plain;
}

}  // namespace jalad::casebase

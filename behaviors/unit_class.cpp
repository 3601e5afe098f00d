#include "behaviors/unit_class.h"

#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using game::Unit;

/// In tiles, from one of our buildings.
constexpr int threat_radius = 8;

bool threatens(const game::View& view, const Unit& enemy, const game::Units& buildings) {
  const auto& type = view.type(enemy);
  return std::any_of(buildings.begin(), buildings.end(), [&](const Unit* own) {
    const int apart = distance(view.box(enemy), view.box(*own));
    return apart <= type.weapon->range ||
           (apart <= threat_radius &&
            (type.domain == game::Domain::air ||
             view.terrain().region(enemy.tile) == view.terrain().region(own->tile)));
  });
}

}  // namespace

UnitClass::UnitClass(const game::Rules& rules, std::string_view name)
    : rules_(rules), broad_(support::find_named<Broad>(name)) {
  if (!broad_)
    types_ = {rules.resolve(name, game::Race::human), rules.resolve(name, game::Race::orc)};
}

std::vector<std::string> UnitClass::known(const game::Rules& rules) {
  auto all = rules.role_and_type_names();
  const auto broad = names(Broad{});
  all.insert(all.begin(), broad.begin(), broad.end());
  return all;
}

bool UnitClass::includes(game::TypeId type) const {
  if (!broad_) return types_[0] && (rules_.is_a(type, *types_[0]) || rules_.is_a(type, *types_[1]));
  const auto& kind = rules_[type];
  switch (*broad_) {
    case Broad::all: return kind.kind != game::Kind::upgrade;
    case Broad::building: return kind.is_building();
    case Broad::defense: return kind.is_building() && kind.weapon;
    default: return kind.is_soldier();
  }
}

game::Units UnitClass::own(const game::View& view) const {
  return game::only(view.own(),
                    [&](const Unit& unit) { return unit.complete() && includes(unit.type); });
}

game::Units UnitClass::enemies(const game::View& view) const {
  const auto buildings =
      broad_ != Broad::threat
          ? game::Units()
          : game::only(view.own(), [&](const Unit& unit) { return view.type(unit).is_building(); });
  return game::only(view.enemies(), [&](const Unit& unit) {
    return includes(unit.type) && (broad_ != Broad::threat || threatens(view, unit, buildings));
  });
}

}  // namespace jalad::behaviors

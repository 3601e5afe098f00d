#include "behaviors/unit_class.h"

#include "support/fields.h"

namespace jalad::behaviors {

using game::Unit;

namespace {

std::optional<UnitClass::Broad> broad_class(std::string_view name) {
  static const auto all = [] {
    support::NameMap<UnitClass::Broad> by_name;
    for (const char* one : names(UnitClass::Broad{}))
      by_name[one] = support::parse_named<UnitClass::Broad>(one);
    return by_name;
  }();
  const auto* found = all.find(name);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace

UnitClass::UnitClass(const game::Rules& rules, std::string_view name)
    : rules_(rules), broad_(broad_class(name)) {
  if (const auto* types = broad_ ? nullptr : rules.resolve_both(name))
    types_ = {(*types)[0], (*types)[1]};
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
  if (broad_ == Broad::threat) return view.threats();
  return game::only(view.enemies(), [&](const Unit& unit) { return includes(unit.type); });
}

int UnitClass::count_among(const std::vector<game::Headcount>& types) const {
  int count = 0;
  for (const auto& one : types) count += one.count * static_cast<int>(includes(one.type));
  return count;
}

int UnitClass::count_own(const game::View& view) const { return count_among(view.own_types()); }

int UnitClass::count_enemies(const game::View& view) const {
  return broad_ == Broad::threat ? static_cast<int>(view.threats().size())
                                 : count_among(view.enemy_types());
}

}  // namespace jalad::behaviors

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

/// Calls `use` with a test for types, so that a loop in it need not ask each time which class it
/// is.
auto UnitClass::with_test(auto&& use) const {
  using game::TypeId;
  if (!broad_) {
    return use([&](TypeId type) {
      return types_[0] && (rules_.is_a(type, *types_[0]) || rules_.is_a(type, *types_[1]));
    });
  }
  switch (*broad_) {
    case Broad::all:
      return use([&](TypeId type) { return rules_[type].kind != game::Kind::upgrade; });
    case Broad::building: return use([&](TypeId type) { return rules_[type].is_building(); });
    case Broad::warship: return use([&](TypeId type) { return rules_[type].is_warship(); });
    case Broad::defense:
      return use([&](TypeId type) { return rules_[type].is_building() && rules_[type].weapon; });
    default: return use([&](TypeId type) { return rules_[type].is_soldier(); });
  }
}

bool UnitClass::includes(game::TypeId type) const {
  return with_test([&](const auto& test) { return test(type); });
}

game::Units UnitClass::own(const game::View& view) const {
  return with_test([&](const auto& test) {
    return game::only(view.own(),
                      [&](const Unit& unit) { return unit.complete() && test(unit.type); });
  });
}

game::Units UnitClass::enemies(const game::View& view) const {
  if (broad_ == Broad::threat) return view.threats();
  return with_test([&](const auto& test) {
    return game::only(view.enemies(), [&](const Unit& unit) { return test(unit.type); });
  });
}

int UnitClass::count_among(const std::vector<game::Headcount>& types) const {
  return with_test([&](const auto& test) {
    int count = 0;
    for (const auto& one : types) count += one.count * static_cast<int>(test(one.type));
    return count;
  });
}

int UnitClass::count_own(const game::View& view) const { return count_among(view.own_types()); }

int UnitClass::count_enemies(const game::View& view) const {
  return broad_ == Broad::threat ? static_cast<int>(view.threats().size())
                                 : count_among(view.enemy_types());
}

}  // namespace jalad::behaviors

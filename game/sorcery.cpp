#include "game/sorcery.h"

#include "game/missile.h"

namespace jalad::game {
namespace {

/// Worth is in the price of the hit points that are saved or taken. A point of mana must give this.
constexpr double least_return = 1.5;
/// Hurting our own counts this many times over.
constexpr double own_harm = 1.5;
/// The part of a lasting spell that catches a unit which is on its way somewhere.
constexpr double passing_through = 0.4;
/// The part of a whirl or shield that is expected to find a victim.
constexpr double wandering = 0.15;
/// A fighter with an enemy this far beyond its range is in the fight.
constexpr int fight_margin = 4;
/// The part of a fighter's worth that each charm adds or takes, in the order of Charm.
constexpr std::array<double, all_charms.size()> charm_shares{0.6, 0.3, 0.35, 0, 0.2};
/// What is given or summoned counts as this dear.
constexpr int least_price = 200;

double worth_of(const View& view, const Unit& unit, double hit_points) {
  const auto& type = view.type(unit);
  return std::max(least_price, type.cost.gold + type.cost.wood + type.cost.oil) * hit_points /
         std::max(1, type.hit_points);
}

/// Weighs the casts of one caster.
class Appraisal {
 public:
  Appraisal(const View& view, const Unit& caster, int reach) : view_(view), caster_(caster) {
    const auto near = [&](const Unit& unit) {
      return in_reach(view.box(caster), view.box(unit), reach) && !view.inside(unit) &&
             !view.hidden(unit) && unit.known == Known::seen;
    };
    foes = only(view.enemies(), near);
    if (foes.empty()) return;
    friends = only(view.own(), near);
    std::ranges::copy(only(view.allies(), near), std::back_inserter(friends));
  }

  /// Of a cast on a unit, or on the tile in its middle.
  [[nodiscard]] double worth(const Magic& magic, const Unit& target) const {
    const Tile tile = view_.box(target).center();
    const int hits = magic.period > Cycle() ? magic.duration / magic.period : 1;
    switch (magic.working) {
      case Working::charm:
        return engaged(target) ? charm_shares.at(static_cast<std::size_t>(*magic.charm)) *
                                     worth_of(view_, target, target.hit_points)
                               : 0;
      case Working::vitals:
        // It is cast over and over, at the same price for each hit point.
        return worth_of(view_, target, std::abs(magic.damage));
      case Working::polymorph: return worth_of(view_, target, target.hit_points);
      case Working::storm: {
        const Box area = Box{tile}.grown(magic.radius);
        return lasting(area, magic.damage / 2.0 * hits * magic.count / (area.size * area.size));
      }
      case Working::whirl: return lasting({tile}, wandering * magic.damage * hits);
      case Working::trap:
        return view_.type(target).is_building()
                   ? 0
                   : lasting(Box{tile}.grown(1), 1.0 * magic.damage * magic.count / 9);
      case Working::shield:
        return harm([&](const Unit& unit) {
          return &unit != &target && in_reach(view_.box(unit), view_.box(target), 1)
                     ? wandering * magic.damage * hits
                     : 0;
        });
      case Working::bolt: return bolt(magic, tile);
      case Working::drain:
        return view_.rules().has(target.type, Trait::organic)
                   ? worth_of(view_, target, std::min(magic.damage, target.hit_points))
                   : 0;
      case Working::demolish:
        return harm([&](const Unit& unit) {
                 return &unit != &caster_ && view_.type(unit).domain != Domain::air &&
                                in_reach({caster_.tile}, view_.box(unit), magic.radius)
                            ? magic.damage
                            : 0;
               }) -
               worth_of(view_, caster_, caster_.hit_points) / 2;
      default: return 0;
    }
  }

  Units foes;
  Units friends;

 private:
  [[nodiscard]] bool engaged(const Unit& unit) const {
    const auto& type = view_.type(unit);
    return type.weapon && !type.coward &&
           any_of(view_.me().fights(unit.owner) ? friends : foes, [&](const Unit& other) {
             return type.can_hit(view_.type(other)) &&
                    in_reach(view_.box(unit), view_.box(other), type.weapon->range + fight_margin);
           });
  }

  /// Of the damage that each unit would take.
  [[nodiscard]] double harm(auto&& damage) const {
    const auto total = [&](const Units& units) {
      double sum = 0;
      for (const Unit* unit : units)
        sum += worth_of(view_, *unit, std::min<double>(damage(*unit), unit->hit_points));
      return sum;
    };
    return total(foes) - own_harm * total(friends);
  }

  [[nodiscard]] double lasting(Box area, double for_each_tile) const {
    return harm([&](const Unit& unit) {
      if (!in_reach(view_.box(unit), area, 0)) return 0.0;
      int tiles = 0;
      view_.box(unit).for_each([&](Tile tile) { tiles += area.contains(tile) ? 1 : 0; });
      const auto& weapon = view_.type(unit).weapon;
      const bool stays =
          !unit.target || steps(*unit.target, unit.tile) <= (weapon ? weapon->range : 1);
      return tiles * for_each_tile * (stays ? 1 : passing_through);
    });
  }

  [[nodiscard]] double bolt(const Magic& magic, Tile aim) const {
    std::vector<Tile> landings;
    landings.reserve(magic.count);
    for (int bounce = 0; bounce < magic.count; ++bounce)
      landings.push_back(landing(caster_.tile, aim, bounce));
    return harm([&](const Unit& unit) {
      double damage = 0;
      for (const Tile tile : landings) {
        if (in_reach({tile}, view_.box(unit), 1))
          damage += magic.damage / (view_.box(unit).contains(tile) ? 1.0 : 2.0);
      }
      return &unit == &caster_ ? 0 : damage;
    });
  }

  const View& view_;
  const Unit& caster_;
};

std::vector<const Magic*> repertoire(const View& view, const Unit& caster,
                                     const std::vector<std::string>& favored) {
  std::vector<const Magic*> known;
  for (const auto& spell : view.type(caster).spells) {
    const Magic* magic = view.rules().magic(spell.name);
    if (magic != nullptr && magic->working != Working::none &&
        has_learned(spell, view.me(), view.rules()))
      known.push_back(magic);
  }
  const auto is_favored = [&](const Magic* magic) { return contains(favored, magic->name); };
  if (std::ranges::any_of(known, is_favored)) std::erase_if(known, std::not_fn(is_favored));
  std::erase_if(known, [&](const Magic* magic) { return magic->mana > caster.mana; });
  return known;
}

}  // namespace

bool has_learned(const Spell& spell, const PlayerState& player, const Rules& rules) {
  return std::ranges::all_of(spell.needs, [&](const std::string& name) {
    // What no building researches, such as the fireball, is known from the start.
    const TypeId upgrade = rules.id(name);
    return contains(player.researched, upgrade) ||
           (!rules[upgrade].made_with && !contains(player.forbidden, upgrade));
  });
}

bool knows_spell(const View& view, const Type& caster, const std::string& spell) {
  return std::ranges::any_of(caster.spells, [&](const Spell& own) {
    return own.name == spell && has_learned(own, view.me(), view.rules());
  });
}

bool takes_hold(const Magic& magic, const Unit& target, const Rules& rules) {
  const auto& type = rules[target.type];
  return std::ranges::all_of(magic.only, [&](Trait one) { return rules.has(target.type, one); }) &&
         !(magic.spares_buildings && type.is_building()) &&
         !(magic.spares_flyers && type.domain == Domain::air) &&
         !(magic.charm && target.charms[*magic.charm]) &&
         (magic.damage >= 0 || target.hit_points < type.hit_points);
}

std::optional<Order> best_cast(const View& view, const Unit& caster,
                               const std::vector<std::string>& favored,
                               const std::vector<Order>& earlier) {
  const auto spells = repertoire(view, caster, favored);
  if (spells.empty()) return std::nullopt;
  int reach = 0;
  for (const Magic* magic : spells)
    reach = std::max(reach, magic->range + std::max(fight_margin, magic->radius));
  const Appraisal appraisal(view, caster, reach);
  if (appraisal.foes.empty()) return std::nullopt;

  std::optional<Order> best;
  double highest = least_return;
  for (const Magic* magic : spells) {
    const bool on_a_unit = magic->target == SpellTarget::unit;
    const Units alone{&caster};
    for (const Unit* target : magic->target == SpellTarget::self ? alone
                              : magic->helps()                   ? appraisal.friends
                                                                 : appraisal.foes) {
      const auto repeats = [&](const Order& other) {
        return other.spell == magic->name && other.target == target->id;
      };
      if (!in_reach(view.box(caster), view.box(*target), magic->range) ||
          (on_a_unit &&
           (!takes_hold(*magic, *target, view.rules()) || std::ranges::any_of(earlier, repeats))))
        continue;
      const double value = appraisal.worth(*magic, *target) / std::max(1, magic->mana);
      if (value <= highest) continue;
      highest = value;
      best = {.kind = OrderKind::cast, .actors = {caster.id}, .spell = magic->name};
      if (on_a_unit) best->target = target->id;
      if (magic->target == SpellTarget::position) best->tile = view.box(*target).center();
    }
  }
  return best;
}

Cycle casting_time(const Type& caster) {
  // A blow that has begun is finished first.
  return caster.weapon ? caster.weapon->period + caster.weapon->windup : 2 * beat;
}

}  // namespace jalad::game

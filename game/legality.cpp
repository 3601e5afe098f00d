#include "game/legality.h"

#include "game/crossing.h"
#include "game/sorcery.h"
#include "support/fields.h"

namespace jalad::game {
namespace {

bool needs_tile(OrderKind kind) {
  using enum OrderKind;
  return contains(std::array{move, patrol, attack_ground, build, unload}, kind);
}

bool needs_target(OrderKind kind) {
  using enum OrderKind;
  return contains(std::array{follow, defend, repair, board}, kind);
}

bool takes_target(OrderKind kind) {
  using enum OrderKind;
  return needs_target(kind) ||
         contains(std::array{attack, harvest, return_goods, unload, cast}, kind);
}

bool ground_allows(const Terrain& terrain, const Type& type, Box box) {
  bool allowed = true;
  bool coast = false;
  box.for_each([&](Tile tile) {
    const Ground ground = terrain[tile];
    coast |= ground == Ground::coast;
    allowed &=
        type.shore ? ground == Ground::coast || ground == Ground::water : ground == Ground::land;
  });
  return allowed && coast == type.shore;
}

/// What is being built or upgraded to has been paid for, oil and all.
bool on_its_way(const View& view, TypeId type) {
  const auto& rules = view.rules();
  return any_of(view.own(), [&](const Unit& unit) {
    return unit.activity == Activity::upgrading ? rules[type].made_with == OrderKind::upgrade &&
                                                      contains(rules.makers(type), unit.type)
                                                : !unit.complete() && unit.type == type;
  });
}

/// A type, and those whose making waits on it.
struct Wanted {
  TypeId type{};
  const Wanted* above = nullptr;
  bool gathers_oil = true;

  [[nodiscard]] bool includes(TypeId other) const {
    return type == other || (above != nullptr && above->includes(other));
  }
};

bool obtainable_for(const View& view, const Wanted& wanted) {
  const TypeId product = wanted.type;
  const auto& rules = view.rules();
  if (!rules[product].made_with || contains(view.me().forbidden, product) ||
      (rules[product].cost.oil > view.me().stock.oil && !on_its_way(view, product) &&
       !(wanted.gathers_oil && view.oil_within_reach())) ||
      (rules[product].shore && home_seas(view).empty()))
    return false;

  const auto within_reach = [&](TypeId type) {
    return view.count(type) > 0 || wanted.includes(type) || on_its_way(view, type) ||
           obtainable_for(view, {type, &wanted, wanted.gathers_oil});
  };
  const auto missing = missing_needs(view, product);
  return within_reach(rules.makers(product).front()) &&
         std::all_of(missing.begin(), missing.end(), within_reach);
}

}  // namespace

bool obtainable(const View& view, TypeId product) { return obtainable_for(view, {product}); }

bool obtainable_with_the_oil_at_hand(const View& view, TypeId product) {
  return obtainable_for(view, {product, nullptr, false});
}

TypeId successor(const View& view, TypeId type) {
  const auto& rules = view.rules();
  for (const TypeId upgrade : view.me().researched) {
    for (const auto& effect : rules[upgrade].effects) {
      if (!effect.converts_to || !contains(effect.applies_to, rules[type].name)) continue;
      const TypeId next = rules.id(*effect.converts_to);
      if (rules.makers(next) == rules.makers(type) && rules[next].cost == rules[type].cost &&
          !contains(view.me().forbidden, next) && missing_needs(view, next).empty())
        return next;
    }
  }
  return type;
}

std::vector<TypeId> missing_needs(const View& view, TypeId product) {
  std::optional<std::vector<TypeId>> shortest;
  for (const auto& choice : view.rules().needs(product)) {
    std::vector<TypeId> missing;
    for (const TypeId need : choice) {
      if (view.count(need) == 0) missing.push_back(need);
    }
    if (missing.empty()) return missing;
    // Of two single needs, the one that the other grows out of comes sooner.
    if (!shortest || missing.size() < shortest->size() ||
        (missing.size() == 1 && shortest->size() == 1 &&
         view.rules().is_a(shortest->front(), missing[0]))) {
      shortest = std::move(missing);
    }
  }
  return std::move(shortest).value_or(std::vector<TypeId>{});
}

bool can_place(const View& view, TypeId type, Tile corner) {
  const auto& building = view.rules()[type];
  const Box box{corner, building.size};
  if (building.built_on) {
    return std::any_of(view.units().begin(), view.units().end(), [&](const Unit& unit) {
      return unit.tile == corner && view.type(unit).name == *building.built_on;
    });
  }
  if (!ground_allows(view.terrain(), building, box)) return false;
  int farthest = 0;
  for (const auto& rule : building.keeps_from) farthest = std::max(farthest, rule.amount);
  return !any_of(view.all_buildings(), [&](const Unit& unit) {
    const Box other = view.box(unit);
    if (!in_reach(box, other, farthest)) return false;
    for (const auto& rule : building.keeps_from) {
      if (in_reach(box, other, rule.amount) && rule.name == view.type(unit).name) return true;
    }
    return in_reach(box, other, 0);
  });
}

void ResearchOrders::note(const Order& order, Cycle now) {
  for (const UnitId actor : order.actors) {
    if (order.kind == OrderKind::research) latest_[actor] = {order.product.value(), now};
    if (order.kind == OrderKind::cancel_research) latest_.erase(actor);
  }
}

std::vector<TypeId> ResearchOrders::under_way(const View& view) const {
  std::vector<TypeId> upgrades;
  for (const auto& [id, order] : latest_) {
    const Unit* building = view.find(id);
    // A building takes a few cycles to show an order.
    if (building != nullptr &&
        (building->activity == Activity::researching || view.now() < order.second + beat))
      upgrades.push_back(order.first);
  }
  return upgrades;
}

Referee::Referee(const View& view) : view_(view), stock_(view.me().stock) {}

Referee::Referee(const View& view, ResearchOrders& earlier)
    : view_(view),
      stock_(view.me().stock),
      researching_(earlier.under_way(view)),
      earlier_(&earlier) {}

std::optional<std::string> Referee::refusal(Order& order) {
  // Stratagus would take a target's place for the order's tile, which is the one that is checked.
  if (order.tile && !takes_target(order.kind)) order.target.reset();
  if (auto reason = check_arguments(order)) return reason;

  std::optional<std::string> reason = "it has no actor";
  std::vector<UnitId> able;
  for (const UnitId id : order.actors) {
    if (auto own = check_actor(order, id)) {
      reason = std::move(own);
    } else if (!contains(able, id)) {
      able.push_back(id);
    }
  }
  if (able.empty()) return reason;

  // Exploring draws random numbers as it is ordered, which the bridge can allow once a beat.
  if (order.kind == OrderKind::explore && std::exchange(explored_, true)) {
    return "only one unit can be told to explore in a beat";
  }
  if (order.kind == OrderKind::explore || produces(order.kind)) able.resize(1);
  if (produces(order.kind)) {
    if (auto lack = check_product(order)) return lack;
    if (order.kind != OrderKind::build) stock_ -= view_.rules()[*order.product].cost;
    if (order.kind == OrderKind::research) researching_.push_back(*order.product);
  }
  order.actors = std::move(able);
  if (earlier_ != nullptr) earlier_->note(order, view_.now());
  return std::nullopt;
}

std::optional<std::string> Referee::check_arguments(const Order& order) const {
  if (order.tile && !view_.terrain().ground().contains(*order.tile))
    return "its tile is off the map";
  if (order.target && view_.find(*order.target) == nullptr) return "its target is gone";
  if (const Unit* target = order.target ? view_.find(*order.target) : nullptr) {
    if (view_.hidden(*target)) return "its target is hidden";
    if (!view_.can_name(*target)) return "its target is out of sight";
    // To unload one passenger, the order names it.
    if (view_.aboard(*target) != nullptr && order.kind != OrderKind::unload)
      return "its target is aboard a ship";
    if (order.kind == OrderKind::board && view_.type(*target).seats > 0 &&
        std::ssize(view_.passengers(*target)) >= view_.type(*target).seats)
      return "the ship is full";
  }
  if (needs_tile(order.kind) && !order.tile && !(order.kind == OrderKind::unload && order.target))
    return "it needs a tile";
  if (needs_target(order.kind) && !order.target) return "it needs a target";
  if (produces(order.kind) && !order.product) return "it needs a product";
  if ((order.kind == OrderKind::attack || order.kind == OrderKind::harvest) && !order.tile &&
      !order.target) {
    return "it needs a tile or a target";
  }
  return std::nullopt;
}

std::optional<std::string> Referee::check_actor(const Order& order, UnitId id) const {
  const Unit* actor = view_.find(id);
  if (actor == nullptr || actor->owner != view_.me().slot) return "its actor is not one of ours";
  if (view_.aboard(*actor) != nullptr) return "its actor is aboard a ship";
  if (view_.inside(*actor)) return "its actor is inside a building";
  if (offered(order, *actor))
    return order.kind == OrderKind::cast ? check_cast(order, *actor) : std::nullopt;
  return fmt::format("{} cannot {}{} now", view_.type(*actor).name, support::name_of(order.kind),
                     order.product ? " " + view_.rules()[*order.product].name : "");
}

std::optional<std::string> Referee::check_cast(const Order& order, const Unit& actor) const {
  const Magic* magic = view_.rules().magic(order.spell);
  if (magic == nullptr) return std::nullopt;
  // The engine looks at the mana when the order's turn comes.
  if (actor.mana < magic->mana && !order.queued)
    return fmt::format("{} needs {} mana", order.spell, magic->mana);
  if (magic->target == SpellTarget::position && !order.tile && !order.target)
    return "it needs a tile or a target";
  if (magic->target != SpellTarget::unit) return std::nullopt;
  if (!order.target) return "it needs a target";
  const Unit& target = *view_.find(*order.target);
  if (takes_hold(*magic, target, view_.rules())) return std::nullopt;
  return fmt::format("{} has no effect on that {}", order.spell, view_.type(target).name);
}

bool Referee::offered(const Order& order, const Unit& actor) const {
  using enum OrderKind;
  if (order.kind == cancel_build) return !actor.complete();
  if (!actor.complete()) return false;
  const auto& type = view_.type(actor);
  const auto has = [&](OrderKind button) { return contains(type.buttons, button); };
  const Unit* target = order.target ? view_.find(*order.target) : nullptr;
  const Type* aim = target != nullptr ? &view_.type(*target) : nullptr;
  if (produces(order.kind)) {
    return view_.rules()[*order.product].made_with == order.kind &&
           contains(view_.rules().makers(*order.product), actor.type) &&
           (order.kind == build || actor.idle() ||
            (order.kind == train && actor.activity == Activity::training));
  }
  switch (order.kind) {
    case cancel_train: return actor.activity == Activity::training;
    case cancel_upgrade: return actor.activity == Activity::upgrading;
    case cancel_research: return actor.activity == Activity::researching;
    case follow:
    case defend: return has(move) && !type.is_building();
    case board:
      return type.kind == Kind::unit && type.domain == Domain::land && aim != nullptr &&
             aim->seats > 0 && target->owner == actor.owner;
    case auto_repair: return has(repair);
    case repair: return has(repair) && aim != nullptr && aim->repair_points > 0;
    case attack:
      return has(attack) && target != &actor &&
             (aim == nullptr || !type.weapon || type.can_hit(*aim));
    case harvest: {
      // What a building is told is where its new units go.
      const auto resource = aim != nullptr ? aim->gives : Resource::wood;
      return has(harvest) && resource &&
             (type.is_building() ||
              ((aim == nullptr || resource != Resource::oil || target->owner == actor.owner) &&
               std::ranges::count(type.harvests, *resource, &Harvest::resource) > 0));
    }
    case return_goods:
      // Stratagus takes any target for a depot, and crashes at one that is none.
      return has(return_goods) &&
             (aim == nullptr || (!view_.me().fights(target->owner) && target->complete() &&
                                 actor.cargo && contains(aim->stores, *actor.cargo)));
    case unload: return has(unload) && (order.queued || !view_.passengers(actor).empty());
    case cast:
    case auto_cast: return knows_spell(view_, type, order.spell);
    default: return has(order.kind);
  }
}

std::optional<std::string> Referee::check_product(const Order& order) const {
  const TypeId id = *order.product;
  const auto& product = view_.rules()[id];
  const auto& me = view_.me();
  if (contains(me.forbidden, id)) return fmt::format("the map forbids {}", product.name);
  if (contains(me.researched, id)) return fmt::format("{} is already researched", product.name);
  if (contains(researching_, id))
    return fmt::format("{} is already being researched", product.name);
  const auto buildings = view_.buildings().size();
  if (order.kind == OrderKind::build && buildings >= most_units)
    return fmt::format("a player can have only {} buildings", most_units);
  if (order.kind == OrderKind::train && view_.own().size() - buildings >= most_units)
    return fmt::format("a player can have only {} units", most_units);
  if (const auto missing = missing_needs(view_, id); !missing.empty()) {
    return fmt::format("{} needs {}", product.name, view_.rules()[missing[0]].name);
  }
  if (!stock_.covers(product.cost)) return fmt::format("{} costs too much", product.name);
  if (product.demand > 0 && me.demand + product.demand > me.supply)
    return "there is not enough food";
  if (order.kind == OrderKind::build && !can_place(view_, id, *order.tile)) {
    return fmt::format("{} cannot stand there", product.name);
  }
  return std::nullopt;
}

}  // namespace jalad::game

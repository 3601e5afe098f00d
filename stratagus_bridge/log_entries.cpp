#include "stratagus_bridge/log_entries.h"

#include "support/fields.h"

namespace jalad::stratagus_bridge {
namespace {

using game::OrderKind;

std::string action_of(const game::Order& order) {
  switch (order.kind) {
    case OrderKind::harvest: return order.target ? "resource" : "resource-loc";
    case OrderKind::return_goods: return "return";
    case OrderKind::upgrade: return "upgrade-to";
    case OrderKind::cancel_build: return "dismiss";
    case OrderKind::cancel_upgrade: return "cancel-upgrade-to";
    case OrderKind::cast: return "spell-cast";
    case OrderKind::auto_cast: return "auto-spell-cast";
    default: {
      auto name = support::name_of(order.kind);
      std::replace(name.begin(), name.end(), '_', '-');
      return name;
    }
  }
}

}  // namespace

std::vector<wargus_files::LogEntry> log_entries(const game::Order& order, const Tracker& tracker,
                                                const game::Rules& rules,
                                                const std::vector<std::string>& spells) {
  const auto& state = tracker.state();
  wargus_files::LogEntry common{
      .action = action_of(order), .flush = !order.queued, .tile = order.tile};
  if (order.target) {
    common.target = tracker.number_of(*order.target);
    common.tile = state.find(*order.target)->tile;
  }
  if (produces(order.kind)) common.value = rules[*order.product].name;
  if (order.kind == OrderKind::cancel_train) common.number = 0;
  if (order.kind == OrderKind::cast || order.kind == OrderKind::auto_cast) {
    common.number = std::find(spells.begin(), spells.end(), order.spell) - spells.begin();
  }
  if (order.kind == OrderKind::auto_repair || order.kind == OrderKind::auto_cast)
    common.tile = {order.on ? 1 : 0, -1};

  std::vector<wargus_files::LogEntry> entries;
  for (const game::UnitId id : order.actors) {
    const auto& actor = *state.find(id);
    auto& entry = entries.emplace_back(common);
    entry.unit = tracker.number_of(id);
    entry.unit_type = rules[actor.type].name;
    if (order.kind == OrderKind::cast && !entry.tile) entry.tile = actor.tile;
  }
  return entries;
}

std::optional<OrderKind> kind_of(const std::string& action) {
  if (action == "resource") return OrderKind::harvest;
  for (std::size_t i = 0; i < names(OrderKind{}).size(); ++i) {
    if (const auto kind = static_cast<OrderKind>(i); action_of({kind}) == action) return kind;
  }
  return std::nullopt;
}

game::Order order_of(const wargus_files::LogEntry& entry, const Tracker& tracker,
                     const game::Rules& rules, const std::vector<std::string>& spells) {
  game::Order order{.kind = kind_of(entry.action).value(), .tile = entry.tile};
  if (const auto* actor = tracker.unit_numbered(entry.unit.value_or(-1)))
    order.actors = {actor->id};
  if (const auto* target = tracker.unit_numbered(entry.target.value_or(-1))) {
    order.target = target->id;
    order.tile.reset();
  }
  if (produces(order.kind)) order.product = rules.id(entry.value);
  if (order.kind == OrderKind::cast || order.kind == OrderKind::auto_cast)
    order.spell = spells.at(entry.number.value());
  if (order.kind == OrderKind::auto_repair || order.kind == OrderKind::auto_cast) {
    order.on = order.tile && order.tile->x != 0;
    order.tile.reset();
  }
  // Training always joins the queue, whatever the flag says.
  order.queued = !entry.flush && order.kind != OrderKind::train;
  return order;
}

}  // namespace jalad::stratagus_bridge

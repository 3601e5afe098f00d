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

}  // namespace jalad::stratagus_bridge

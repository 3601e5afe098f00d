#include "traces/lines.h"

namespace jalad::traces {
namespace {

/// An order as it is written: flat, with its product by name, and without defaults.
struct OrderRecord {
  static constexpr auto tag = OrderGiven::tag;
  OrderGiven given;
  std::optional<std::string> product;
  std::optional<std::string> spell;
  std::optional<bool> on;
  std::optional<bool> queued;
  std::optional<int> node;
  std::optional<std::string> origin;

  void fields(auto&& visit) {
    visit("slot", given.slot);
    visit("kind", given.command.order.kind);
    visit("actors", given.command.order.actors);
    visit("product", product);
    visit("tile", given.command.order.tile);
    visit("target", given.command.order.target);
    visit("spell", spell);
    visit("on", on);
    visit("queued", queued);
    visit("layer", given.command.layer);
    visit("node", node);
    visit("origin", origin);
    visit("goals", given.command.goals);
    visit("refused", given.refused);
  }
};

Json order_line(const OrderGiven& given, const game::Rules& rules) {
  const auto& order = given.command.order;
  OrderRecord record{given};
  if (order.product) record.product = rules[*order.product].name;
  if (!order.spell.empty()) record.spell = order.spell;
  if (!order.on) record.on = false;
  if (order.queued) record.queued = true;
  if (given.command.node != 0) record.node = given.command.node;
  if (!given.command.origin.empty()) record.origin = given.command.origin;
  return tagged(record);
}

OrderGiven read_order(const Json& line, const game::Rules& rules) {
  auto record = untagged<OrderRecord>(line);
  auto& order = record.given.command.order;
  if (record.product) order.product = rules.id(*record.product);
  order.spell = record.spell.value_or("");
  order.on = record.on.value_or(true);
  order.queued = record.queued.value_or(false);
  record.given.command.node = record.node.value_or(0);
  record.given.command.origin = record.origin.value_or("");
  return std::move(record.given);
}

template <std::size_t Index = 0>
Event read_alternative(const Json& line, const game::Rules& rules) {
  if constexpr (Index == std::variant_size_v<Event>) {
    throw support::InputError("unknown kind of line {}", line["t"].dump());
  } else {
    using Record = std::variant_alternative_t<Index, Event>;
    if (line["t"].string() != Record::tag) return read_alternative<Index + 1>(line, rules);
    if constexpr (std::is_same_v<Record, OrderGiven>) {
      return read_order(line, rules);
    } else {
      return untagged<Record>(line);
    }
  }
}

}  // namespace

Json event_line(const Event& event, const game::Rules& rules) {
  return std::visit(
      [&]<class Record>(const Record& record) {
        if constexpr (std::is_same_v<Record, OrderGiven>) {
          return order_line(record, rules);
        } else {
          return tagged(record);
        }
      },
      event);
}

Event read_event(const Json& line, const game::Rules& rules) {
  return read_alternative(line, rules);
}

}  // namespace jalad::traces

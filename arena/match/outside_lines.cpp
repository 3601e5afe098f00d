#include "arena/match/outside_lines.h"

#include "behaviors/parse.h"
#include "traces/lines.h"

namespace jalad::arena {
namespace {

using support::InputError;
using support::Json;

constexpr int protocol_version = 1;

game::Command read_command(const Json& order, const behaviors::Vocabulary& vocabulary) {
  static_cast<void>(order["kind"]);
  // A refused order can be given again as it came back.
  auto members = order.members();
  std::erase_if(members, [](const auto& member) { return member.first == "index"; });
  const auto line = Json(std::move(members)).set("t", traces::OrderGiven::tag);
  auto command = std::get<traces::OrderGiven>(traces::read_event(line, vocabulary.rules())).command;
  for (const auto& label : command.goals)
    behaviors::parse_goal(label, fmt::format("label {:?}", label), vocabulary);
  command.layer = "outside";
  command.node = 0;
  return command;
}

}  // namespace

Json start_line(const traces::Header& header, int slot, int seed, game::Cycle max_cycles,
                const game::Rules& rules) {
  auto line = Json::object({{"t", "start"},
                            {"version", protocol_version},
                            {"slot", slot},
                            {"engine", header.engine},
                            {"map", header.map},
                            {"seed", static_cast<std::uint32_t>(seed)},
                            {"max_cycles", max_cycles.count()},
                            {"fog", header.fog.value_or(false)}});
  if (!header.starts.empty()) line.set("starts", support::to_json(header.starts));
  line.set("rules", support::to_json(rules.data()));
  return line;
}

game::State in_sight(const game::View& view) {
  game::State state{view.now(), view.state().terrain, view.state().players};
  for (const auto& unit : view.units()) {
    const bool shown = unit.known == game::Known::seen
                           ? !view.me().fights(unit.owner) || !view.hidden(unit)
                           : unit.owner == game::neutral_slot;
    if (shown) state.units.emplace_back(unit).known = game::Known::seen;
  }
  return state;
}

std::vector<game::Command> read_answer(const std::string& line, int number,
                                       const behaviors::Vocabulary& vocabulary) {
  if (line.size() > longest_answer)
    throw InputError("stdout:{}: a line can have {} MiB at most", number, longest_answer >> 20);
  const auto answer = Json::parse(support::normalize_text(line), "stdout", number);
  std::vector<game::Command> commands;
  std::string place;
  try {
    const auto& orders = answer["orders"].array();
    if (orders.size() > most_orders_in_an_answer)
      throw InputError("a beat can have {} orders at most", most_orders_in_an_answer);
    for (const auto& order : orders) {
      place = fmt::format("in order {}: ", commands.size() + 1);
      commands.push_back(read_command(order, vocabulary));
    }
  } catch (const InputError& error) {
    throw InputError("stdout:{}: {}{}", number, place, error.what());
  }
  return commands;
}

}  // namespace jalad::arena

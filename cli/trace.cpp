#include "behaviors/print.h"
#include "cli/commands.h"
#include "support/counted.h"
#include "traces/lines.h"
#include "traces/provenance.h"
#include "traces/reader.h"

namespace jalad::cli {
namespace {

using support::Json;
using support::name_of;
using support::to_json;

Json order_json(const traces::Provenance& source, const game::Rules& rules) {
  Json::Array links;
  for (const auto& link : source.links) {
    auto json = Json::object({{"goal", link.goal},
                              {"behavior", link.behavior.name},
                              {"version", link.behavior.version},
                              {"derived", link.behavior.derived},
                              {"demonstration", to_json(link.behavior.demonstration)},
                              {"demonstrated_at", link.behavior.demonstrated_at.count()},
                              {"candidates", to_json(link.retrieval.candidates)},
                              {"changes", to_json(link.changes)}});
    if (link.retrieval.omitted) json.set("omitted", *link.retrieval.omitted);
    if (link.retrieval.rehearsal) json.set("rehearsal", to_json(*link.retrieval.rehearsal));
    links.push_back(std::move(json));
  }
  return Json::object({{"cycle", source.cycle.count()},
                       {"order", traces::event_line(source.order, rules)},
                       {"step", source.step},
                       {"changes", to_json(source.changes)},
                       {"links", std::move(links)}});
}

Outcome list_orders(const traces::Trace& trace, const game::Rules& rules) {
  const auto& header = trace.header;
  const auto ending = !trace.ending ? "cut off"
                      : trace.ending->result
                          ? (trace.ending->abandoned ? "abandoned" : name_of(*trace.ending->result))
                          : "broke off: " + trace.ending->error.value_or("");
  auto text = fmt::format("{} on {}, {}, seed {}: {}\norder  cycle\n", header.players[0].player,
                          header.map, header.engine, header.seed, ending);
  Json::Array rehearsals;
  std::string choices;
  for (const auto& [state, events] : trace.frames) {
    for (const auto& event : events) {
      const auto* found = std::get_if<traces::Retrieval>(&event);
      if (found == nullptr || !found->rehearsal) continue;
      rehearsals.push_back(to_json(*found->rehearsal)
                               .set("cycle", state.cycle.count())
                               .set("chosen", to_json(found->chosen)));
      choices +=
          fmt::format("At cycle {} it rehearsed {}, as {}, and chose {}.\n", state.cycle.count(),
                      support::counted(found->rehearsal->plans.size(), "plan"),
                      found->rehearsal->cause, found->chosen.value_or("none"));
    }
  }
  if (!choices.empty()) choices += "--planning shows how each plan did.\n";
  Json::Array orders;
  for (const auto& source : traces::provenance(trace)) {
    orders.push_back(order_json(source, rules));
    const auto reason = source.links.empty()
                            ? support::join(source.order.command.goals, ", ") + source.step
                            : source.links[0].behavior.name;
    text += fmt::format("{:>5} {:>6}  {}{}\n", orders.size(), source.cycle.count(),
                        describe(source.order, rules), reason.empty() ? "" : "  <- " + reason);
  }
  return {Json::object({{"header", to_json(header)},
                        {"ending", to_json(trace.ending)},
                        {"orders", std::move(orders)},
                        {"rehearsals", std::move(rehearsals)}}),
          text + choices};
}

Outcome explain_order(const traces::Trace& trace, int number, const game::Rules& rules) {
  const auto orders = traces::provenance(trace);
  if (number > std::ssize(orders))
    throw support::InputError("there is no order {}: the trace has {}", number, orders.size());
  const auto& source = orders[number - 1];
  auto text = fmt::format("cycle {}: {}\n", source.cycle.count(), describe(source.order, rules));
  for (const auto& label : source.order.command.goals) text += fmt::format("labeled {}\n", label);
  if (!source.step.empty())
    text +=
        fmt::format("given by the {} for the step: {}\n", source.order.command.layer, source.step);
  if (!source.order.command.origin.empty())
    text += fmt::format("by the {}{}: {}\n", source.order.command.layer,
                        source.order.command.layer == "outside" ? " player" : "",
                        source.order.command.origin);
  for (const auto& change : source.changes) text += fmt::format("    adapted: {}\n", change);
  for (const auto& [goal, retrieval, behavior, changes] : source.links) {
    text += fmt::format("of {} (version {}, {}), to {}\n", behavior.name, behavior.version,
                        behavior.demonstration
                            ? fmt::format("shown in \"{}\" at cycle {}", *behavior.demonstration,
                                          behavior.demonstrated_at.count())
                        : behavior.derived ? "derived from the rules"
                                           : "written by an author",
                        goal);
    for (const auto& candidate : retrieval.candidates) {
      text += fmt::format("  {} score {:.3f}, relevance {:.3f}: {}{}\n",
                          candidate.behavior == retrieval.chosen ? '*' : ' ', candidate.score,
                          candidate.relevance, candidate.behavior,
                          candidate.excluded ? " (" + *candidate.excluded + ")" : "");
    }
    if (retrieval.omitted) text += fmt::format("    and {} more\n", *retrieval.omitted);
    if (retrieval.rehearsal) text += "    " + describe(*retrieval.rehearsal, "      ");
    for (const auto& change : changes) text += fmt::format("    adapted: {}\n", change);
  }
  return {order_json(source, rules), text};
}

Outcome list_planning(const traces::Trace& trace, const game::Rules& rules) {
  std::map<int, std::string> steps;
  Json::Array lines;
  std::string text;
  for (const auto& [state, events] : trace.frames) {
    for (const auto& event : events) {
      if (const auto* node = std::get_if<traces::TreeNode>(&event))
        steps[node->node] = behaviors::without_clauses(node->text);
      if (const auto* found = std::get_if<traces::Retrieval>(&event);
          found != nullptr && found->rehearsal) {
        lines.push_back(traces::event_line(event, rules)
                            .set("cycle", state.cycle.count())
                            .set("step", steps[found->node]));
        text += fmt::format("{:>6}  chose {}, {}", state.cycle.count(),
                            found->chosen.value_or("nothing"),
                            describe(*found->rehearsal, std::string(10, ' ')));
      }
      const auto* thought = std::get_if<traces::Thought>(&event);
      const auto* interrupt = std::get_if<traces::Interrupt>(&event);
      if (thought == nullptr && interrupt == nullptr) continue;
      const auto& step = steps[thought != nullptr ? thought->node : interrupt->node];
      lines.push_back(
          traces::event_line(event, rules).set("cycle", state.cycle.count()).set("step", step));
      text += fmt::format(
          "{:>6}  {}\n", state.cycle.count(),
          thought != nullptr
              ? fmt::format("plan {}: abstractness {} after {}, expected to take {} cycles", step,
                            thought->abstractness, support::counted(thought->steps, "step"),
                            thought->duration.count())
              : fmt::format("{} {}: {}", name_of(interrupt->effect), step, interrupt->cause));
    }
  }
  return {Json::object({{"planning", std::move(lines)}}),
          text.empty() ? "Nothing was planned ahead or interrupted.\n" : " cycle\n" + text};
}

void print_tree(const traces::TreeView& tree, int parent, const std::string& margin,
                std::string& text) {
  for (auto entry = tree.nodes.upper_bound(parent); entry != tree.nodes.end(); ++entry) {
    const auto& node = entry->second;
    if (node.parent != parent) continue;
    text += fmt::format("{:<10}{}{}\n", name_of(node.status), margin, node.text);
    print_tree(tree, node.node, margin + "  ", text);
  }
}

Outcome show_moment(const traces::Trace& trace, game::Cycle cycle, const game::Rules& rules) {
  if (trace.frames.empty()) throw support::InputError("the trace ends before the game begins");
  const game::State* state = &trace.frames[0].state;
  for (const auto& frame : trace.frames) {
    if (frame.state.cycle <= cycle) state = &frame.state;
  }
  auto text = fmt::format("cycle {}\n", state->cycle.count());
  for (const auto& player : state->players) {
    std::map<std::string, int> counts;
    for (const auto& unit : state->units) {
      if (unit.owner == player.slot) ++counts[rules.role_of(unit.type)];
    }
    text += fmt::format("slot {}: {} gold, {} wood, food {}/{}", player.slot, player.stock.gold,
                        player.stock.wood, player.demand, player.supply);
    for (const auto& [role, count] : counts) text += fmt::format(", {} {}", count, role);
    text += "\n";
  }
  const auto tree = traces::tree_at(trace, state->cycle);
  print_tree(tree, 0, "", text);
  Json::Array nodes;
  for (const auto& entry : tree.nodes) nodes.push_back(to_json(entry.second));
  return {traces::frame_line(*state, nullptr, rules).set("tree", std::move(nodes)), text};
}

}  // namespace

Outcome inspect_trace(const Options& options) {
  const auto rules = options.load_rules();
  behaviors::Vocabulary vocabulary(rules);
  const auto trace = traces::read_trace(options.trace, vocabulary);
  if (options.list) return list_planning(trace, rules);
  if (options.order) return explain_order(trace, *options.order, rules);
  return options.cycle ? show_moment(trace, game::Cycle(*options.cycle), rules)
                       : list_orders(trace, rules);
}

}  // namespace jalad::cli

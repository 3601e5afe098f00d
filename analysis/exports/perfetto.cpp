#include "analysis/exports/perfetto.h"

#include "analysis/diagnosis/diagnosis.h"
#include "behaviors/print.h"
#include "support/fields.h"

namespace jalad::exports {
namespace {

using diagnosis::History;
using game::Cycle;
using support::Json;
using traces::Status;

long microseconds(Cycle cycle) {
  return std::chrono::duration_cast<std::chrono::microseconds>(cycle).count();
}

Cycle end_of(const History::Node& node, Cycle game_end) {
  return ended(node.changes.back().status) ? node.changes.back().cycle
                                           : node.removed.value_or(game_end);
}

Json outcome_of(const History::Node& node) {
  const auto& last = node.changes.back();
  auto json = Json::object({{"node", node.id},
                            {"cycle", node.added().count()},
                            {"status", support::name_of(last.status)}});
  if (!last.reason.empty()) json.set("reason", last.reason);
  if (last.failure) json.set("failure", support::name_of(*last.failure));
  return json;
}

}  // namespace

Perfetto::Perfetto(std::ostream& out) : out_(out) {
  out_ << R"({"displayTimeUnit":"ms","traceEvents":[)";
}

void Perfetto::finish() { out_ << "\n]}\n"; }

void Perfetto::write(Json event) {
  out_ << (std::exchange(empty_, false) ? "\n" : ",\n") << event.set("pid", process_).dump();
}

int Perfetto::track(const std::string& name, Cycle from, Cycle to) {
  auto& lanes = tracks_[name];
  for (auto& [id, free] : lanes) {
    if (free > from) continue;
    free = to;
    return id;
  }
  lanes.emplace_back(++last_track_, to);
  write(Json::object({{"ph", "M"},
                      {"name", "thread_name"},
                      {"tid", last_track_},
                      {"args", Json::object({{"name", name}})}}));
  return last_track_;
}

void Perfetto::slice(int track, const std::string& name, Cycle from, Cycle to, Json arguments) {
  write(Json::object({{"ph", "X"},
                      {"name", name},
                      {"tid", track},
                      {"ts", microseconds(from)},
                      {"dur", microseconds(to) - microseconds(from)},
                      {"args", std::move(arguments)}}));
}

void Perfetto::add_goal(const diagnosis::AbstractTrace& game, const History::Node& goal) {
  const auto begun =
      std::find_if(goal.changes.begin(), goal.changes.end(), [](const History::Change& change) {
        return change.status != Status::waiting && change.status != Status::cancelled;
      });
  if (begun == goal.changes.end()) return;
  const auto name = behaviors::without_clauses(goal.text);
  const auto end = end_of(goal, game.end);
  const int lane = track(name, begun->cycle, end);
  slice(lane, name, begun->cycle, end, outcome_of(goal));
  for (auto change = goal.changes.begin(); change != goal.changes.end(); ++change) {
    if (change->status != Status::planning && change->status != Status::suspended) continue;
    const auto until = change + 1 != goal.changes.end() ? (change + 1)->cycle : end;
    slice(track(support::name_of(change->status), change->cycle, until), name, change->cycle, until,
          Json::object({{"node", goal.id}}));
  }
  for (const int id : goal.children) {
    const auto& behavior = game.tree[id];
    if (behavior.kind == traces::NodeKind::behavior)
      slice(lane, behavior.text, behavior.added(),
            std::clamp(end_of(behavior, end), behavior.added(), std::max(end, behavior.added())),
            outcome_of(behavior));
  }
}

void Perfetto::add(const diagnosis::Detector& game, const std::string& name) {
  const auto findings = diagnose(game).findings;
  const auto& trace = game.trace();
  ++process_;
  tracks_.clear();
  write(Json::object(
      {{"ph", "M"}, {"name", "process_name"}, {"args", Json::object({{"name", name}})}}));
  for (const auto& entry : trace.tree.nodes()) {
    if (entry.second.kind == traces::NodeKind::goal) add_goal(trace, entry.second);
  }
  for (const auto& finding : findings) {
    auto details =
        Json::object({{"times", finding.times}, {"blamed", support::to_json(finding.blamed)}});
    if (!finding.account.empty()) details.set("account", finding.account);
    slice(track("finding " + finding.pattern, finding.from, finding.to), finding.description,
          finding.from, finding.to, std::move(details));
  }
  for (const auto& rehearsal : trace.rehearsals) {
    write(Json::object({{"ph", "i"},
                        {"s", "t"},
                        {"name", rehearsal.cause},
                        {"tid", track("rehearsals", rehearsal.from, rehearsal.from)},
                        {"ts", microseconds(rehearsal.from)},
                        {"args", support::to_json(rehearsal)}}));
  }
  std::map<Cycle, int> changes;  // Of how many units the player has in sight.
  for (const auto& sighting : trace.sightings) {
    if (sighting.slot != trace.header.slot()) continue;
    ++changes[sighting.from];
    --changes[sighting.to];
  }
  int in_sight = 0;
  for (const auto& [cycle, change] : changes) {
    write(Json::object({{"ph", "C"},
                        {"name", "enemies in sight"},
                        {"ts", microseconds(cycle)},
                        {"args", Json::object({{"units", in_sight += change}})}}));
  }
  const int orders = track("orders", {}, {});
  for (const auto& [kind, cycles] : trace.orders) {
    for (const auto cycle : cycles)
      write(Json::object({{"ph", "i"},
                          {"s", "t"},
                          {"name", support::name_of(kind)},
                          {"tid", orders},
                          {"ts", microseconds(cycle)}}));
  }
  for (const auto& [cycle, slot, stock, supply, demand] : trace.resources) {
    write(Json::object({{"ph", "C"},
                        {"name", fmt::format("slot {}", slot)},
                        {"ts", microseconds(cycle)},
                        {"args", Json::object({{"gold", stock.gold},
                                               {"wood", stock.wood},
                                               {"supply", supply},
                                               {"demand", demand}})}}));
  }
}

}  // namespace jalad::exports

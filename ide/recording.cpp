#include "ide/recording.h"

#include "behaviors/print.h"
#include "learning/inference.h"
#include "support/fields.h"
#include "support/hash.h"
#include "traces/lines.h"

namespace jalad::ide {
namespace {

using support::Json;

struct Series {
  std::vector<int> gold;
  std::vector<int> wood;
  std::vector<int> oil;
  std::vector<int> workers;
  std::vector<int> army;
  std::vector<int> fleet;

  void add(const game::State& state, int slot, const game::Rules& rules) {
    const auto player = std::find_if(state.players.begin(), state.players.end(),
                                     [&](const auto& one) { return one.slot == slot; });
    const auto stock = player != state.players.end() ? player->stock : game::Resources();
    gold.push_back(stock.gold);
    wood.push_back(stock.wood);
    oil.push_back(stock.oil);
    workers.push_back(0);
    army.push_back(0);
    fleet.push_back(0);
    for (const auto& unit : state.units) {
      if (unit.owner != slot) continue;
      workers.back() += rules[unit.type].is_worker() ? 1 : 0;
      army.back() += rules[unit.type].is_soldier() ? 1 : 0;
      fleet.back() += rules[unit.type].is_warship() ? 1 : 0;
    }
  }
  [[nodiscard]] Json json() const {
    return Json::object({{"gold", support::to_json(gold)},
                         {"wood", support::to_json(wood)},
                         {"oil", support::to_json(oil)},
                         {"workers", support::to_json(workers)},
                         {"army", support::to_json(army)},
                         {"fleet", support::to_json(fleet)}});
  }
};

}  // namespace

void Recording::begin(const traces::Header& header) {
  const std::scoped_lock lock(mutex_);
  trace_.begin(header);
}

void Recording::record(const game::State& state, const traces::Events& events) {
  // A terrain finds its regions on first use, which must be before other threads can see it.
  static_cast<void>(state.terrain->region({}));
  const std::scoped_lock lock(mutex_);
  trace_.record(state, events);
}

void Recording::end(const traces::Ending& ending) {
  const std::scoped_lock lock(mutex_);
  trace_.end(ending);
}

void Recording::infer_missing_orders(const game::Rules& rules) {
  const std::scoped_lock lock(mutex_);
  if (!trace_.header.config) learning::infer_missing_orders(trace_, rules);
}

std::string Recording::identity(const game::Rules& rules) const {
  const std::shared_lock lock(mutex_);
  support::Hash hash;
  hash.add(trace_.header.config.value_or(Json()).dump()).add(std::to_string(trace_.header.seed));
  for (const auto& frame : trace_.frames) {
    for (const auto& event : frame.events) {
      if (const auto* used = std::get_if<traces::BehaviorUsed>(&event)) hash.add(used->text);
    }
  }
  if (!trace_.frames.empty()) hash.add(game::state_hash(trace_.frames.back().state, rules));
  return hash.hex();
}

void Recording::replay(traces::Sink& sink) const {
  const std::shared_lock lock(mutex_);
  sink.begin(trace_.header);
  for (const auto& [state, events] : trace_.frames) sink.record(state, events);
  if (trace_.ending) sink.end(*trace_.ending);
}

Json Recording::log(std::size_t first, const game::Rules& rules, bool confined) const {
  const std::shared_lock lock(mutex_);
  const auto& players = trace_.header.players;
  std::vector<Series> series(confined ? 1 : players.size());
  Json::Array cycles;
  Json::Array events;
  for (auto index = first; index < trace_.frames.size(); ++index) {
    const auto& frame = trace_.frames[index];
    cycles.emplace_back(frame.state.cycle.count());
    for (std::size_t i = 0; i < series.size(); ++i)
      series[i].add(frame.state, players[i].slot, rules);
    for (const auto& event : frame.events) {
      const auto* order = std::get_if<traces::OrderGiven>(&event);
      if (order != nullptr && order->slot != trace_.header.slot()) continue;
      events.emplace_back(traces::event_line(event, rules)).set("cycle", cycles.back());
      if (const auto* node = std::get_if<traces::TreeNode>(&event))
        events.back().set("head", behaviors::without_clauses(node->text));
    }
  }
  Json::Array figures;
  figures.reserve(series.size());
  for (const auto& one : series) figures.push_back(one.json());
  auto json = Json::object(
      {{"header", support::to_json(trace_.header)}, {"ending", support::to_json(trace_.ending)}});
  json.set("cycles", std::move(cycles)).set("series", std::move(figures));
  json.set("events", std::move(events));
  return json;
}

Json Recording::frames(std::size_t first, std::size_t count, const game::Rules& rules,
                       std::optional<int> sight) const {
  const std::shared_lock lock(mutex_);
  if (sight) {
    const auto& players = trace_.header.players;
    const auto player = std::ranges::find(players, *sight, &traces::Participant::slot);
    if (player == players.end()) throw support::InputError("nobody plays in slot {}", *sight);
    if (eyes_of(trace_.header, *player) != game::Eyes::all)
      return sights_.frames(trace_, player - players.begin(), first, count, rules);
  }
  const auto& frames = trace_.frames;
  Json::Array lines;
  for (auto index = first; index < std::min(first + count, frames.size()); ++index)
    lines.push_back(traces::frame_line(frames[index].state,
                                       index > first ? &frames[index - 1].state : nullptr, rules));
  return lines;
}

}  // namespace jalad::ide

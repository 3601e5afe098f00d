#include "arena/teaching/importing.h"

#include <algorithm>

#include "game/legality.h"
#include "learning/inference.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/playback.h"

namespace jalad::arena {
namespace {

using namespace std::chrono_literals;
using support::InputError;
using wargus_files::Replay;
using wargus_files::SlotType;

/// A game is played on for this long after its last order, and after each building that the enemy
/// loses, because what was ordered goes on by itself.
constexpr game::Cycle aftermath = 60s;

void check_slot(const Replay& replay, int slot) {
  const auto& players = replay.header.players;
  if (slot < 0 || slot >= game::neutral_slot || players.at(slot).type == SlotType::nobody)
    throw InputError("{}: nobody played in slot {}; choose another with --slot",
                     replay.file.string(), slot);
}

/// The log has an entry for each unit of a group.
std::vector<game::Order> grouped(const std::vector<game::Order>& orders) {
  std::vector<game::Order> groups;
  for (const auto& order : orders) {
    auto alike = order;
    if (!groups.empty()) alike.actors = groups.back().actors;
    if (groups.empty() || alike != groups.back() || produces(order.kind) ||
        game::contains(alike.actors, order.actors[0])) {
      groups.push_back(order);
    } else {
      groups.back().actors.push_back(order.actors[0]);
    }
  }
  return groups;
}

class Importer {
 public:
  Importer(const Replay& replay, const game::Rules& rules, const ImportOptions& options, int slot)
      : replay_(replay),
        rules_(rules),
        options_(options),
        slot_(slot),
        last_sign_(replay.entries.empty() ? game::Cycle() : replay.entries.back().cycle) {}

  void take(const game::State& state, const std::vector<game::Order>& orders) {
    auto& frames = imported.trace.frames;
    if (frames.empty()) check_start(state);
    if (frames.empty() || frames.back().state.cycle < state.cycle) {
      frames.push_back({state});
    } else if (frames.back().events.empty()) {
      frames.back().state = state;
    }
    for (const auto& player : state.players) note_orders(state, orders, player.slot);

    const game::View view(state, rules_, slot_);
    const int buildings = game::count_if(
        view.enemies(), [&](const game::Unit& unit) { return view.type(unit).is_building(); });
    if (std::exchange(enemy_buildings_, buildings) > buildings)
      last_sign_ = std::max(last_sign_, state.cycle);

    const auto result = game::result_for(slot_, state, rules_);
    const bool left = state.cycle >= options_.left_at.value_or(last_sign_ + aftermath);
    if (!result && !left && state.cycle < options_.max_cycles) return;
    frames.back().state = state;
    auto& ending = imported.trace.ending.emplace(traces::Ending{
        result.value_or(game::Result::draw), state.cycle, game::state_hash(state, rules_)});
    if (!result && state.cycle < options_.max_cycles) ending.abandoned = true;
  }

  void add_marks() {
    auto& frames = imported.trace.frames;
    for (const auto& entry : replay_.entries) {
      const auto mark = mark_in(entry);
      if (!mark || slot_ != replay_.header.local_player) continue;
      const auto frame = std::partition_point(frames.begin(), frames.end(), [&](const auto& one) {
        return one.state.cycle < entry.cycle;
      });
      if (frame != frames.end()) frame->events.emplace_back(traces::Mark{*mark});
    }
  }

  Imported imported;

 private:
  void check_start(const game::State& state) const {
    const game::View view(state, rules_, slot_);
    if (view.own().empty() || view.enemies().empty()) {
      throw InputError("{}: slot {} has no {} in this game; choose another with --slot",
                       replay_.file.string(), slot_, view.own().empty() ? "units" : "enemy");
    }
  }

  void note_orders(const game::State& state, std::vector<game::Order> orders, int slot) {
    std::erase_if(orders, [&](const game::Order& order) {
      return order.actors.empty() || state.find(order.actors[0])->owner != slot;
    });
    if (orders.empty()) return;
    if (slot == slot_) imported.orders += static_cast<int>(orders.size());
    const game::View view(state, rules_, slot);
    game::Referee referee(view);
    for (auto& order : grouped(orders)) {
      // A building is judged when its builder arrives, so only the later states can tell.
      auto judged = order;
      auto refusal = order.kind == game::OrderKind::build ? std::nullopt : referee.refusal(judged);
      imported.trace.frames.back().events.emplace_back(traces::OrderGiven{
          slot, {std::move(refusal ? order : judged), "replay"}, std::move(refusal)});
    }
  }

  const Replay& replay_;
  const game::Rules& rules_;
  const ImportOptions& options_;
  int slot_;
  game::Cycle last_sign_;
  int enemy_buildings_ = 0;
};

void describe_players(const wargus_files::LogHeader& log, const game::State& start,
                      traces::Header& header) {
  for (const auto& player : start.players) {
    const auto& logged = log.players.at(player.slot);
    header.players.push_back(
        {player.slot, logged.type == SlotType::computer ? logged.script : logged.name});
  }
  for (const auto& [key, value] : log.settings) {
    if (key == "Difficulty" && value > 0) header.difficulty = value;
  }
}

}  // namespace

Imported import_replay(const support::Path& log, const stratagus_bridge::Installation& installation,
                       const game::Rules& rules, const ImportOptions& options) {
  const auto replay = wargus_files::read_replay(log);
  const int slot = options.slot.value_or(replay.header.local_player);
  check_slot(replay, slot);
  stratagus_bridge::require_installed(installation);
  const auto map = find_map(replay, installation.data);

  Importer importer(replay, rules, options, slot);
  auto& imported = importer.imported;
  auto& trace = imported.trace;
  try {
    stratagus_bridge::Playback playback(installation, rules, replay, map, slot);
    while (!trace.ending || !playback.all_ran()) {
      const auto orders = playback.advance();
      if (!trace.ending) importer.take(playback.state(), orders);
    }
    trace.header = {.engine = playback.name(),
                    .map = wargus_files::map_name(map),
                    .rules = rules.hash(),
                    .note = "Imported from a replay."};
  } catch (const support::EngineError& error) {
    throw support::EngineError("{}: {}", log.string(), error.what());
  }
  describe_players(replay.header, trace.frames.at(0).state, trace.header);
  std::stable_partition(trace.header.players.begin(), trace.header.players.end(),
                        [&](const traces::Participant& one) { return one.slot == slot; });
  importer.add_marks();
  imported.cut_off = replay.cut_off;
  imported.inferred = imported.orders == 0 && slot != replay.header.local_player;
  if (imported.inferred) imported.orders = learning::infer_orders(trace, rules);
  return std::move(imported);
}

}  // namespace jalad::arena

#include "arena/teaching/transcription.h"

#include <algorithm>

#include "stratagus_bridge/files/map_paths.h"

namespace jalad::arena {
namespace {

using namespace std::chrono_literals;

/// A game is played on for this long after its last order, and after each building that the enemy
/// loses, because what was ordered goes on by itself.
constexpr game::Cycle aftermath = 60s;
/// The entries of this cycle can still set the sides.
constexpr game::Cycle first_cycle{1};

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

}  // namespace

Transcription::Transcription(const wargus_files::Replay& replay, const game::Rules& rules,
                             const ImportOptions& options, int slot)
    : replay_(replay),
      rules_(rules),
      options_(options),
      slot_(slot),
      last_sign_(replay.entries.empty() ? game::Cycle() : replay.entries.back().cycle) {
  for (const auto& entry : replay.entries) {
    if (entry.action == "quit" && entry.tile && entry.tile->x == slot && !quit_at_)
      quit_at_ = entry.cycle;
  }
}

void Transcription::take(const game::State& state, const std::vector<game::Order>& orders,
                         std::optional<game::Result> verdict) {
  auto& frames = imported_.trace.frames;
  if (!sides_ && (frames.empty() || state.cycle > first_cycle)) check_start(state);
  if (!sides_ && state.cycle > first_cycle) sides_ = state.player(slot_);
  if (frames.empty() || frames.back().state.cycle < state.cycle) {
    frames.push_back({state});
  } else if (frames.back().events.empty()) {
    frames.back().state = state;
  }
  for (const auto& player : state.players) note_orders(state, orders, player.slot);

  const game::View view(state, rules_, slot_);
  const int buildings = game::count_if(
      view.enemies(), [&](const game::Unit& unit) { return view.type(unit).is_building(); });
  if (std::exchange(enemy_buildings_, buildings) > buildings || !orders.empty())
    last_sign_ = std::max(last_sign_, state.cycle);

  const auto result = result_in(state, verdict);
  const bool left = state.cycle >= options_.left_at.value_or(last_sign_ + aftermath);
  if (!result && !left && state.cycle < options_.max_cycles) return;
  frames.back().state = state;
  auto& ending = imported_.trace.ending.emplace(traces::Ending{
      result.value_or(game::Result::draw), state.cycle, game::state_hash(state, rules_)});
  if (!result && state.cycle < options_.max_cycles) ending.abandoned = true;
}

std::optional<game::Result> Transcription::result_in(const game::State& state,
                                                     std::optional<game::Result> verdict) const {
  if (state.cycle <= first_cycle) return std::nullopt;
  // To a player who has quit, everyone is neutral, which would look like a win.
  if (quit_at_ && state.cycle >= *quit_at_) return game::Result::loss;
  if (const auto result = game::result_for(slot_, state, rules_)) return result;
  if (!verdict || slot_ == replay_.header.local_player) return verdict;
  return state.players.size() == 2 ? std::optional(opposite(*verdict)) : std::nullopt;
}

void Transcription::check_start(const game::State& state) const {
  const game::View view(state, rules_, slot_);
  const bool alone = state.cycle > first_cycle && view.enemies().empty() &&
                     std::none_of(state.players.begin(), state.players.end(),
                                  [&](const auto& other) { return view.me().fights(other.slot); });
  const bool somebody_quit = std::any_of(
      replay_.entries.begin(), replay_.entries.end(),
      [&](const auto& entry) { return entry.action == "quit" && entry.cycle <= state.cycle; });
  const bool absent = state.cycle <= first_cycle && view.own().empty();
  if (absent || (alone && !somebody_quit)) {
    throw support::InputError("{}: slot {} has no {} in this game; choose another with --slot",
                              replay_.file.string(), slot_, absent ? "units" : "enemy");
  }
}

void Transcription::note_orders(const game::State& state, std::vector<game::Order> orders,
                                int slot) {
  std::erase_if(orders, [&](const game::Order& order) {
    return order.actors.empty() || state.find(order.actors[0])->owner != slot;
  });
  if (orders.empty()) return;
  if (slot == slot_) imported_.orders += static_cast<int>(orders.size());
  const game::View view(state, rules_, slot);
  game::Referee referee(view, research_[slot]);
  for (auto& order : grouped(orders)) {
    // A building is judged when its builder arrives, so only the later states can tell.
    auto judged = order;
    auto refusal = order.kind == game::OrderKind::build ? std::nullopt : referee.refusal(judged);
    if (slot == slot_ && !refusal) imported_.ran += static_cast<int>(judged.actors.size());
    imported_.trace.frames.back().events.emplace_back(traces::OrderGiven{
        slot, {std::move(refusal ? order : judged), "replay"}, std::move(refusal)});
  }
}

void Transcription::describe_players(traces::Header& header) const {
  const auto& log = replay_.header;
  const auto& start = imported_.trace.frames.at(0).state;
  const auto me = sides_.value_or(start.player(slot_));
  for (const auto& player : start.players) {
    const auto& logged = log.players.at(player.slot);
    auto& one = header.players.emplace_back(traces::Participant{
        player.slot,
        logged.type == wargus_files::SlotType::computer ? logged.script : logged.name});
    if (game::contains(me.allies, player.slot)) one.ally = true;
  }
  std::stable_partition(header.players.begin(), header.players.end(),
                        [&](const auto& one) { return one.slot == slot_ || me.fights(one.slot); });
  if (log.setting("Difficulty") >= 0) header.difficulty = log.setting("Difficulty");
  if (const int level = log.setting("Resources") - 1;
      level >= 0 && level < std::ssize(names(game::StartingStock{})))
    header.resources = game::StartingStock{level};
}

void Transcription::add_marks() {
  auto& frames = imported_.trace.frames;
  for (const auto& entry : replay_.entries) {
    const auto mark = mark_in(entry);
    if (!mark || slot_ != replay_.header.local_player) continue;
    const auto frame = std::partition_point(frames.begin(), frames.end(), [&](const auto& one) {
      return one.state.cycle < entry.cycle;
    });
    if (frame != frames.end()) frame->events.emplace_back(traces::Mark{*mark});
  }
}

Imported Transcription::finish(const std::string& engine, const support::Path& map) {
  imported_.trace.header = {.engine = engine,
                            .map = wargus_files::map_name(map),
                            .rules = rules_.hash(),
                            .note = "Imported from a replay."};
  describe_players(imported_.trace.header);
  add_marks();
  imported_.cut_off = replay_.cut_off;
  return std::move(imported_);
}

}  // namespace jalad::arena

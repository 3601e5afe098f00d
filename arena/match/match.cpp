#include "arena/match/match.h"

#include <chrono>
#include <cmath>
#include <set>

#include "arena/match/outside_player.h"
#include "game/legality.h"
#include "support/fields.h"
#include "traces/candidate_trimmer.h"
#include "traces/perspective.h"
#include "traces/traced_player.h"

namespace jalad::arena {
namespace {

using Clock = std::chrono::steady_clock;
using support::Json;

double rounded(double value) { return std::round(value * 1000) / 1000; }

/// Counts what one player finishes after the first state.
class Production {
 public:
  void note(const game::View& view, std::map<std::string, int>& produced) {
    const auto count = [&](game::TypeId type) {
      if (started_) ++produced[view.rules()[type].name];
    };
    for (const auto* unit : view.own()) {
      const auto index = static_cast<std::size_t>(unit->id);
      if (index >= types_.size()) types_.resize(index + 1);
      if (unit->complete() && std::exchange(types_[index], unit->type) != unit->type)
        count(unit->type);
    }
    for (const auto upgrade : view.me().researched) {
      if (researched_.insert(upgrade).second) count(upgrade);
    }
    started_ = true;
  }

 private:
  std::vector<std::optional<game::TypeId>> types_;  // By unit id.
  std::set<game::TypeId> researched_;
  bool started_ = false;
};

void count_orders(const traces::Events& events, int slot, Report& report) {
  for (const auto& event : events) {
    const auto* given = std::get_if<traces::OrderGiven>(&event);
    if (given != nullptr && given->slot == slot)
      ++(given->refused ? report.refused : report.orders);
  }
}

/// A player may still believe in a building or a mine that has gone. Its units then go to look.
game::Order as_carried_out(game::Order order, const game::View& view, const game::State& truth) {
  if (!order.target || truth.find(*order.target) != nullptr) return order;
  return {.kind = order.kind == game::OrderKind::attack ? order.kind : game::OrderKind::move,
          .actors = std::move(order.actors),
          .tile = view.find(*order.target)->tile,
          .queued = order.queued};
}

class Game {
 public:
  Game(game::Engine& engine, const game::Rules& rules, const Match& match)
      : engine_(engine),
        rules_(rules),
        match_(match),
        report_{.seed = match.header.seed, .engine = engine.name()},
        players_(match.players.begin(), match.players.end()) {
    players_.insert(players_.end(), match.others.begin(), match.others.end());
    players_.resize(match.header.players.size());
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
      perspectives_.emplace_back(match.header, rules, seat);
      if (auto* outsider = dynamic_cast<OutsidePlayer*>(players_[seat])) {
        outsider->take_seat(match.header, slot_of(seat), match.max_cycles);
        outsiders_[seat] = outsider;
      }
    }
  }

  Report play() {
    const int slot = match_.header.slot();
    for (const auto& [state, events] : match_.past) {
      trimmer_.note(events);
      for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        const auto& known = perspectives_[seat].of(state);
        if (outsiders_.contains(seat)) players_[seat]->act({known, rules_, slot_of(seat)});
      }
      record(state, {state, rules_, slot}, events);
      for (const auto& event : events) {
        const auto* given = std::get_if<traces::OrderGiven>(&event);
        if (given != nullptr && !given->refused)
          research_[given->slot].note(given->command.order, state.cycle);
      }
    }
    for (;;) {
      const auto& state = engine_.state();
      const game::View view(perspectives_[0].of(state), rules_, slot);
      const auto result =
          engine_.verdict() ? engine_.verdict() : game::result_for(slot, state, rules_);
      if (!result && match_.between_beats) match_.between_beats(state.cycle >= match_.max_cycles);
      if (result || state.cycle >= match_.max_cycles) {
        report_.result = result.value_or(game::Result::draw);
        conclude(view);
        return report_;
      }
      std::vector<game::Order> orders;
      take_turn(0, view, orders);
      for (std::size_t seat = 1; seat < players_.size(); ++seat) {
        if (players_[seat] != nullptr)
          take_turn(seat, {perspectives_[seat].of(state), rules_, slot_of(seat)}, orders);
      }
      record(engine_.state(), view, std::exchange(events_, {}));
      if (match_.on_beat) match_.on_beat(engine_);
      const bool left =
          (match_.left && match_.left()) ||
          std::ranges::any_of(outsiders_, [](const auto& one) { return one.second->left(); });
      if (!left) engine_.advance(orders);
      if (left || engine_.abandoned()) {
        report_.abandoned = true;
        finish_report();
        return report_;
      }
      for (auto& mark : engine_.marks()) {
        if (match_.players[0] == nullptr) events_.emplace_back(traces::Mark{std::move(mark)});
      }
    }
  }

  /// Tells the outside players how the game has ended, each from its own side.
  void dismiss(const traces::Ending& ending) {
    for (const auto& [seat, outsider] : outsiders_) {
      auto own = ending;
      if (!ending.result) {
        outsider->leave(own, nullptr);
        continue;
      }
      own.result = result_of(seat, *ending.result);
      const game::View view(perspectives_[seat].of(engine_.state()), rules_, slot_of(seat));
      outsider->leave(own, &view);
    }
  }

 private:
  [[nodiscard]] int slot_of(std::size_t seat) const { return match_.header.players[seat].slot; }

  /// A game ends with its first seat. For those who still have other enemies, it is then a draw.
  [[nodiscard]] game::Result result_of(std::size_t seat, game::Result first) const {
    const auto& state = engine_.state();
    const bool enemy = state.player(slot_of(seat)).fights(slot_of(0));
    if (seat == 0) return first;
    if (engine_.verdict()) return enemy ? opposite(first) : first;
    return game::result_for(slot_of(seat), state, rules_).value_or(game::Result::draw);
  }

  void take_turn(std::size_t index, const game::View& view, std::vector<game::Order>& orders) {
    auto* player = players_[index];
    if (player == nullptr) return;
    const auto start = Clock::now();
    auto commands = player->act(view);
    if (index == 0)
      report_.decision_ms.push_back(
          std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    // The trace explains the first player only; of the others it has just the orders.
    if (auto* traced = dynamic_cast<traces::TracedPlayer*>(player)) {
      auto events = traced->take_events();
      if (index == 0) {
        events_ = std::move(events);
        trimmer_.trim(events_);
      }
    }
    game::Referee referee(view, research_[view.me().slot]);
    for (auto& command : commands) {
      auto refusal = referee.refusal(command.order);
      if (!refusal) {
        command.order = as_carried_out(std::move(command.order), view, engine_.state());
        orders.push_back(command.order);
      }

      if (index != 0) command = {command.order, command.layer};
      events_.emplace_back(
          traces::OrderGiven{view.me().slot, std::move(command), std::move(refusal)});
    }
  }

  void record(const game::State& state, const game::View& view, const traces::Events& events) {
    production_.note(view, report_.produced);
    count_orders(events, view.me().slot, report_);
    for (auto* sink : match_.sinks) sink->record(state, events);
    for (const auto& [seat, outsider] : outsiders_) outsider->hear(events);
  }

  void conclude(const game::View& view) {
    if (auto* traced = dynamic_cast<traces::TracedPlayer*>(match_.players[0])) {
      traced->conclude(view);
      events_ = traced->take_events();
    }
    record(engine_.state(), view, events_);
    finish_report();
  }

  void finish_report() {
    report_.cycles = engine_.state().cycle;
    report_.state_hash = game::state_hash(engine_.state(), rules_);
    std::sort(report_.decision_ms.begin(), report_.decision_ms.end());
  }

  game::Engine& engine_;
  const game::Rules& rules_;
  const Match& match_;
  Report report_;
  std::vector<game::Player*> players_;
  std::vector<traces::Perspective> perspectives_;
  std::map<std::size_t, OutsidePlayer*> outsiders_;  // By seat.
  Production production_;
  traces::CandidateTrimmer trimmer_;
  traces::Events events_;
  std::map<int, game::ResearchOrders> research_;  // By slot.
};

}  // namespace

Json Report::json() const {
  const auto percentile = [&](std::size_t percent) {
    return decision_ms.empty() ? 0.0
                               : rounded(decision_ms[(decision_ms.size() - 1) * percent / 100]);
  };
  auto json = Json::object({{"result", support::name_of(result)},
                            {"cycles", cycles.count()},
                            {"seed", seed},
                            {"engine", engine},
                            {"state_hash", state_hash},
                            {"produced", Json::Object(produced.begin(), produced.end())},
                            {"orders", orders},
                            {"refused", refused},
                            {"wall_seconds", rounded(wall_seconds)},
                            {"decision_ms", Json::object({{"p50", percentile(50)},
                                                          {"p99", percentile(99)},
                                                          {"max", percentile(100)}})}});
  if (abandoned) json.set("abandoned", true);
  return json;
}

Report play_match(game::Engine& engine, const game::Rules& rules, const Match& match) {
  for (auto* sink : match.sinks) sink->begin(match.header);
  Game game(engine, rules, match);
  Report report;
  try {
    report = game.play();
  } catch (const std::exception& error) {
    const traces::Ending broken{std::nullopt, engine.state().cycle,
                                game::state_hash(engine.state(), rules), error.what()};
    for (auto* sink : match.sinks) sink->end(broken);
    game.dismiss(broken);
    throw;
  }
  traces::Ending ending{report.result, report.cycles, report.state_hash};
  if (report.abandoned) ending.abandoned = true;
  for (auto* sink : match.sinks) sink->end(ending);
  game.dismiss(ending);
  return report;
}

Report report_on(const traces::Trace& trace, const game::Rules& rules) {
  const auto& ending = trace.ending.value();
  Report report{ending.result.value(), ending.abandoned.value_or(false),
                ending.cycles,         trace.header.seed,
                trace.header.engine,   ending.state_hash};
  Production production;
  for (const auto& [state, events] : trace.frames) {
    production.note({state, rules, trace.header.slot()}, report.produced);
    count_orders(events, trace.header.slot(), report);
  }
  return report;
}

}  // namespace jalad::arena

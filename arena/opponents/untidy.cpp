#include "arena/opponents/untidy.h"

#include <algorithm>

#include "behaviors/unit_class.h"
#include "game/spatial.h"
#include "planexec/tactics/machine.h"

namespace jalad::opponents {

namespace {

using game::OrderKind;
using game::Unit;
using Attention = UntidyScript::Attention;

constexpr int rash_wave = 2;
constexpr int longest_pause_in_beats = 5;
constexpr int longest_lapse_in_beats = 30;
constexpr int orders_per_wrong_label = 10;
// One look at the base in so many brings each of these.
constexpr int lapse_odds = 25;
constexpr int stray_move_odds = 12;
constexpr int regroup_odds = 40;
constexpr int cancel_odds = 8;
constexpr int second_click_odds = 6;

struct Moment {
  UntidyScript& script;
  const game::View& view;
  std::vector<game::Command> commands;
};

void fidget(UntidyScript& script, const game::View& view, std::vector<game::Command>& commands) {
  const auto add = [&](game::Order order, const std::string& prefix) {
    const auto label =
        std::find_if(script.labels_used.rbegin(), script.labels_used.rend(),
                     [&](const std::string& one) { return one.starts_with(prefix); });
    if (!order.actors.empty() && label != script.labels_used.rend())
      commands.push_back({std::move(order), "script", 0, {*label}});
  };
  const bool quiet = commands.empty();
  if (!quiet && commands[0].order.kind != OrderKind::train &&
      script.random.one_in(second_click_odds))
    commands.push_back(game::Command(commands[0]));
  if (!quiet) return;

  if (script.random.one_in(stray_move_odds)) {
    const auto waiting = game::only(
        behaviors::UnitClass(view.rules(), "army").own(view),
        [&](const Unit& unit) { return unit.idle() && steps(unit.tile, view.home()) < 12; });
    const auto tile =
        view.home() + game::Tile{script.random.below(13) - 6, script.random.below(13) - 6};
    add({.kind = OrderKind::move, .actors = game::ids(waiting), .tile = tile}, "army");
  } else if (script.random.one_in(regroup_odds)) {
    const auto miners = game::only(view.own(), [&](const Unit& unit) {
      return view.gathering(unit) == game::Resource::gold && unit.amount == 0;
    });
    if (auto order = miners.empty() ? std::nullopt
                                    : game::harvest_order(view, *miners[0], game::Resource::gold)) {
      order->actors = game::ids(miners);
      add(std::move(*order), "gather(gold");
    }
  } else if (script.random.one_in(cancel_odds)) {
    for (const Unit* unit : view.own()) {
      if (unit->progress == game::Cycle() || unit->progress > 4 * game::beat ||
          (view.type(*unit).is_hall() && !unit->complete()))
        continue;
      const auto kind = !unit->complete()                            ? OrderKind::cancel_build
                        : unit->activity == game::Activity::training ? OrderKind::cancel_train
                                                                     : OrderKind::cancel_research;
      return add({.kind = kind, .actors = {unit->id}}, "");
    }
  }
}

void mislabel(UntidyScript& script, std::vector<game::Command>& commands) {
  for (auto& command : commands) {
    for (const auto& label : command.goals) {
      if (!game::contains(script.labels_used, label)) script.labels_used.push_back(label);
    }
    auto others = script.labels_used;
    std::erase_if(others,
                  [&](const std::string& label) { return game::contains(command.goals, label); });
    if (++script.orders_given % orders_per_wrong_label == 0 && !others.empty())
      command.goals = {others[script.random.below(static_cast<int>(others.size()))]};
  }
}

std::optional<Attention> where_to(Moment& now) {
  return now.view.now() < now.script.looks_again ? Attention::away : Attention::looking;
}

void look(Moment& now) {
  auto& random = now.script.random;
  now.script.looks_again =
      now.view.now() +
      game::beat * (1 + random.below(random.one_in(lapse_odds) ? longest_lapse_in_beats
                                                               : longest_pause_in_beats));
  now.commands = now.script.commander.act(now.view);
  fidget(now.script, now.view, now.commands);
  mislabel(now.script, now.commands);
}

}  // namespace

UntidyScript::UntidyScript(const Strategy& strategy, int seed)
    : commander(strategy, rash_wave), random{static_cast<std::uint64_t>(seed)} {}

std::vector<game::Command> UntidyScript::act(const game::View& view) {
  static const tactics::Chart<Attention, Moment> chart(
      {{Attention::looking, {}, where_to, look}, {Attention::away, {}, where_to}});
  Moment now{*this, view};
  chart.step(attention, now);
  return std::move(now.commands);
}

}  // namespace jalad::opponents

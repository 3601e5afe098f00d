#include "planexec/agent/arbiter.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "game/legality.h"

namespace jalad::agent {
namespace {

constexpr game::Cycle window = std::chrono::minutes(1);
/// A burst is this part of a minute's orders, so that one battle does not use them all up.
constexpr int bursts_a_minute = 10;
/// A reflex's order is of no use after this.
constexpr game::Cycle reflex_life{60};
/// When orders are short, those to tiles this near to each other become one.
constexpr int same_place = 4;
/// What an order counts for: for each unit, for being the plan's or a reflex's, and for each second
/// that it has waited.
constexpr int unit_weight = 4;
constexpr int plan_weight = 12;
constexpr int reflex_weight = 6;

}  // namespace

std::vector<game::Command> arbitrate(std::vector<game::Command> commands) {
  std::set<game::UnitId> ordered;
  for (auto& command : commands) {
    std::erase_if(command.order.actors,
                  [&](game::UnitId id) { return !ordered.insert(id).second; });
  }
  std::erase_if(commands,
                [](const game::Command& command) { return command.order.actors.empty(); });
  return commands;
}

int burst_of(const ArbiterConfig& config) {
  return std::max(1, config.orders_a_minute / bursts_a_minute);
}

int Arbiter::allowance(game::Cycle now, const ArbiterConfig& config) const {
  const std::int64_t limit = config.orders_a_minute;
  if (limit == 0) return game::largest_number;
  const auto recent =
      std::ranges::count_if(given_, [&](game::Cycle then) { return now - then <= window; });
  const auto owed =
      (std::max<std::int64_t>(0, rested_ - now.count() * limit) + window.count() - 1) /
      window.count();
  return static_cast<int>(
      std::max<std::int64_t>(0, std::min(limit - recent, burst_of(config) - owed)));
}

void Arbiter::take_in(std::vector<game::Command> commands, const game::View& view) {
  for (auto& command : commands) {
    game::Cycle since = view.now();
    for (auto& earlier : waiting_) {
      const auto taken = [&](game::UnitId id) { return game::contains(command.order.actors, id); };
      if (std::erase_if(earlier.command.order.actors, taken) > 0)
        since = std::min(since, earlier.since);
    }
    waiting_.push_back({std::move(command), since, view.now()});
  }
  game::Referee referee(view);
  std::erase_if(waiting_, [&](Waiting& one) {
    if (one.made == view.now()) return false;
    aim_at_what_is_known(one.command.order, view);
    return (one.command.layer == "reflex" && view.now() - one.made > reflex_life) ||
           referee.refusal(one.command.order).has_value();
  });
}

/// Makes as few orders of them as a person would, each for a `group` at most.
void Arbiter::combine(std::size_t group, bool roughly) {
  std::vector<Waiting> combined;
  for (const auto& one : waiting_) {
    const auto& order = one.command.order;
    const auto has_room = [&](const Waiting& other) {
      auto alike = other.command;
      if (alike.order.actors.size() >= group || produces(order.kind)) return false;
      alike.order.actors = order.actors;
      if (roughly && alike.layer == "squad" && order.tile && alike.order.tile &&
          steps(*order.tile, *alike.order.tile) <= same_place)
        alike.order.tile = order.tile;
      return alike.order == order && alike.node == one.command.node &&
             alike.layer == one.command.layer;
    };
    for (const auto id : order.actors) {
      auto into = std::ranges::find_if(combined, has_room);
      if (into == combined.end()) {
        into = combined.insert(into, one);
        into->command.order.actors.clear();
      }
      into->command.order.actors.push_back(id);
      into->since = std::min(into->since, one.since);
    }
  }
  waiting_ = std::move(combined);
}

std::vector<game::Command> Arbiter::ration(std::vector<game::Command> commands,
                                           const game::View& view, const ArbiterConfig& config) {
  if (config.orders_a_minute == 0) return commands;
  const game::Cycle now = view.now();
  const auto allowed = static_cast<std::size_t>(allowance(now, config));
  take_in(std::move(commands), view);
  combine(std::max(1, config.group), waiting_.size() > allowed);
  std::ranges::stable_sort(waiting_, std::greater(), [&](const Waiting& one) {
    const auto& [order, layer, node, goals, origin] = one.command;
    return std::pair(produces(order.kind) && layer == "plan",
                     unit_weight * std::ssize(order.actors) +
                         (layer == "plan"     ? plan_weight
                          : layer == "reflex" ? reflex_weight
                                              : 0) +
                         (now - one.since) / std::chrono::seconds(1));
  });
  std::vector<game::Command> going;
  std::erase_if(given_, [&](game::Cycle then) { return now - then > window; });
  for (auto& one : std::span(waiting_).first(std::min(allowed, waiting_.size()))) {
    going.push_back(std::move(one.command));
    given_.push_back(now);
    rested_ =
        std::max(rested_, std::int64_t{now.count()} * config.orders_a_minute) + window.count();
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(going));
  return going;
}

}  // namespace jalad::agent

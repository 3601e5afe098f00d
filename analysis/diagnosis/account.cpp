#include "analysis/diagnosis/account.h"

#include <fmt/core.h>

#include "game/clock.h"
#include "support/counted.h"

namespace jalad::diagnosis {
namespace {

using game::clock_text;

std::string listed(const Forces& forces) {
  using support::counted;
  return fmt::format("{}, {}{} and {}", counted(forces.workers, "worker"),
                     counted(forces.soldiers, "soldier"),
                     forces.ships > 0 ? ", " + counted(forces.ships, "ship") : "",
                     counted(forces.buildings, "building"));
}

std::string how_it_ended(const AbstractTrace& game) {
  const auto last = clock_text(game.end - game::Cycle(1));
  if (!game.ending) return fmt::format("The trace stops at {}.", last);
  switch (ending_kind(*game.ending)) {
    case EndingKind::win: return fmt::format("The game was won at {}.", last);
    case EndingKind::loss: return fmt::format("The game was lost at {}.", last);
    case EndingKind::draw: return fmt::format("The game ended in a draw at {}.", last);
    case EndingKind::abandoned: return fmt::format("The game was left at {}.", last);
    default:
      return fmt::format("The game broke off at {}: {}.", last,
                         game.ending->error.value_or("no reason was given"));
  }
}

}  // namespace

std::string account_of(const Holdup& holdup) {
  std::string what = holdup.reason;
  if (holdup.obstacle == Obstacle::battle) {
    what = fmt::format("'{}' was under way", holdup.step.value_or("an attack"));
  } else if (holdup.step) {
    what =
        fmt::format("the plan waited for '{}'{}{}", *holdup.step, what.empty() ? "" : ": ", what);
  } else if (what.empty()) {
    what = "the plan had no step left to do";
  }
  const auto from = clock_text(holdup.from);
  const auto to = clock_text(holdup.to);
  return fmt::format("{}, {}.{}{}", from == to ? "At " + from : "From " + from + " to " + to, what,
                     holdup.figures.empty() ? "" : " ", holdup.figures);
}

game::Cycle telling_moment(const AbstractTrace& game) {
  return game.ending && game.ending->result == game::Result::loss ? game.zenith
                                                                  : game.end - game::Cycle(1);
}

std::string account_of(const AbstractTrace& game) {
  auto text = how_it_ended(game);
  const auto moment = telling_moment(game);
  const auto* standing = game.standing_at(moment);
  if (standing == nullptr) return text;
  text +=
      fmt::format(" {} player had {}, against {}.",
                  moment + game::Cycle(1) == game.end
                      ? "The"
                      : fmt::format("At its strongest, at {}, the", clock_text(standing->cycle)),
                  listed(standing->own), listed(standing->enemy));
  for (const auto& holdup : game.holdups) {
    if (holdup.from <= moment && moment < holdup.to) text += " " + account_of(holdup);
  }
  return text;
}

}  // namespace jalad::diagnosis

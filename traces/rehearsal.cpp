#include "traces/rehearsal.h"

#include <fmt/format.h>

#include "support/fields.h"
#include "support/text.h"

namespace jalad::traces {

std::string describe(const Rehearsal& rehearsal, const std::string& margin) {
  auto text =
      fmt::format("rehearsed from cycle {}, as {}\n", rehearsal.from.count(), rehearsal.cause);
  for (const auto& plan : rehearsal.plans) {
    std::vector<std::string> games;
    games.reserve(plan.games.size());
    for (const auto& game : plan.games)
      games.push_back(fmt::format("{} against {}", support::name_of(game.result), game.against));
    text += fmt::format("{}{:.3f} {}: {}\n", margin, plan.value, plan.behavior,
                        support::join(games, ", "));
  }
  return text;
}

}  // namespace jalad::traces

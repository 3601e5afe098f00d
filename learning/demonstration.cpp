#include "learning/demonstration.h"

#include <algorithm>

#include "behaviors/parse.h"
#include "support/error.h"
#include "traces/perspective.h"

namespace jalad::learning {

Demonstration::Demonstration(const traces::Trace& trace, behaviors::Vocabulary vocabulary)
    : trace_(trace), vocabulary_(std::move(vocabulary)) {
  if (trace.frames.empty()) throw support::InputError("the trace ends before the game begins");
  if (trace.header.goals)
    goals_ = behaviors::parse_library(*trace.header.goals, "\"goals\"", vocabulary_).goals;
  views_.reserve(trace.frames.size());
  traces::Perspective perspective(trace.header, vocabulary_.rules());
  for (const auto& frame : trace.frames) {
    const auto& known = perspective.of(frame.state);
    views_.emplace_back(perspective.fogged() ? beliefs_->emplace_back(known) : known,
                        vocabulary_.rules(), trace.header.slot());
  }
}

const game::View& Demonstration::at(game::Cycle cycle) const {
  return *std::prev(
      std::upper_bound(views_.begin() + 1, views_.end(), cycle,
                       [](game::Cycle key, const game::View& view) { return key < view.now(); }));
}

std::optional<game::Cycle> Demonstration::next_success(const behaviors::Call& goal,
                                                       game::Cycle from) const {
  const auto success = vocabulary_.success(goal);
  for (auto view = views_.begin() + (&at(from) - views_.data()) + 1; view != views_.end(); ++view) {
    if (vocabulary_.holds(success, *view)) return view->now();
  }
  return std::nullopt;
}

}  // namespace jalad::learning

#pragma once

#include <string>
#include <unordered_set>

#include "traces/event.h"

namespace jalad::traces {

/// Keeps a game's trace from growing with the case base. A goal that cannot be met is retrieved for
/// every few seconds, and each time all its cases are candidates.
///
/// A long list of candidates is cut to the chosen one, the best that could have been chosen, and
/// the best for each of a few reasons for exclusion. A candidate also stays the first time that it
/// comes up, so the trace names every case that the game was played with.
class CandidateTrimmer {
 public:
  /// Takes in the events of a beat that is already in the trace.
  void note(const Events& events);
  /// Cuts the retrievals of the next beat, and notes them.
  void trim(Events& events);

 private:
  void trim(Retrieval& retrieval);

  std::unordered_set<std::string> named_;
};

}  // namespace jalad::traces

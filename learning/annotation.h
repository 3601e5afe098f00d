#pragma once

#include "learning/answers.h"
#include "learning/deeds.h"
#include "learning/overruling.h"
#include "support/released_members.h"

namespace jalad::learning {

using support::get;

/// What came of making sense of a demonstration's orders.
struct Notes {
  Omissions omissions;
  int recognized = 0;  ///< Orders that were labeled automatically.
  int mended = 0;      ///< Orders whose labels could not be right.
  std::vector<std::string> unused_marks;
  std::vector<Overruling> overruled;  ///< The labels that the mended orders lost.
  int orders = 0;                     ///< All that the player gave.
  std::vector<Answer> answers;
  std::vector<std::string> unprovoked;  ///< The goals for answers whose `when` never held.

  static constexpr std::tuple released{&Notes::omissions, &Notes::recognized, &Notes::mended,
                                       &Notes::unused_marks};

  /// The share of the orders that went into the lesson, from 0 to 1.
  [[nodiscard]] double kept() const;
};

/// The deeds that served a goal, with their labels mended. Unless the trace says that its labels
/// are complete, orders without any are first labeled automatically.
std::vector<Deed> purposeful_deeds(const Demonstration& demonstration, Notes& notes);

/// Labels the orders that have no label, and notes in the header that the labels are complete.
Notes annotate(traces::Trace& trace, const behaviors::Vocabulary& vocabulary);

/// One goal of a demonstration.
struct Heading {
  std::string goal;
  int depth = 0;  ///< 0 for win.
  game::Cycle from{};
  game::Cycle to{};
  int orders = 0;

  void fields(auto&& visit) {
    visit("goal", goal);
    visit("depth", depth);
    visit("from", from);
    visit("to", to);
    visit("orders", orders);
  }
};

/// The hierarchy that the labels make, each goal before its subgoals. Empty without any.
std::vector<Heading> outline(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::learning

#pragma once

#include "behaviors/vocabulary.h"
#include "traces/trace.h"

namespace jalad::learning {

/// A trace's own goals, and then a line for each order that has a label or could use one:
///
///     12: economy(21), have(1, hall)    # cycle 1: build unit-town-hall at 7,13 by [1]
std::string labels_as_text(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary);

/// Gives each order that the text lists the labels there, or none if it has none. A line can also
/// name a range, as in `12-40:`. Goals that it defines are added to the trace's, or replace those
/// of their names. Returns how many orders changed. Errors throw InputError as "<source>:<line>:
/// ...", and change nothing.
int set_labels(traces::Trace& trace, std::string_view text, const std::string& source,
               behaviors::Vocabulary vocabulary);

}  // namespace jalad::learning

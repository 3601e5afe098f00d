#pragma once

#include "behaviors/vocabulary.h"
#include "traces/trace.h"

namespace jalad::traces {

/// Reads a trace, or one that was cut off up to its last whole line. Its labels are checked, and
/// the goals that it defines are added to the vocabulary. Errors name the file and line.
Trace read_trace(const support::Path& path, behaviors::Vocabulary& vocabulary);

/// The same a frame at a time, so that the states need not all be in memory.
void stream_trace(const support::Path& path, behaviors::Vocabulary& vocabulary, Sink& sink);

/// Likewise, from text.
void parse_trace(std::string_view text, const std::string& source,
                 behaviors::Vocabulary& vocabulary, Sink& sink);

}  // namespace jalad::traces

#pragma once

// The JSON of a trace's lines, as docs/traces.md describes it. Each has its kind under "t".

#include "support/fields.h"
#include "traces/trace.h"

namespace jalad::traces {

using support::Json;

constexpr auto frame_tag = "frame";

/// The line for a record that has a tag and fields.
template <class Record>
Json tagged(const Record& record) {
  auto members = support::to_json(record).members();
  members.emplace(members.begin(), "t", Record::tag);
  return members;
}

template <class Record>
Record untagged(const Json& line) {
  auto members = line.members();
  std::erase_if(members, [](const auto& member) { return member.first == "t"; });
  return support::from_json<Record>(std::move(members));
}

/// Throws InputError unless this is the first line of a trace that we can read.
Header header_from(const Json& line);

/// What has changed since `previous`; without one, a key frame.
Json frame_line(const game::State& state, const game::State* previous, const game::Rules& rules);
game::State read_frame(const Json& line, const game::State* previous, const game::Rules& rules);

Json event_line(const Event& event, const game::Rules& rules);
Event read_event(const Json& line, const game::Rules& rules);

}  // namespace jalad::traces

#include "traces/reader.h"

#include "behaviors/parse.h"
#include "traces/lines.h"
#include "traces/stream.h"

namespace jalad::traces {
namespace {

using support::InputError;

void read_header(const Json& line, Trace& trace, behaviors::Vocabulary& vocabulary) {
  const auto* tag = line.find("t");
  if (tag == nullptr || *tag != Header::tag)
    throw InputError("not a Jalad trace; record one with 'jalad record'");
  if (line["version"].integer() > format_version) {
    throw InputError("this trace is in format {}, which needs a newer Jalad",
                     line["version"].integer());
  }
  trace.header = untagged<Header>(line);
  if (trace.header.players.empty()) throw InputError("\"players\" is missing");
  if (trace.header.goals) behaviors::parse_library(*trace.header.goals, "\"goals\"", vocabulary);
}

void read_line(const Json& line, Trace& trace, const behaviors::Vocabulary& vocabulary) {
  const auto& tag = line["t"].string();
  if (trace.ending) throw InputError("nothing can follow the end of the game");
  if (tag == frame_tag) {
    auto state = read_frame(line, trace.frames.empty() ? nullptr : &trace.frames.back().state,
                            vocabulary.rules());
    static_cast<void>(state.player(trace.header.slot()));
    trace.frames.push_back({std::move(state)});
  } else if (tag == Ending::tag) {
    trace.ending = untagged<Ending>(line);
  } else {
    const auto event = read_event(line, vocabulary.rules());
    if (trace.frames.empty()) throw InputError("a frame must come before any event");
    trace.frames.back().events.push_back(event);
    if (const auto* order = std::get_if<OrderGiven>(&event)) {
      for (const auto& label : order->command.goals)
        behaviors::parse_goal(label, fmt::format("label \"{}\"", label), vocabulary);
    }
  }
}

}  // namespace

Trace read_trace(const support::Path& path, behaviors::Vocabulary& vocabulary) {
  const auto text = read_stream(path);
  const auto lines = support::split(text, '\n');
  Trace trace;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].find_first_not_of(" \t") == std::string::npos) continue;
    const bool begun = !trace.header.players.empty();
    Json line;
    try {
      line = Json::parse(lines[i], path.string(), static_cast<int>(i + 1));
    } catch (const InputError&) {
      if (begun && i + 1 == lines.size() && !text.ends_with('\n')) break;
      throw;
    }
    try {
      begun ? read_line(line, trace, vocabulary) : read_header(line, trace, vocabulary);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", path.string(), i + 1, error.what());
    }
  }
  if (trace.header.players.empty())
    throw InputError("{}: the file is empty; record a trace with 'jalad record'", path.string());
  return trace;
}

}  // namespace jalad::traces

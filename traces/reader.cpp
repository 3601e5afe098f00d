#include "traces/reader.h"

#include <set>

#include "behaviors/parse.h"
#include "traces/lines.h"
#include "traces/stream.h"

namespace jalad::traces {
namespace {

using support::InputError;

class LineReader {
 public:
  LineReader(behaviors::Vocabulary& vocabulary, Sink& sink)
      : vocabulary_(vocabulary), sink_(sink) {}

  [[nodiscard]] bool begun() const { return slot_.has_value(); }

  void read(const Json& line) {
    if (!begun()) return read_header(line);
    const auto& tag = line["t"].string();
    if (ending_) throw InputError("nothing can follow the end of the game");
    if (tag == frame_tag) {
      auto state = read_frame(line, frame_ ? &frame_->state : nullptr, vocabulary_.rules());
      static_cast<void>(state.player(*slot_));
      if (frame_) sink_.record(frame_->state, frame_->events);
      frame_ = {std::move(state)};
    } else if (tag == Ending::tag) {
      ending_ = untagged<Ending>(line);
    } else {
      add(read_event(line, vocabulary_.rules()));
    }
  }

  void finish() {
    if (frame_) sink_.record(frame_->state, frame_->events);
    if (ending_) sink_.end(*ending_);
  }

 private:
  void read_header(const Json& line) {
    const auto* tag = line.find("t");
    if (tag == nullptr || *tag != Header::tag)
      throw InputError("not a Jalad trace; record one with 'jalad record'");
    if (line["version"].integer() > format_version) {
      throw InputError("this trace is in format {}, which needs a newer Jalad",
                       line["version"].integer());
    }
    const auto header = untagged<Header>(line);
    if (header.players.empty()) throw InputError("\"players\" is missing");
    if (header.goals) behaviors::parse_library(*header.goals, "\"goals\"", vocabulary_);
    slot_ = header.slot();
    sink_.begin(header);
  }

  void add(Event event) {
    if (!frame_) throw InputError("a frame must come before any event");
    if (const auto* order = std::get_if<OrderGiven>(&event)) {
      for (const auto& label : order->command.goals) {
        if (checked_labels_.insert(label).second)
          behaviors::parse_goal(label, fmt::format("label \"{}\"", label), vocabulary_);
      }
    }
    frame_->events.push_back(std::move(event));
  }

  behaviors::Vocabulary& vocabulary_;
  Sink& sink_;
  std::optional<int> slot_;
  std::optional<Frame> frame_;  // It goes to the sink once all its events are in.
  std::optional<Ending> ending_;
  std::set<std::string> checked_labels_;
};

}  // namespace

void parse_trace(std::string_view text, const std::string& source,
                 behaviors::Vocabulary& vocabulary, Sink& sink) {
  const auto lines = support::split(text, '\n');
  LineReader reader(vocabulary, sink);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].find_first_not_of(" \t") == std::string::npos) continue;
    Json line;
    try {
      line = Json::parse(lines[i], source, static_cast<int>(i + 1));
    } catch (const InputError&) {
      if (reader.begun() && i + 1 == lines.size() && !text.ends_with('\n')) break;
      throw;
    }
    try {
      reader.read(line);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", source, i + 1, error.what());
    }
  }
  if (!reader.begun())
    throw InputError("{}: the file is empty; record a trace with 'jalad record'", source);
  reader.finish();
}

Trace read_trace(const support::Path& path, behaviors::Vocabulary& vocabulary) {
  Trace trace;
  parse_trace(read_stream(path), path.string(), vocabulary, trace);
  return trace;
}

}  // namespace jalad::traces

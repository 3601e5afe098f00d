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
    const auto header = header_from(line);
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

/// Takes a trace's text in pieces of whole lines.
class TextReader {
 public:
  TextReader(std::string source, behaviors::Vocabulary& vocabulary, Sink& sink)
      : source_(std::move(source)), reader_(vocabulary, sink) {}

  void read(std::string_view text) {
    while (!text.empty()) {
      const auto end = text.find('\n');
      read_line(text.substr(0, end), end == std::string_view::npos);
      text.remove_prefix(std::min(text.size() - 1, end) + 1);
    }
  }

  void finish() {
    if (!reader_.begun())
      throw InputError("{}: the file is empty; record a trace with 'jalad record'", source_);
    reader_.finish();
  }

 private:
  void read_line(std::string_view text, bool may_be_torn) {
    ++number_;
    if (text.find_first_not_of(" \t") == std::string::npos) return;
    Json line;
    try {
      line = Json::parse(text, source_, number_);
    } catch (const InputError&) {
      if (reader_.begun() && may_be_torn) return;
      throw;
    }
    try {
      reader_.read(line);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", source_, number_, error.what());
    }
  }

  std::string source_;
  LineReader reader_;
  int number_ = 0;
};

}  // namespace

Header header_from(const Json& line) {
  const auto* tag = line.find("t");
  if (tag == nullptr || *tag != Header::tag)
    throw InputError("not a Jalad trace; record one with 'jalad record'");
  if (line["version"].integer() > format_version) {
    throw InputError("this trace is in format {}, which needs a newer Jalad",
                     line["version"].integer());
  }
  auto header = untagged<Header>(line);
  if (header.players.empty()) throw InputError("\"players\" is missing");
  return header;
}

void parse_trace(std::string_view text, const std::string& source,
                 behaviors::Vocabulary& vocabulary, Sink& sink) {
  TextReader reader(source, vocabulary, sink);
  reader.read(text);
  reader.finish();
}

void stream_trace(const support::Path& path, behaviors::Vocabulary& vocabulary, Sink& sink) {
  TextReader reader(path.string(), vocabulary, sink);
  read_stream(path, [&](std::string_view text) { reader.read(text); });
  reader.finish();
}

Trace read_trace(const support::Path& path, behaviors::Vocabulary& vocabulary) {
  Trace trace;
  stream_trace(path, vocabulary, trace);
  return trace;
}

}  // namespace jalad::traces

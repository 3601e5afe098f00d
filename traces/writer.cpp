#include "traces/writer.h"

#include "traces/lines.h"

namespace jalad::traces {

namespace {
constexpr game::Cycle key_frame_period{3000};
}

void Writer::begin(const Header& header) {
  stream_.emplace(path_);
  stream_->append(tagged(header).dump() + "\n");
}

void Writer::record(const game::State& state, const Events& events) {
  const bool key = !previous_ || state.cycle - last_key_frame_ >= key_frame_period;
  auto frame = frame_line(state, key ? nullptr : &*previous_, rules_);
  if (key) {
    last_key_frame_ = state.cycle;
    Json::Array nodes;
    for (const auto& entry : tree_.nodes) nodes.push_back(support::to_json(entry.second));
    frame.set("tree", std::move(nodes));
  }
  auto text = frame.dump() + "\n";
  for (const auto& event : events) {
    tree_.apply(event);
    text += event_line(event, rules_).dump() + "\n";
  }
  stream_->append(text);
  previous_ = state;
}

void Writer::end(const Ending& ending) { stream_->append(tagged(ending).dump() + "\n", true); }

void write_trace(const support::Path& path, const Trace& trace, const game::Rules& rules) {
  Writer writer(path, rules);
  writer.begin(trace.header);
  for (const auto& frame : trace.frames) writer.record(frame.state, frame.events);
  if (trace.ending) writer.end(*trace.ending);
}

}  // namespace jalad::traces

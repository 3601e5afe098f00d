#include "traces/writer.h"

#include "support/file_names.h"
#include "traces/lines.h"
#include "traces/perspective.h"

namespace jalad::traces {

namespace {
constexpr game::Cycle key_frame_period{3000};
}

void Encoder::begin(const Header& header) {
  for (const auto& player : header.players) {
    if (const auto eyes = eyes_of(header, player); eyes != game::Eyes::all)
      onlookers_.push_back({player.slot, eyes});
  }
  append(tagged(header).dump() + "\n", false);
}

Json Encoder::changes_of_sight(const game::State& state, bool key) {
  Json::Array changes;
  for (auto& [slot, eyes, before] : onlookers_) {
    const auto sees = game::sighted(state, rules_, slot, eyes);
    if (std::exchange(before, sees) != sees || key)
      changes.push_back(Json::object({{"slot", slot}, {"sees", support::to_json(sees)}}));
  }
  return changes;
}

void Encoder::record(const game::State& state, const Events& events) {
  const bool key = !previous_ || state.cycle - last_key_frame_ >= key_frame_period;
  auto frame = frame_line(state, key ? nullptr : &*previous_, rules_);
  if (key) {
    last_key_frame_ = state.cycle;
    Json::Array nodes;
    for (const auto& entry : tree_.nodes) nodes.push_back(support::to_json(entry.second));
    frame.set("tree", std::move(nodes));
  }
  if (auto sight = changes_of_sight(state, key); !sight.array().empty())
    frame.set("sight", std::move(sight));
  auto text = frame.dump() + "\n";
  for (const auto& event : events) {
    tree_.apply(event);
    text += event_line(event, rules_).dump() + "\n";
  }
  append(text, false);
  previous_ = state;
}

void Encoder::end(const Ending& ending) { append(tagged(ending).dump() + "\n", true); }

void Writer::append(const std::string& lines, bool last) {
  if (!stream_) stream_.emplace(path_);
  stream_->append(lines, last);
}

void write_trace(const support::Path& path, const Trace& trace, const game::Rules& rules) {
  Transcript all(rules);
  all.begin(trace.header);
  for (const auto& frame : trace.frames) all.record(frame.state, frame.events);
  if (trace.ending) all.end(*trace.ending);
  if (support::extension_of(path) == ".gz") {
    support::write_file(path, support::gzipped(all.text()));
  } else {
    OutputStream(path).append(all.text(), true);
  }
}

}  // namespace jalad::traces

#include "ide/shelf.h"

#include "ide/origin.h"
#include "support/text.h"
#include "traces/folders.h"
#include "traces/lines.h"
#include "traces/reader.h"
#include "traces/stream.h"

namespace jalad::ide {
namespace {

using support::InputError;
using support::Json;

/// A long game with 400 units takes about 150 MB.
constexpr std::size_t most_opened = 4;

/// As behaviors::wording() gives it, but without the goals that parsing would need.
std::string wording_of(const std::string& text) {
  std::string wording;
  for (const auto line : support::split(text, '\n')) {
    if (!line.empty() && !line.starts_with("  also \"")) (wording += line) += '\n';
  }
  return wording;
}

void note_line(std::string_view text, TraceSummary& summary) {
  // Jalad writes each line's kind first, which spares parsing all but a few.
  const bool passed_over = summary.header && text.starts_with(R"({"t":")") &&
                           !text.starts_with(R"({"t":"behavior")") &&
                           !text.starts_with(R"({"t":"end")");
  if (text.empty() || passed_over) return;
  Json line;
  try {
    line = Json::parse(text, summary.name);
  } catch (const InputError&) {
    if (summary.header) return;  // It can be cut off here. Opening it tells the rest.
    throw;
  }
  if (!summary.header) {
    summary.header = traces::header_from(line);
  } else if (line["t"] == traces::Ending::tag) {
    summary.ending = traces::untagged<traces::Ending>(line);
  } else if (line["t"] == traces::BehaviorUsed::tag) {
    summary.wordings.insert(wording_of(line["text"].string()));
  }
}

void summarize(const Path& file, TraceSummary& summary) {
  try {
    summary.modified = modified_at(file);
    traces::read_stream(file, [&](std::string_view text) {
      for (const auto line : support::split(text, '\n')) note_line(line, summary);
    });
    if (!summary.header || summary.header->players.empty()) throw InputError("it holds no game");
  } catch (const std::runtime_error& error) {
    summary.header.reset();
    summary.error = error.what();
  }
}

}  // namespace

std::string Shelf::case_base_of(const std::string& trace) {
  const std::scoped_lock lock(listing_);
  try {
    const auto file = Origin::find(workspace_, trace);
    if (!file) return "";
    const auto [entry, fresh] = case_bases_.try_emplace(stamp(*file));
    if (fresh) entry->second = Origin::case_base_in(*file);
    return entry->second;
  } catch (const InputError&) {
    return "";  // Resuming the game says what is wrong.
  }
}

Path Shelf::path(const std::string& name) const {
  return workspace_.existing(name, traces::is_trace, "trace");
}

std::shared_ptr<const Recording> Shelf::open(const std::string& name) {
  const auto file = path(name);
  const std::scoped_lock lock(opening_);
  const auto now = stamp(file);
  opened_.remove_if([&](const Opened& one) { return one.file == file && one.stamp != now; });
  const auto found = std::find_if(opened_.begin(), opened_.end(),
                                  [&](const Opened& one) { return one.file == file; });
  if (found != opened_.end()) {
    opened_.splice(opened_.begin(), opened_, found);
    return found->recording;
  }
  auto recording = std::make_shared<Recording>();
  behaviors::Vocabulary vocabulary(rules_);
  traces::stream_trace(file, vocabulary, *recording);
  if (recording->read([](const traces::Trace& trace) { return trace.frames.empty(); }))
    throw InputError("{}: the trace ends before the game begins", name);
  recording->infer_missing_orders(rules_);
  opened_.push_front({file, now, recording});
  if (opened_.size() > most_opened) opened_.pop_back();
  return recording;
}

std::vector<TraceSummary> Shelf::list() {
  const std::scoped_lock lock(listing_);
  std::vector<TraceSummary> all;
  for (const auto& name : workspace_.files(traces::is_trace)) {
    const auto file = workspace_.folder() / name;
    auto& summary = summaries_[name];
    if (const auto now = stamp(file); summary.stamp != now) {
      summary = {name, now};
      summarize(file, summary);
    }
    all.push_back(summary);
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.modified > b.modified; });
  return all;
}

}  // namespace jalad::ide

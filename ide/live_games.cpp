#include "ide/live_games.h"

#include <future>

#include "behaviors/print.h"
#include "learning/learn.h"
#include "support/fields.h"
#include "traces/writer.h"

namespace jalad::ide {
namespace {

using support::Json;

/// Plays on a job's thread. `under_way` is called once, when the game has reached `paced_from`.
void play(LiveGames::Start& start, const Jobs::Handle& job,
          const std::function<void()>& under_way) {
  auto& live = *start.game;
  auto& fixture = start.fixture;
  bool begun = false;
  const auto begin = [&] {
    if (!std::exchange(begun, true)) under_way();
  };
  if (fixture.player == arena::human_name) {
    fixture.stand_in = live.desk = std::make_shared<Desk>(start.arena->rules(), [&] {
      begin();
      if (live.desk->deserted()) live.pace.pause(true);
      live.pace.wait(job.stop);
    });
  }
  fixture.sinks = {&live.recording};
  if (live.breakpoints) fixture.sinks.push_back(live.breakpoints.get());
  fixture.left = [&] { return job.stop.stop_requested(); };
  fixture.on_beat = [&](const game::Engine& engine) {
    const auto now = engine.state().cycle;
    job.report(Json::object({{"cycle", now.count()}}));
    if (live.desk || now < live.paced_from) return;
    if (live.breakpoints->hit()) live.pace.pause(true);
    begin();
    live.pace.wait(job.stop);
  };
  const auto report = start.arena->play(fixture);
  if (live.desk && !live.desk->own_goals().empty()) {
    // The header was written before they were named.
    auto trace = live.recording.read([](const traces::Trace& read) { return read; });
    trace.header.goals = to_text(behaviors::Library{live.desk->own_goals()});
    traces::write_trace(fixture.trace, trace, start.arena->rules());
  }
  begin();
  job.report(
      Json::object({{"cycle", report.cycles.count()},
                    {"result", report.abandoned ? "stopped" : support::name_of(report.result)}}));
}

}  // namespace

std::optional<int> LiveGame::confined_to() const {
  return recording.read([&](const traces::Trace& trace) {
    return desk && trace.header.fog.value_or(false) ? std::optional(trace.header.slot())
                                                    : std::nullopt;
  });
}

Json LiveGame::status() const {
  const auto [paused, percent] = pace.setting();
  auto json = Json::object({{"job", job.load()}, {"paused", paused}, {"speed", percent}});
  if (breakpoints)
    json.set("breakpoints", support::to_json(breakpoints->list()))
        .set("hit", paused ? support::to_json(breakpoints->hit()) : Json());
  return json;
}

std::string LiveGames::enter(const std::string& wanted, const std::shared_ptr<LiveGame>& game) {
  constexpr std::size_t longest_name = 80;
  auto size = std::min(wanted.size(), longest_name);
  while (size > 0 && (wanted[size] & 0xC0) == 0x80) --size;  // Not within a character.
  const auto stem = learning::valid_name(wanted.substr(0, size));
  const std::scoped_lock lock(mutex_);
  for (int number = 1;; ++number) {
    auto name =
        fmt::format("traces/{}{}.jsonl.zst", stem, number > 1 ? fmt::format("-{}", number) : "");
    if (!std::filesystem::exists(workspace_.path(name)) && games_.emplace(name, game).second)
      return name;
  }
}

void LiveGames::leave(const std::string& trace) {
  const std::scoped_lock lock(mutex_);
  games_.erase(trace);
}

std::string LiveGames::start(Start start, Jobs& jobs) {
  const auto live = start.game;
  auto name = enter(start.name, live);
  start.fixture.trace = workspace_.path(name);
  const auto about = start.about.set("trace", name);
  const auto begun = std::make_shared<std::promise<void>>();
  auto beginning = begun->get_future();
  const auto work = [this, name, begun, start](const Jobs::Handle& job) mutable {
    auto& under_way = start.game->under_way;
    try {
      play(start, job, [&] {
        start.on_begin(name);
        under_way = true;
        begun->set_value();
      });
      leave(name);
    } catch (...) {
      std::error_code ignored;
      if (!under_way) std::filesystem::remove(start.fixture.trace, ignored);
      leave(name);
      if (!under_way) begun->set_exception(std::current_exception());
      throw;
    }
  };
  try {
    live->job = jobs.start(about, work);
  } catch (...) {
    leave(name);
    throw;
  }
  beginning.get();
  return name;
}

std::shared_ptr<LiveGame> LiveGames::find(const std::string& trace) const {
  const std::scoped_lock lock(mutex_);
  const auto found = games_.find(trace);
  return found != games_.end() && found->second->under_way ? found->second : nullptr;
}

}  // namespace jalad::ide

#include "arena/tournament.h"

#include <atomic>
#include <future>

#include "learning/learn.h"
#include "wargus_files/map_paths.h"

namespace jalad::arena {
namespace {

std::vector<Row> schedule(const Tournament& tournament) {
  std::vector<Row> rows;
  for (const auto& map : tournament.maps) {
    for (const auto& opponent : tournament.opponents) {
      for (int game = 0; game < 2 * tournament.games; ++game) {
        auto& fixture = rows.emplace_back(Row{tournament.common}).fixture;
        fixture.map = map;
        fixture.opponent = opponent;
        fixture.seed += game / 2;
        if (game % 2 == 1) std::swap(fixture.slots[0], fixture.slots[1]);
        if (tournament.traces == KeptTraces::none) continue;
        fixture.trace = tournament.out / fmt::format("{:04}-{}-{}-slot{}-seed{}.jsonl.zst",
                                                     rows.size(), wargus_files::map_name(map),
                                                     learning::valid_name(opponent),
                                                     fixture.slots[0], fixture.seed);
      }
    }
  }
  return rows;
}

void play_row(Arena& arena, Row& row, KeptTraces kept) {
  try {
    row.report = arena.play(row.fixture);
  } catch (const support::EngineError& error) {
    row.error = error.what();
  }
  if (kept == KeptTraces::losses && row.report && row.report->result == game::Result::win) {
    std::filesystem::remove(std::exchange(row.fixture.trace, {}));
  }
}

}  // namespace

std::vector<Row> run_tournament(Arena& arena, const Tournament& tournament,
                                const std::function<void(const Row&, int, int)>& on_row) {
  auto rows = schedule(tournament);
  const int total = static_cast<int>(rows.size());
  std::atomic<int> next = 0;
  std::mutex reporting;
  int done = 0;
  const auto work = [&] {
    for (int index = next++; index < total; index = next++) {
      try {
        play_row(arena, rows[index], tournament.traces);
      } catch (...) {
        next = total;  // Bad input would spoil the other games too.
        throw;
      }
      const std::scoped_lock lock(reporting);
      on_row(rows[index], ++done, total);
    }
  };
  std::vector<std::future<void>> workers(std::min(tournament.jobs, total));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return rows;
}

}  // namespace jalad::arena

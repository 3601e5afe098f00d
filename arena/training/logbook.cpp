#include "arena/training/logbook.h"

#include "arena/experiments/journal.h"
#include "support/fields.h"
#include "support/json_lines.h"

namespace jalad::training {
namespace {

struct Batch {
  std::string run;
  std::string name;
  Bouts bouts;

  void fields(auto&& visit) {
    visit("run", run);
    visit("batch", name);
    visit("games", bouts);
  }
};

}  // namespace

double mean_score(const Bouts& bouts) {
  double sum = 0;
  for (const auto& bout : bouts) sum += bout.score;
  return sum / std::max(1.0, static_cast<double>(bouts.size()));
}

int wins_in(const Bouts& bouts) {
  return static_cast<int>(std::ranges::count(bouts, true, &Bout::won));
}

Logbook::Logbook(const support::Path& folder, std::string run)
    : run_(std::move(run)), file_(arena::new_games_file(folder)) {
  arena::read_games_files(folder, [&](const support::Json& json) {
    const auto* of = json.find("run");
    if (of == nullptr || *of != run_)
      throw support::InputError(
          "this is from a run with other settings, cases or versions; name another folder with "
          "--out");
    auto batch = support::from_json<Batch>(json);
    known_[batch.name] = std::move(batch.bouts);
  });
}

Bouts Logbook::batch(const std::string& name, std::size_t size,
                     const std::function<Bouts()>& play) {
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(name); found != known_.end() && found->second.size() == size)
    return found->second;
  lock.unlock();
  auto bouts = play();
  lock.lock();
  support::append_json_line(file_, support::to_json(Batch{run_, name, bouts}));
  return bouts;
}

}  // namespace jalad::training

#include "arena/repair/improvement.h"

#include <algorithm>
#include <set>

#include "behaviors/parse.h"
#include "behaviors/print.h"

namespace jalad::arena {
namespace {

using casebase::Snapshot;
using Results = std::vector<Trial>;

// The sizes of the sets of games, as parts of the budget.
constexpr int parts_to_choose = 50;
constexpr int parts_to_confirm = 25;
constexpr int parts_to_measure = 10;
constexpr int least_games = 2;
constexpr std::size_t fixes_at_a_time = 4;
/// To be carried along, a fix must make and destroy this much more.
constexpr double clearly_better = 1.15;
constexpr std::size_t most_carried = 2;

Record tally(const Results& results) {
  return {static_cast<int>(std::count_if(results.begin(), results.end(),
                                         [](const Trial& one) { return one.won; })),
          static_cast<int>(results.size())};
}

double merit(const Results& results) {
  double sum = 0;
  for (const auto& trial : results) sum += trial.merit;
  return sum;
}

/// A lead of one game in many is as likely to be chance.
bool wins_more(const std::array<Record, 2>& pair) {
  return pair[1].wins - pair[0].wins > pair[0].games / 10;
}

class Improver {
 public:
  Improver(const Snapshot& cases, const Experiment& games, int budget, Trials& trials,
           const std::function<void(int)>& on_progress, const KeepList& keep)
      : games_(games),
        budget_(budget),
        trials_(trials),
        on_progress_(on_progress),
        keep_(keep),
        proven_(cases),
        present_(cases) {}

  Improvement run() {
    const auto measuring = draw(parts_to_measure);
    result_.before = result_.after = tally(play(proven_, measuring));
    budget_ -= static_cast<int>(measuring.size());
    while (affords(size_of(parts_to_choose)) && go_round()) continue;
    if (std::any_of(result_.attempts.begin(), result_.attempts.end(),
                    [](const Attempt& one) { return one.kept; }))
      result_.after = tally(play(proven_, measuring));
    return std::move(result_);
  }

 private:
  [[nodiscard]] int size_of(int parts) const {
    return std::max(least_games, whole_budget_ / parts);
  }

  /// Whether a fix could still be tried and confirmed after so many more games.
  [[nodiscard]] bool affords(int games) const {
    return result_.games + games + size_of(parts_to_choose) + 2 * size_of(parts_to_confirm) <=
           budget_;
  }

  /// Games with seeds that no others have. They go round the maps, opponents and slots.
  std::vector<Fixture> draw(int parts) {
    std::vector<Fixture> drawn;
    for (int i = size_of(parts); i > 0; --i, ++drawn_) {
      const std::size_t pairing = drawn_ / 2;
      drawn.push_back(
          {.map = games_.maps[pairing % games_.maps.size()],
           .opponent = games_.opponents[pairing / games_.maps.size() % games_.opponents.size()],
           .slots = {games_.slots[drawn_ % 2], games_.slots[1 - drawn_ % 2]},
           .seed = games_.seed + drawn_,
           .difficulty = games_.difficulty,
           .max_cycles = games_.max_cycles,
           .resources = games_.resources,
           .fog = games_.fog.value_or(false)});
    }
    return drawn;
  }

  Results play(const Snapshot& cases, const std::vector<Fixture>& games) {
    auto results = trials_.play(cases, games);
    result_.games += static_cast<int>(games.size());
    if (on_progress_) on_progress_(result_.games);
    return results;
  }

  [[nodiscard]] behaviors::Behavior fixed_by(const Suggestion& suggestion) const {
    auto words = present_.vocabulary;
    return behaviors::parse_library(suggestion.text, "a fix", words).behaviors.at(0);
  }

  [[nodiscard]] bool allowed(const Suggestion& suggestion) const {
    const auto after = fixed_by(suggestion);
    const auto* before = present_.find(after.name);
    return before != nullptr &&
           !keep_.touched(before->behavior, after, suggestion.step, present_.vocabulary);
  }

  /// The likeliest first.
  [[nodiscard]] std::vector<Suggestion> untried(const Results& results) const {
    std::vector<Suggestion> sums;
    for (const auto& trial : results) {
      for (const auto& suggestion : trial.suggestions) {
        if (tried_.contains(suggestion.kind) || !allowed(suggestion)) continue;
        // The numbers of a fix differ from game to game. Those of the first will do.
        const auto same = std::find_if(sums.begin(), sums.end(), [&](const Suggestion& other) {
          return other.text == suggestion.text || other.kind == suggestion.kind;
        });
        if (same != sums.end()) {
          same->score += suggestion.score;
        } else {
          sums.push_back(suggestion);
        }
      }
    }
    std::stable_sort(sums.begin(), sums.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    return sums;
  }

  static std::string bare_text(behaviors::Behavior behavior) {
    behavior.episodes.clear();
    return to_text(behavior);
  }

  /// Gives the place of its attempt, and the results.
  std::pair<std::size_t, Results> attempt(const Suggestion& suggestion,
                                          const std::vector<Fixture>& games,
                                          const Results& without) {
    tried_.insert(suggestion.kind);
    auto behavior = fixed_by(suggestion);
    auto with = play(present_.with(behavior), games);
    auto diff = support::diff(bare_text(present_.find(behavior.name)->behavior), suggestion.text);
    result_.attempts.push_back({std::move(behavior),
                                suggestion.pattern,
                                suggestion.fix,
                                std::move(diff),
                                {tally(without), tally(with)}});
    return {result_.attempts.size() - 1, std::move(with)};
  }

  bool confirm(std::size_t place) {
    auto changed = present_.with(result_.attempts[place].behavior);
    const auto games = draw(parts_to_confirm);
    const std::array pair{tally(play(proven_, games)), tally(play(changed, games))};
    result_.attempts[place].confirming = pair;
    if (!wins_more(pair)) return false;
    carried_.push_back(place);
    for (const auto kept : std::exchange(carried_, {})) result_.attempts[kept].kept = true;
    proven_ = present_ = std::move(changed);
    tried_.clear();
    set_aside_.clear();
    return true;
  }

  /// False if there is nothing more to try.
  bool go_round() {
    const auto games = draw(parts_to_choose);
    const auto without = play(present_, games);
    const auto suggestions = untried(without);
    std::optional<std::size_t> hopeful;
    double hope = clearly_better * merit(without);
    for (std::size_t next = 0; next < suggestions.size() && affords(0);) {
      std::optional<std::size_t> best;
      int most = tally(without).wins;
      for (const auto end = std::min(next + fixes_at_a_time, suggestions.size());
           next < end && affords(0) && most < std::ssize(games); ++next) {
        const auto [place, with] = attempt(suggestions[next], games, without);
        if (tally(with).wins > most) std::tie(best, most) = std::pair(place, tally(with).wins);
        if (tally(with).wins == tally(without).wins && merit(with) > hope)
          std::tie(hopeful, hope) = std::pair(place, merit(with));
      }
      if (best && confirm(*best)) return true;
      if (hopeful && tally(without).wins == 0 && carried_.size() < most_carried &&
          next >= 2 * fixes_at_a_time)
        break;
    }
    if (hopeful && carried_.size() < most_carried) {
      carried_.push_back(*hopeful);
      set_aside_.merge(tried_);
      tried_.clear();
      present_ = present_.with(result_.attempts[*hopeful].behavior);
      return true;
    }
    const bool carrying = !std::exchange(carried_, {}).empty();
    present_ = proven_;
    tried_.merge(set_aside_);
    return carrying || !suggestions.empty();
  }

  const Experiment& games_;
  int budget_;  // Less what the last measurement needs.
  int whole_budget_ = budget_;
  Trials& trials_;
  const std::function<void(int)>& on_progress_;
  const KeepList& keep_;
  Snapshot proven_;
  Snapshot present_;  // The same, with the fixes that are carried along.
  std::vector<std::size_t> carried_;
  std::set<std::string> tried_;      // On the present cases.
  std::set<std::string> set_aside_;  // Those tried before a fix was carried along.
  int drawn_ = 0;
  Improvement result_;
};

}  // namespace

Improvement improve(const Snapshot& cases, const Experiment& games, int budget, Trials& trials,
                    const std::function<void(int)>& on_progress, const KeepList& keep) {
  return Improver(cases, games, budget, trials, on_progress, keep).run();
}

}  // namespace jalad::arena

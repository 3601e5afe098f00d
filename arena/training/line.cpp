#include "arena/training/line.h"

#include <numeric>

#include "analysis/diagnosis/diagnosis.h"
#include "arena/training/effects.h"
#include "arena/training/variation.h"
#include "behaviors/parse.h"
#include "learning/likeness.h"

namespace jalad::training {
namespace {

/// The part of a line's games that chooses its plan.
constexpr int parts_to_race = 10;
constexpr int most_to_race = 48;
/// So many variations are on trial at a time, and each map, opponent and seed is played so often.
constexpr std::size_t on_trial = 12;
constexpr int games_on_a_ground = 4;
constexpr int most_draws = 200;
constexpr int batches_to_a_diagnosis = 5;
constexpr std::size_t fixes_at_a_time = 2;

/// How sure a line must be of a variation, in standard errors.
struct Caution {
  double convincing = 0;  // To keep it.
  double likely = 0;      // To keep it when its time is up.
  int most_batches = 0;
  double memory = 0;  // As Effects has it.
  /// What it must reach once more, in new games. Of hundreds of variations, some look good by luck.
  std::optional<double> again;
};
/// In a long search, variations that were kept by chance add up. A short one has to act on less.
constexpr Caution patient{2.0, 1.3, 14, 150, 1.5};
constexpr Caution hasty{1.5, 0.8, 6, 25};
constexpr int long_search = 2000;
/// A variation is given up below this certainty. That rises with each batch, so that one which does
/// nothing soon makes room.
constexpr double doubtful = -0.75;
constexpr double impatience = 0.25;
constexpr int least_batches = 2;
constexpr double beyond_doubt = 4;

/// Where a map and an opponent give about the same score whatever is varied, games tell little. So
/// they are played less often, down to a part of this, when their scores are less than this far
/// apart.
constexpr double telling_range = 0.3;
constexpr double least_often = 0.12;

/// A plan's character is what it shows when nobody disturbs it, on so many starts.
constexpr std::size_t portraits = 2;

struct Candidate {
  Variation variation;
  int batches = 0;
  bool passed_once = false;
};

class Line {
 public:
  Line(const Search& search, int number, Dealer dealer, support::Random random)
      : search_(search), number_(number), dealer_(std::move(dealer)), random_(random) {}

  Lineage run(std::string starts, int rank) {
    result_.starts = std::move(starts);
    result_.ancestor = race(rank);
    result_.strain =
        Strain::of(search_.cases, result_.ancestor, search_.name(number_, result_.ancestor));
    if (search_.least_likeness > 0) {
      character_ = portray(result_.strain);
      result_.likeness = 1;
    }
    for (int batch = 0; affords(Search::batch_size); ++batch) {
      if (batch % batches_to_a_diagnosis == 1 && affords(Search::batch_size + 1)) propose_fixes();
      for (int draws = 0; candidates_.size() < on_trial && draws < most_draws; ++draws)
        propose({vary(result_.strain, search_.donors, random_)});
      play_batch(batch);
      judge(!affords(Search::batch_size));
      search_.on_batch(number_, result_);
    }
    return std::move(result_);
  }

 private:
  /// With the games that judging a variation's character would take.
  [[nodiscard]] bool affords(int games) const {
    return result_.games + games + 2 * std::ssize(character_) <= search_.budget;
  }
  [[nodiscard]] const behaviors::Vocabulary& words() const { return search_.donors.vocabulary; }
  [[nodiscard]] Known prepared(const Strain& strain) const {
    return search_.arena.prepare(strain.alone(search_.donors));
  }

  std::string race(int rank) {
    const auto& plans = search_.plans;
    const auto each =
        std::min<long>(most_to_race, search_.budget / parts_to_race / std::ssize(plans));
    if (plans.size() == 1 || each == 0) return plans[rank % plans.size()];
    std::vector<Fixture> grounds;
    while (std::ssize(grounds) < each) grounds.push_back(dealer_.next());
    std::multimap<double, std::string, std::greater<>> ranking;
    for (const auto& plan : plans) {
      const auto games = [&] {
        const auto known = prepared(Strain::of(search_.cases, plan, "seed"));
        for (auto& game : grounds) game.knowledge = known;
        return grounds;
      };
      ranking.emplace(mean_score(search_.play(fmt::format("line {}, {}", number_, plan), games,
                                              grounds.size())),
                      plan);
      result_.games += static_cast<int>(each);
    }
    return std::next(ranking.begin(), rank % std::ssize(plans))->second;
  }

  /// Nothing if the variation changes nothing, or leaves no valid and sound plan.
  [[nodiscard]] std::optional<Strain> varied(const Variation& variation) const {
    auto strain = result_.strain;
    variation.make(strain);
    strain.name_steps();
    const auto text = strain.text(words());
    const auto hollow = [](const behaviors::Behavior& one) { return one.body.empty(); };
    if (text == result_.strain.text(words()) || std::ranges::any_of(strain.behaviors, hollow))
      return std::nullopt;
    try {
      auto vocabulary = words();
      parse_library(text, "a variation", vocabulary);
    } catch (const support::InputError&) {
      return std::nullopt;
    }
    return planexec::outline_plans(strain.alone(search_.donors)).at(0).sound ? std::optional(strain)
                                                                             : std::nullopt;
  }

  void propose(Candidate candidate) {
    if (!varied(candidate.variation)) return;
    result_.tried += candidate.passed_once ? 0 : 1;
    candidates_.push_back(std::move(candidate));
    effects_.add();
  }

  void propose_fixes() {
    auto game = dealer_.next();
    game.knowledge = prepared(result_.strain);
    diagnosis::Detector detector(search_.catalog, words());
    game.sinks = {&detector};
    ++result_.games;
    if (search_.arena.play(game).result == game::Result::win) return;
    std::vector<diagnosis::Remedy> remedies;
    for (const auto& finding : diagnose(detector).findings) {
      for (const auto& proposal : finding.fixes) {
        if (proposal.remedy.fix.drive.empty()) remedies.push_back(proposal.remedy);
      }
    }
    for (std::size_t i = 0; i < std::min(fixes_at_a_time, remedies.size()); ++i)
      propose({by_fix(remedies[random_.below(static_cast<int>(remedies.size()))], words())});
  }

  /// A new variation is in one game of each ground. One that has lasted is in half, which tells
  /// most.
  std::vector<Effects::Sample> design() {
    std::vector<Effects::Sample> games(games_on_a_ground, {std::vector<bool>(candidates_.size())});
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const int first = random_.below(games_on_a_ground);
      games[first].has[i] = true;
      if (candidates_[i].batches >= least_batches)
        games[(first + 1 + random_.below(games_on_a_ground - 1)) % games_on_a_ground].has[i] = true;
    }
    return games;
  }

  double& range_on(const Fixture& game) {
    return ranges_
        .try_emplace({game.map, game.resources, game.opponent, game.difficulty}, telling_range)
        .first->second;
  }

  void play_batch(int batch) {
    std::vector<std::pair<Fixture, std::vector<Effects::Sample>>> grounds;
    while (grounds.size() < Search::batch_size / games_on_a_ground) {
      auto game = dealer_.next();
      constexpr int fine = 1000;
      if (random_.below(fine) < fine * std::max(least_often, range_on(game) / telling_range))
        grounds.emplace_back(std::move(game), design());
    }
    const auto games = [&] {
      std::vector<Fixture> all;
      for (const auto& [game, samples] : grounds) {
        for (const auto& sample : samples) {
          auto strain = result_.strain;
          for (std::size_t i = 0; i < candidates_.size(); ++i) {
            if (sample.has[i]) candidates_[i].variation.make(strain);
          }
          all.emplace_back(game).knowledge = prepared(strain);
        }
      }
      return all;
    };
    const auto bouts =
        search_.play(fmt::format("line {}, batch {}", number_, batch), games, Search::batch_size);
    auto bout = bouts.begin();
    for (auto& [game, samples] : grounds) {
      for (auto& sample : samples) sample.score = bout++->score;
      effects_.observe(samples);
      const auto [lowest, highest] = std::ranges::minmax(samples, {}, &Effects::Sample::score);
      range_on(game) += (highest.score - lowest.score - range_on(game)) / 3;
    }
    result_.games += Search::batch_size;
    result_.scores.push_back(mean_score(bouts));
  }

  void judge(bool last) {
    std::vector<Candidate> again;
    for (std::size_t i = candidates_.size(); i-- > 0;) {
      auto& [variation, batches, passed_once] = candidates_[i];
      const double certainty = effects_.certainty(i);
      const bool over = ++batches >= caution_.most_batches || last;
      const double convincing = passed_once ? *caution_.again : caution_.convincing;
      // Of two plans that do as well, the shorter is the easier to read.
      const double likely = variation.simplifies && !last ? 0
                            : passed_once                 ? caution_.likely / 2
                                                          : caution_.likely;
      const bool good = batches >= least_batches && certainty > (over ? likely : convincing);
      const double least = std::min(doubtful + impatience * batches,
                                    variation.simplifies ? -impatience : caution_.likely / 2);
      if (!good && !over && certainty > least) continue;
      if (good && caution_.again && !passed_once && certainty < beyond_doubt) {
        again.push_back({variation, 0, true});
      } else if (good && keep(variation) && variation.kind == "number") {
        // A number that has gained by moving may gain by moving on.
        again.push_back({variation});
      }
      candidates_.erase(candidates_.begin() + static_cast<long>(i));
      effects_.remove(i);
    }
    for (auto& candidate : again) propose(std::move(candidate));
  }

  bool keep(const Variation& variation) {
    auto strain = varied(variation);
    if (!strain) return false;
    if (!character_.empty()) {
      if (result_.games + std::ssize(character_) > search_.budget) return false;
      const auto shown = portray(*strain);
      double likeness = 0;
      for (std::size_t i = 0; i < shown.size(); ++i)
        likeness +=
            learning::Likeness(character_[i], shown[i]).whole() / static_cast<double>(shown.size());
      if (likeness < search_.least_likeness) return false;
      result_.likeness = likeness;
    }
    result_.changes.push_back({result_.games, variation.kind,
                               support::diff(result_.strain.text(words()), strain->text(words()))});
    result_.strain = std::move(*strain);
    return true;
  }

  std::vector<learning::Profile> portray(const Strain& strain) {
    std::vector<learning::Profile> profiles;
    for (const auto& start :
         std::span(dealer_.starts()).first(std::min(portraits, dealer_.starts().size()))) {
      auto game = start.game;
      game.opponent = "idle";
      game.knowledge = prepared(strain);
      traces::Trace trace;
      game.sinks = {&trace};
      search_.arena.play(game);
      ++result_.games;
      profiles.emplace_back(learning::Demonstration(trace, words()));
    }
    return profiles;
  }

  const Search& search_;
  int number_;
  Dealer dealer_;
  support::Random random_;
  Lineage result_;
  std::vector<learning::Profile> character_;  // Its ancestor's.
  /// How far apart the scores on a map against an opponent have lately been.
  std::map<
      std::tuple<std::string, std::optional<game::StartingStock>, std::string, std::optional<int>>,
      double>
      ranges_;
  std::vector<Candidate> candidates_;
  Caution caution_ = search_.budget >= long_search ? patient : hasty;
  Effects effects_{caution_.memory};  // Of the candidates, in their order.
};

}  // namespace

Lineage Search::run(int line, std::string starts, int rank, Dealer dealer,
                    support::Random random) const {
  return Line(*this, line, std::move(dealer), random).run(std::move(starts), rank);
}

}  // namespace jalad::training

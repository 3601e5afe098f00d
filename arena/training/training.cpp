#include "arena/training/training.h"

#include "arena/opponents/model.h"
#include "arena/teaching/lessons.h"
#include "arena/training/descent.h"
#include "behaviors/print.h"
#include "planexec/agent/agent.h"
#include "planexec/plan_choice.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/counted.h"
#include "support/fields.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/parallel.h"

namespace jalad::training {
namespace {

using casebase::Snapshot;
using support::InputError;

constexpr int most_plans = 24;
/// With fewer plans than this, the bundled cases give parts too.
constexpr std::size_t enough_donors = 4;
constexpr double usual_likeness = 0.7;

constexpr int games_for_two_lines = 2000;
constexpr int games_for_a_line = 6000;
constexpr int most_usual_lines = 8;
// The parts of the budget that the last stages have, and the most games for each side there.
constexpr int parts_for_the_league = 10;
constexpr int parts_for_the_gate = 20;
constexpr int most_at_the_gate = 120;
constexpr int parts_to_confirm = 100;
constexpr int most_to_confirm = 24;
/// So few games cannot prove a gain. They only refuse a portfolio that loses this part of them
/// more.
constexpr int parts_tolerated = 8;

Venue on_the_builtin_engine(Venue venue, bool rehearses) {
  venue.engine = arena::builtin_engine;
  venue.config.rehearsal.enabled &= rehearses;
  return venue;
}

std::vector<std::string> plans_named(const planexec::Knowledge& known,
                                     const std::vector<std::string>& names) {
  std::vector<std::string> all;
  std::vector<std::string> words;
  for (const auto& [name, outline] : known.plans) {
    const auto& plan = known.cases.find(name)->behavior;
    if (!outline.sound || !plan.enabled) continue;
    words.insert(words.end(), {name, plan.demonstration});
    words.insert(words.end(), plan.also_shown.begin(), plan.also_shown.end());
    if (names.empty() || std::ranges::any_of(names, [&](const std::string& one) {
          return one == plan.name || plan.shown_in(one);
        }))
      all.push_back(name);
  }
  std::erase(words, "");
  if (words.empty())
    throw InputError(
        "the case base has no sound plan that is switched on, so there is nothing to train; see "
        "'jalad cases check'");
  for (const auto& name : names) {
    if (!game::contains(words, name))
      throw InputError("--from: {}",
                       support::unknown("sound plan that is switched on", name, words));
  }
  return all;
}

/// Those of `plans` that suit some start, the most promising first.
std::vector<std::string> suitable(const std::vector<std::string>& plans,
                                  const planexec::Knowledge& known,
                                  const std::vector<Start>& starts) {
  const auto& rules = known.cases.vocabulary.rules();
  std::vector<planexec::Proposal> all;
  for (const auto& start : starts) {
    for (const auto& one : proposals(known, {start.state, rules, start.game.slots[0]})) {
      if (game::contains(plans, one.outline->plan) &&
          std::ranges::count(all, one.outline, &planexec::Proposal::outline) == 0)
        all.push_back(one);
    }
  }
  std::vector<std::string> names;
  for (const auto& one : shortlist(std::move(all), most_plans, rules))
    names.push_back(one.outline->plan);
  return names.empty() ? plans : names;
}

std::vector<std::string> kinds_of(const std::vector<Start>& starts, int traits) {
  std::vector<std::string> kinds;
  for (const auto& start : starts) {
    if (!game::contains(kinds, start.kind(traits))) kinds.push_back(start.kind(traits));
  }
  return kinds;
}

Snapshot donors_for(const planexec::Knowledge& known) {
  auto donors = known.cases;
  if (known.plans.size() >= enough_donors) return donors;
  auto bundled = arena::load_cases({}, donors.vocabulary.rules(), *known.features).library();
  // A goal of the user's has the last word.
  std::erase_if(bundled.goals, [&](const behaviors::Goal& goal) {
    return donors.vocabulary.goals().contains(goal.name);
  });
  for (const auto& goal : bundled.goals) donors.add({{goal}});
  for (auto& behavior : bundled.behaviors) donors.cases.push_back({without_episodes(behavior)});
  return donors;
}

}  // namespace

/// One run of a training.
class Training::Session {
 public:
  Session(Training& training, const TrainingRun& running)
      : training_(training),
        running_(running),
        regimen_(training.regimen_),
        grounds_(training.grounds_),
        logbook_(training.folder_for(running), training.hash_),
        progress_{.stage = "search", .scores = std::vector<std::vector<double>>(training.lines())},
        by_line_(training.lines()) {
    for (const auto& plan : training.plans_)
      peers_.push_back(training.quick_.prepare(
          Strain::of(training.cases(), plan, "peer").alone(training.donors_)));
  }

  TrainingResult run() {
    search();
    if (running_.parts > 1) return std::move(result_);
    hold_league();
    const auto after = training_.whole_.prepare(with_the_portfolio());
    const bool changed = result_.kept();
    result_.gate = compare("gate", training_.whole_, changed ? after : nullptr, at_the_gate());
    auto& gate = result_.gate;
    gate.passed = changed && wins_in(gate.after) >= wins_in(gate.before) &&
                  mean_score(gate.after) > mean_score(gate.before);
    if (gate.passed && training_.real_) {
      auto& real = result_.confirmation.emplace(compare(
          "confirmation", *training_.real_, training_.real_->prepare(after->cases), to_confirm()));
      real.passed = wins_in(real.after) >= wins_in(real.before) - to_confirm() / parts_tolerated;
    }
    if (!gate.passed || (result_.confirmation && !result_.confirmation->passed)) {
      result_.trained = {};
      result_.episodes.clear();
      for (auto& line : result_.lines) line.kept = false;
    }
    result_.games = progress_.games;
    return std::move(result_);
  }

 private:
  [[nodiscard]] int at_the_gate() const {
    return std::min(most_at_the_gate, regimen_.budget / parts_for_the_gate);
  }
  [[nodiscard]] int to_confirm() const {
    return std::clamp(regimen_.budget / parts_to_confirm, 2, most_to_confirm);
  }

  [[nodiscard]] support::Random random_for(const std::string& purpose) const {
    constexpr int base = 16;
    return {std::stoull(support::Hash().add(regimen_.seed).add(purpose).hex(), nullptr, base)};
  }

  void show() const {
    if (running_.on_progress) running_.on_progress(progress_);
  }

  [[nodiscard]] std::string name_for(int line, const std::string& plan) const {
    auto stem = regimen_.name;
    if (stem.empty()) {
      stem = plan.substr(0, plan.find('/'));
      stem = stem.substr(0, stem.find("-trained")) + "-trained";
    }
    // Lines do not know of one another, so each has numbers of its own.
    for (int number = line + 1;; number += training_.lines()) {
      auto name = fmt::format("{}-{}", stem, number);
      if (std::ranges::none_of(training_.cases().cases, [&](const casebase::Case& entry) {
            return entry.behavior.shown_in(name) || entry.behavior.name.starts_with(name + "/");
          }))
        return name;
    }
  }

  void search() {
    std::vector<int> own;
    for (int line = running_.part - 1; line < training_.lines(); line += running_.parts)
      own.push_back(line);
    const int jobs = std::max(1, running_.jobs / std::max(1, static_cast<int>(own.size())));
    const int later = regimen_.budget / parts_for_the_league + 2 * (at_the_gate() + to_confirm());
    std::mutex mutex;
    const Search search{
        training_.quick_,
        training_.cases(),
        training_.donors_,
        training_.catalog_,
        training_.plans_,
        (regimen_.budget - later) / training_.lines(),
        regimen_.likeness.value_or(training_.plans_.size() == 1 ? usual_likeness : 0),
        [&](const std::string& name, const auto& games, std::size_t size) {
          if (training_.quick_.venue().stop.stop_requested()) throw support::Cancelled();
          return logbook_.batch(name, size, [&] {
            if (running_.merge)
              throw InputError(
                  "{}: the games of {} are missing; copy the other machines' files into games/, or "
                  "play them by leaving out --merge",
                  training_.folder_for(running_).string(), name);
            return contest(training_.quick_, games(), jobs);
          });
        },
        [&](int line, const std::string& plan) { return name_for(line, plan); },
        [&](int line, const Lineage& so_far) {
          const std::scoped_lock lock(mutex);
          const std::pair now(so_far.games, static_cast<int>(so_far.changes.size()));
          const auto before = std::exchange(by_line_[line], now);
          progress_.games += now.first - before.first;
          progress_.changes += now.second - before.second;
          progress_.scores[line] = so_far.scores;
          show();
        }};
    // The starts are told apart as finely as there are lines for.
    int traits = 2;
    while (std::ssize(kinds_of(grounds_.starts, traits)) > training_.lines()) --traits;
    const auto kinds = kinds_of(grounds_.starts, traits);
    result_.lines.resize(own.size());
    support::in_parallel(own.size(), running_.jobs, [&](std::size_t index) {
      const int line = own[index];
      const auto& kind = kinds[line % kinds.size()];
      auto starts = grounds_.starts;
      std::erase_if(starts, [&](const Start& start) { return start.kind(traits) != kind; });
      result_.lines[index] = search.run(
          line, kind, line / static_cast<int>(kinds.size()),
          {std::move(starts), grounds_.rivals, peers_, random_for(fmt::format("games {}", line))},
          random_for(fmt::format("variations {}", line)));
      search.on_batch(line, result_.lines[index]);
    });
  }

  Bouts play(const std::string& name, Arena& arena, std::vector<Fixture> games,
             const Known& known) {
    Bouts all;
    for (auto& game : games) game.knowledge = known;
    for (std::size_t first = 0; first < games.size(); first += Search::batch_size) {
      const auto some = std::span(games).subspan(
          first, std::min<std::size_t>(Search::batch_size, games.size() - first));
      const auto bouts = logbook_.batch(
          fmt::format("{}, {}, from {}", progress_.stage, name, first), some.size(), [&] {
            return contest(arena, {some.begin(), some.end()}, running_.jobs);
          });
      all.insert(all.end(), bouts.begin(), bouts.end());
      progress_.games += static_cast<int>(bouts.size());
      show();
    }
    return all;
  }

  /// The plans that there were come first, so a line has to do better than those.
  void hold_league() {
    progress_.stage = "league";
    const int games = regimen_.budget / parts_for_the_league;
    auto entrants = peers_;
    entrants.resize(std::min<std::size_t>(entrants.size(), games - result_.lines.size()));
    for (std::size_t i = 0; i < entrants.size(); ++i)
      result_.league.push_back({training_.plans_[i]});
    for (const auto& line : result_.lines) {
      if (line.changes.empty()) continue;
      entrants.push_back(training_.quick_.prepare(line.strain.alone(training_.donors_)));
      result_.league.push_back({line.strain.behaviors[0].name});
    }
    Dealer dealer(grounds_.starts, grounds_.rivals, entrants, random_for("league"));
    std::vector<Fixture> fixtures;
    std::vector<std::size_t> starts;
    while (fixtures.size() < games / entrants.size()) {
      fixtures.push_back(dealer.next());
      starts.push_back(dealer.start());
    }
    for (std::size_t i = 0; i < entrants.size(); ++i)
      result_.league[i].bouts =
          play(result_.league[i].plan, training_.quick_, fixtures, entrants[i]);
    rank(result_.league, dealer.starts(), starts);
    result_.episodes = evidence_of(result_.league, dealer.starts(), training_.quick_);
  }

  /// Fills in what is to be stored.
  Snapshot with_the_portfolio() {
    auto cases = training_.cases();
    auto& [library, comments, warnings] = result_.trained;
    const auto& path = training_.whole_.venue().case_base;
    const auto earlier = path.empty()
                             ? behaviors::Comments()
                             : casebase::Store(path, casebase::Store::Access::read).comments();
    for (auto& line : result_.lines) {
      const auto standing =
          std::ranges::find(result_.league, line.strain.behaviors[0].name, &Standing::plan);
      line.kept = standing != result_.league.end() && standing->best_on > 0;
      if (!line.kept) continue;
      for (const auto& behavior : line.strain.tidied(training_.donors_.vocabulary)) {
        const auto& origin = line.strain.origins.at(behavior.name);
        auto descent = descent_of(origin, earlier);
        descent.insert(
            descent.begin(),
            {origin,
             behavior.goal != behaviors::win_goal()
                 ? ""
                 : fmt::format("on {} starts with seed {}: {} kept of {}, in {} games", line.starts,
                               regimen_.seed, support::counted(line.changes.size(), "variation"),
                               line.tried, line.games)});
        comments.behaviors[behavior.name] = with_descent(behavior, descent);
        library.behaviors.push_back(behavior);
      }
    }
    for (const auto& goal : training_.donors_.goals) {
      const auto uses = [&](const behaviors::Behavior& behavior) {
        bool found = behavior.goal.name == goal.name;
        for_each_step(behavior.body, [&](const behaviors::Step& step) {
          const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what);
          found = found || (subgoal != nullptr && subgoal->goal.name == goal.name);
        });
        return found;
      };
      if (std::ranges::any_of(library.behaviors, uses)) library.goals.push_back(goal);
    }
    std::vector<casebase::NewEpisode> of_the_others;
    for (const auto& episode : result_.episodes) {
      const behaviors::Episode kept{behaviors::win_goal(), episode.outcome,   episode.situation, "",
                                    episode.engine,        episode.opposition};
      for (auto& plan : library.behaviors) {
        if (plan.name == episode.behavior) plan.episodes.push_back(kept);
      }
      for (auto& [plan, version] : cases.cases) {
        if (plan.name != episode.behavior) continue;
        plan.episodes.push_back(kept);
        of_the_others.push_back(episode);
      }
    }
    result_.episodes = std::move(of_the_others);
    cases.add(library);
    return cases;
  }

  /// Without cases for `after`, only the first side is played.
  Comparison compare(const std::string& stage, Arena& arena, const Known& after, int games) {
    progress_.stage = stage;
    const auto before = arena.knowledge(arena::agent_name);
    Dealer dealer(grounds_.unseen, grounds_.rivals, {before}, random_for(stage),
                  arena.engine_kind().can.stock_ais);
    std::vector<Fixture> fixtures;
    while (std::ssize(fixtures) < games)
      fixtures.emplace_back(dealer.next()).max_cycles = regimen_.max_cycles;
    const auto without = play("before", arena, fixtures, before);
    return {without, after ? play("after", arena, fixtures, after) : without};
  }

  Training& training_;
  const TrainingRun& running_;
  const Regimen& regimen_;
  const Grounds& grounds_;
  Logbook logbook_;
  TrainingProgress progress_;
  std::vector<std::pair<int, int>>
      by_line_;               // The games and changes that the progress has of each.
  std::vector<Known> peers_;  // The plans to start from, each alone.
  TrainingResult result_;
};

Training::Training(const game::Rules& rules, const Venue& venue, Regimen regimen,
                   const std::vector<support::Path>& patterns, diagnosis::Unfit unfit)
    : regimen_(std::move(regimen)),
      whole_(rules, on_the_builtin_engine(venue, true)),
      quick_(rules, on_the_builtin_engine(venue, false)),
      known_((regimen_.check(), whole_.knowledge(arena::agent_name))),
      plans_(plans_named(*known_, regimen_.from)),
      grounds_(quick_, regimen_,
               std::ranges::all_of(plans_,
                                   [&](const auto& plan) { return known_->plans.at(plan).sails; })),
      donors_(donors_for(*known_)),
      catalog_(diagnosis::Catalog::load(donors_.vocabulary, patterns, unfit)) {
  plans_ = suitable(plans_, *known_, grounds_.starts);
  if (venue.engine != arena::builtin_engine)
    static_cast<void>(real_.emplace(rules, venue).engine_name());

  // Paths differ between machines, so files count by what they hold.
  support::Hash hash;
  auto shape = regimen_;
  shape.maps.clear();
  shape.opponents.clear();
  hash.add(support::version())
      .add(agent::edition)
      .add(rules.whole_hash())
      .add(shape.options())
      .add(catalog_.text);
  hash.add(support::to_json(whole_.venue().config).dump()).add(to_text(donors_.library()));
  for (const auto* starts : {&grounds_.starts, &grounds_.unseen}) {
    for (const auto& start : *starts) hash.add(state_hash(start.state, rules));
  }
  for (const auto& [player, original, difficulty] : grounds_.rivals) {
    const auto known = quick_.knowledge(player);
    hash.add(difficulty.value_or(-1))
        .add(known ? known->fingerprint()
             : player.starts_with(opponents::model_prefix)
                 ? support::to_json(*quick_.model(player)).dump()
                 : player);
  }
  hash_ = hash.hex();
}

int Training::lines() const {
  return regimen_.lines.value_or(
      regimen_.budget < games_for_two_lines
          ? 1
          : std::clamp(regimen_.budget / games_for_a_line, 2, most_usual_lines));
}

support::Path Training::folder_for(const TrainingRun& running) const {
  constexpr int digits = 8;
  return running.out.empty() ? support::Path(whole_.venue().case_base.string() + ".training") /
                                   hash_.substr(0, digits)
                             : running.out;
}

TrainingResult Training::run(const TrainingRun& running) { return Session(*this, running).run(); }

void Training::store(const TrainingResult& result) const {
  if (!result.kept()) return;
  const auto& venue = whole_.venue();
  casebase::Store store(venue.case_base, casebase::Store::Access::write);
  store.transaction([&] {
    const auto present = store.snapshot(behaviors::Vocabulary(whole_.rules()));
    for (const auto& behavior : result.trained.library.behaviors) {
      if (present.find(behavior.name) != nullptr)
        throw InputError("{}: {} was added meanwhile, so nothing is stored; run this again",
                         venue.case_base.string(), behavior.name);
    }
    store.put(result.trained.library, result.trained.comments);
    store.add_episodes(result.episodes, venue.config.experience.most_episodes);
  });
}

}  // namespace jalad::training

#include "arena/teaching/plan_trials.h"

#include <mutex>

#include "arena/engines.h"
#include "arena/match/builtin_stage.h"
#include "casebase/store.h"
#include "game/access.h"
#include "planexec/agent/rehearsal.h"
#include "planexec/plan_choice.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/counted.h"
#include "support/parallel.h"

namespace jalad::arena {
namespace {

constexpr game::Cycle trial_length{60'000};
/// The maps take turns among this many of the best plans there.
constexpr int trial_rivals = 2;

/// A map's start, with the plans that are rated best for the second slot.
struct TrialGround {
  game::Position position;
  std::vector<std::string> rivals;
};

class PlanTrials {
 public:
  PlanTrials(const casebase::Snapshot& cases, const TrialOptions& options)
      : options_(options),
        rules_(cases.vocabulary.rules()),
        stage_(rules_, {}),
        agent_(
            std::make_shared<planexec::Knowledge>(cases, options.config.planner, options.methods),
            options.config.tactics, 0,
            options.config.reflexes.enabled
                ? std::make_shared<reflexes::Program>(options.config.reflexes,
                                                      behaviors::Vocabulary(rules_))
                : nullptr) {
    wargus_files::MapCache maps;
    for (const auto& name : wargus_files::bundled_maps()) {
      auto start = maps.read(wargus_files::find_map(name, {}), rules_).start;
      const game::View view(start, rules_, 0);
      auto& grounds =
          access_to(view, view.enemies(), true) == game::Access::water ? islands_ : lands_;
      const int slot = static_cast<int>(grounds.size() % 2);
      grounds.push_back(ground_for({std::move(start), {slot, 1 - slot}}));
    }
  }

  /// `keep` gets each plan's episodes, from one thread at a time.
  void run(const std::vector<std::string>& plans,
           const std::function<void(const std::string&, const std::vector<casebase::NewEpisode>&)>&
               keep) const {
    std::vector<std::vector<casebase::NewEpisode>> games;
    std::vector<std::pair<std::size_t, std::size_t>> fixtures;  // A plan and a ground.
    for (const auto& plan : plans) {
      for (std::size_t place = 0; place < grounds_of(plan).size(); ++place)
        fixtures.emplace_back(games.size(), place);
      games.emplace_back(grounds_of(plan).size());
    }
    std::vector<std::size_t> played(plans.size());
    std::mutex mutex;
    int done = 0;
    support::in_parallel(fixtures.size(), options_.jobs, [&](std::size_t index) {
      const auto [plan, place] = fixtures[index];
      games[plan][place] = play(plans[plan], place);
      const std::scoped_lock lock(mutex);
      if (++played[plan] < games[plan].size()) return;
      keep(plans[plan], games[plan]);
      if (options_.on_plan) options_.on_plan(plans[plan], ++done, static_cast<int>(plans.size()));
    });
  }

 private:
  /// A plan that trains ships is tried on the island maps, and any other on the rest.
  [[nodiscard]] const std::vector<TrialGround>& grounds_of(const std::string& plan) const {
    return agent_.knowledge().plans.at(plan).sails ? islands_ : lands_;
  }

  [[nodiscard]] TrialGround ground_for(game::Position position) const {
    position.state.cycle = game::Cycle(1);
    position.state = stage_.start(position, 0).engine->state();
    auto all = proposals(agent_.knowledge(), {position.state, rules_, position.slots[1]});
    // Plans that have been tried are a known measure.
    const auto untried = [&](const planexec::Proposal& one) {
      const auto& episodes = agent_.knowledge().cases.cases[one.score.index].behavior.episodes;
      return std::all_of(episodes.begin(), episodes.end(),
                         [](const auto& episode) { return episode.trial_against.empty(); });
    };
    if (!std::all_of(all.begin(), all.end(), untried)) std::erase_if(all, untried);
    TrialGround ground{std::move(position)};
    for (const auto& rival : shortlist(std::move(all), trial_rivals + 1, rules_))
      ground.rivals.push_back(rival.outline->plan);
    return ground;
  }

  [[nodiscard]] casebase::NewEpisode play(const std::string& plan, std::size_t place) const {
    const auto& position = grounds_of(plan)[place].position;
    auto rivals = grounds_of(plan)[place].rivals;
    std::erase(rivals, plan);
    const auto& rival = rivals.empty() ? plan : rivals[place / 2 % trial_rivals % rivals.size()];
    const auto playing = stage_.start(position, 1);
    auto situation =
        agent_.knowledge().features->describe({playing.engine->state(), rules_, position.slots[0]});
    const auto played = play_out(playing, {agent_.rival(plan, 1), agent_.rival(rival, 2)},
                                 position.slots, {trial_length}, options_.stop);
    return {.behavior = plan,
            .goal = behaviors::win_goal().name,
            .outcome = played.game.score,
            .situation = std::move(situation),
            .engine = builtin_engine,
            .opposition = played.opposition,
            .trial_against = rival};
  }

  const TrialOptions& options_;
  const game::Rules& rules_;
  BuiltinStage stage_;
  agent::Agent agent_;
  std::vector<TrialGround> lands_;
  std::vector<TrialGround> islands_;
};

std::vector<std::string> fit_for_trial(const casebase::Snapshot& cases,
                                       const std::function<bool(const PlanRecord&)>& wanted) {
  std::vector<std::string> names;
  for (const auto& record : judge_plans(cases)) {
    if (record.sound && record.enabled && wanted(record)) names.push_back(record.name);
  }
  return names;
}

}  // namespace

std::string PlanRecord::summary() const {
  if (!sound) return "not sound: " + reason;
  if (!enabled) return "switched off";
  if (trials() == 0) return "sound, and not yet tried";
  return fmt::format("won {} of {}, and lost {}", wins, support::counted(trials(), "trial"),
                     losses);
}

std::vector<PlanRecord> judge_plans(const casebase::Snapshot& cases) {
  std::vector<PlanRecord> records;
  for (const auto& outline : planexec::outline_plans(cases)) {
    const auto& plan = cases.find(outline.plan)->behavior;
    auto& record =
        records.emplace_back(PlanRecord{plan.name, plan.enabled, outline.sound, outline.verdict()});
    for (const auto& episode : plan.episodes) {
      if (episode.trial_against.empty()) continue;
      const auto result = agent::result_of(episode.outcome);
      ++(result == game::Result::win    ? record.wins
         : result == game::Result::loss ? record.losses
                                        : record.draws);
    }
  }
  return records;
}

void try_plans(casebase::Snapshot& cases, const std::vector<std::string>& plans,
               const TrialOptions& options) {
  const auto names =
      fit_for_trial(cases, [&](const PlanRecord& one) { return game::contains(plans, one.name); });
  if (names.empty()) return;
  PlanTrials(cases, options).run(names, [&](const std::string& plan, const auto& games) {
    for (auto& [behavior, version] : cases.cases) {
      if (behavior.name != plan) continue;
      std::erase_if(behavior.episodes, [](const auto& one) { return !one.trial_against.empty(); });
      for (const auto& game : games) {
        behavior.episodes.push_back({behavior.goal, game.outcome, game.situation, "", game.engine,
                                     game.opposition, game.trial_against});
      }
    }
  });
}

std::vector<PlanRecord> try_plans_in(const support::Path& case_base, const game::Rules& rules,
                                     const std::function<bool(const PlanRecord&)>& wanted,
                                     const TrialOptions& options) {
  casebase::Store store(case_base, casebase::Store::Access::write);
  const auto cases = store.snapshot(behaviors::Vocabulary(rules));
  const auto names = fit_for_trial(cases, wanted);
  if (!names.empty()) {
    PlanTrials(cases, options).run(names, [&](const std::string& plan, const auto& games) {
      store.replace_trials(plan, games);
    });
  }
  auto records = judge_plans(names.empty() ? cases : store.snapshot(behaviors::Vocabulary(rules)));
  std::erase_if(records, [&](const PlanRecord& one) {
    return !game::contains(names, one.name) && !wanted(one);
  });
  return records;
}

}  // namespace jalad::arena

#include "planexec/agent/rehearsal.h"

#include <bit>
#include <cmath>

#include "game/access.h"
#include "game/legality.h"
#include "game/prospects.h"
#include "game/spatial.h"
#include "planexec/plan_choice.h"
#include "support/error.h"
#include "support/hash.h"

namespace jalad::agent {
namespace {

using planexec::Proposal;

constexpr long work_unit = 1000;
/// A beat costs about as much as this many more units would, and a retrieval as much for each case.
constexpr int work_of_a_beat = 20;
constexpr int work_of_a_candidate = 2;
/// The tiles of a map for each unit of work that finding a site or a way there takes.
constexpr int tiles_searched = 40;
constexpr int tiles_on_a_path = 8;
/// In a battle, squads weigh each soldier against each foe. Up to so many pairs, that is lost in a
/// beat's work. A soldier is in the battle if its target is this near.
constexpr long unnoticed_pairs = 1500;
constexpr long pairs_weighed = 6;
constexpr int battle_distance = 13;

/// With these prospects a side has won, if it has an army that can get at the other, and the other
/// is down to this part of what it once had.
constexpr double clear_lead = 0.72;
constexpr int beaten_percent = 70;
/// What a win loses for coming at the last cycle, and a loss gains.
constexpr double worth_of_time = 0.15;
/// The score of a game that is still open and even, and the most that a lead changes that by.
/// Holding one's own counts for more than half, as few enemies play a plan as well as the agent.
constexpr double open_game = 0.6;
constexpr double worth_of_a_lead = 0.22;
/// The score of a game that was clearly led from the first, and is still open at the horizon.
constexpr double wasted_lead = 0.4;
constexpr game::Cycle judging_period{150};

/// How many exact matches among a plan's episodes double the weight that they have beside its
/// games.
constexpr double telling_evidence = 4;

double rounded(double value) { return std::round(value * 1000) / 1000; }

bool leads_clearly(const game::View& view) {
  if (game::prospects(view) < clear_lead) return false;
  const bool walks = game::enemy_reachable(view);
  return game::any_of(view.own(), [&](const game::Unit& unit) {
    const auto landed = [&](const game::Unit& enemy) {
      return view.terrain().region(unit.tile) != 0 &&
             view.terrain().region(enemy.tile) == view.terrain().region(unit.tile);
    };
    return view.type(unit).is_soldier() && (walks || view.type(unit).domain == game::Domain::air ||
                                            game::any_of(view.enemies(), landed));
  });
}

long battle_work(const game::View& view) {
  const auto fights = [&](const game::Unit& unit) {
    return unit.target && view.type(unit).is_soldier() &&
           steps(*unit.target, unit.tile) <= battle_distance;
  };
  const long pairs =
      long{game::count_if(view.own(), fights)} * game::count_if(view.enemies(), fights);
  return std::max(0L, pairs - unnoticed_pairs) / pairs_weighed;
}

/// Adds a player's orders of one beat, and gives the work that they took.
long take_turn(game::Player& player, const game::View& view, std::vector<game::Order>& orders) {
  game::Referee referee(view);
  const int search = view.terrain().width() * view.terrain().height() / tiles_searched;
  long work = 0;
  for (auto& command : player.act(view)) {
    work += command.order.kind == game::OrderKind::build ? search : 0;
    if (!referee.refusal(command.order)) orders.push_back(std::move(command.order));
  }
  auto* agent = dynamic_cast<Agent*>(&player);
  if (agent == nullptr) return work;
  for (const auto& event : agent->take_events()) {
    if (const auto* retrieval = std::get_if<traces::Retrieval>(&event))
      work += work_of_a_candidate * std::ssize(retrieval->candidates);
  }
  return work;
}

PlayedOut play_against(game::Player& enemy, Agent agent, const Playing& playing,
                       std::array<int, 2> slots, const Limits& limits,
                       const std::stop_token& stop) {
  const auto& rules = agent.knowledge().cases.vocabulary.rules();
  auto& engine = *playing.engine;
  const game::Cycle first = engine.state().cycle;
  game::Opposition opposition;
  std::array<int, 2> peaks{};  // Of the worth of each side's enemy.
  const bool led = game::prospects({engine.state(), rules, slots[0]}) >= clear_lead;
  PlayedOut played;
  for (game::Cycle due = first;;) {
    const auto& state = engine.state();
    const std::array views{game::View(state, rules, slots[0]), game::View(state, rules, slots[1])};
    auto result = game::result_for(slots[0], state, rules);
    if (!result && state.cycle >= due) {
      if (stop.stop_requested()) throw support::Cancelled();
      due += judging_period;
      opposition.note(views[0]);
      // A lead that was there from the first has yet to be made good.
      const auto won_by = [&](std::size_t side) {
        const int beaten = game::worth(views.at(side), views.at(side).enemies());
        peaks.at(side) = std::max(peaks.at(side), beaten);
        return beaten <= peaks.at(side) * beaten_percent / 100 && leads_clearly(views.at(side));
      };
      if (won_by(0)) result = game::Result::win;
      if (won_by(1)) result = game::Result::loss;
    }
    if (result || state.cycle >= limits.last_cycle || played.work >= limits.work) {
      const double late =
          worth_of_time * std::min(1.0, 1.0 * (state.cycle - first) /
                                            std::max(game::beat, limits.last_cycle - first));
      const double lead =
          std::clamp((game::prospects(views[0]) - 0.5) / (clear_lead - 0.5), -1.0, 1.0);
      const double score = result == game::Result::win    ? 1 - late
                           : result == game::Result::loss ? late
                           : led && state.cycle >= limits.last_cycle
                               ? wasted_lead
                               : open_game + worth_of_a_lead * lead;
      played.game = {"", result.value_or(game::Result::draw), state.cycle, rounded(score)};
      played.opposition = opposition.strength();
      return played;
    }
    std::vector<game::Order> orders;
    played.work += work_of_a_beat + std::ssize(state.units) + battle_work(views[0]);
    played.work += take_turn(agent, views[0], orders);
    played.work += take_turn(enemy, views[1], orders);
    const long searched = playing.searched();
    engine.advance(orders);
    played.work += (playing.searched() - searched) / tiles_on_a_path;
  }
}

/// Whether a plan has met this rival, and lost each time.
bool always_lost(const traces::RehearsedPlan& plan, const std::string& rival) {
  const auto met = [&](const auto& game) { return game.against == rival; };
  return std::ranges::any_of(plan.games, met) &&
         std::ranges::all_of(plan.games, [&](const auto& game) {
           return !met(game) || game.result == game::Result::loss;
         });
}

/// One rehearsal.
class Audition {
 public:
  Audition(const RehearsalTask& task, const std::stop_token& stop)
      : task_(task),
        stop_(stop),
        knowledge_(task.agent.knowledge()),
        rules_(knowledge_.cases.vocabulary.rules()),
        view_(task.position.state, rules_, task.position.slots[0]),
        opening_(task.change.occasion == traces::Occasion::opening),
        present_(task.agent.present_plan()) {
    if (view_.now() <= game::beat &&
        access_to(view_, view_.enemies(), false) <= game::Access::forest)
      doubles_ = task.stage->doubles();
  }

  traces::Rehearsal run() {
    traces::Rehearsal result{task_.change.occasion, task_.change.cause, view_.now()};
    for (const auto& proposal : choose_plans())
      entrants_.push_back({proposal, {proposal.outline->plan}});
    if (entrants_.size() < 2) return result;
    rivals_ = choose_rivals();
    if (rivals_.empty()) return result;

    auto left = entrants_.size();
    for (auto rounds = static_cast<long>(std::bit_width(left - 1)); rounds > 0; --rounds) {
      const std::span alive(entrants_.data(), left);
      if (opening_ && rounds == 1) call_back(alive);
      play_round(alive, work_left() / rounds);
      rank(alive);
      // Plans that do well on this map are what the enemy is likeliest to have, too.
      if (opening_ && doubles_.empty() && left == entrants_.size()) promote_rivals();
      left = (left + 1) / 2;
    }
    for (auto& entrant : entrants_) result.plans.push_back(std::move(entrant.record));
    result.work = static_cast<int>(work_ / work_unit);
    return result;
  }

 private:
  struct Entrant {
    Proposal proposal;
    traces::RehearsedPlan record;
  };

  static void rank(std::span<Entrant> some) {
    std::stable_sort(some.begin(), some.end(), [](const Entrant& a, const Entrant& b) {
      return a.record.value > b.record.value;
    });
  }

  [[nodiscard]] long work_left() const { return task_.budget * work_unit - work_; }

  [[nodiscard]] game::Cycle last_cycle() const {
    return view_.now() + (opening_ ? task_.config.opening_horizon : task_.config.horizon);
  }

  /// The opening has had far more work than any later rehearsal, so what it found helps to say
  /// which plans are worth playing.
  [[nodiscard]] std::vector<Proposal> choose_plans() const {
    const auto all = proposals(knowledge_, view_);
    auto promising = all;
    for (auto& [outline, score] : promising) {
      const auto found = task_.at_the_opening.find(outline->plan);
      score.performance += found != task_.at_the_opening.end() ? found->second / 2 : 0;
    }
    auto chosen =
        shortlist(std::move(promising), opening_ ? task_.config.plans : task_.config.later_plans,
                  rules_, present_);
    for (auto& one : chosen) {
      one = *std::find_if(all.begin(), all.end(),
                          [&](const Proposal& other) { return other.outline == one.outline; });
    }
    return chosen;
  }

  /// Strong plans that differ, among those that best explain what the enemy owns.
  [[nodiscard]] std::vector<std::string> choose_rivals() const {
    std::vector<std::string> names;
    for (const auto& one : doubles_) names.push_back(one.name);
    if (!names.empty()) return names;
    const game::View theirs(task_.position.state, rules_, task_.position.slots[1]);
    auto all = proposals(knowledge_, theirs);
    std::map<std::string, int> owned;
    for (const auto* unit : theirs.own()) ++owned[rules_.role_of(unit->type)];
    for (const auto upgrade : theirs.me().researched) ++owned[rules_.role_of(upgrade)];
    for (auto& [outline, score] : all)
      score.performance -= opening_ ? 0 : misfit(*outline, owned, rules_);
    for (const auto& rival : shortlist(
             std::move(all), opening_ ? task_.config.rivals : task_.config.later_rivals, rules_))
      names.push_back(rival.outline->plan);
    return names;
  }

  void promote_rivals() {
    for (std::size_t i = 0; i < std::min(rivals_.size(), entrants_.size()); ++i)
      rivals_[i] = entrants_[i].record.behavior;
  }

  /// Each plan meets one rival after another, for as long as the budget has room for them all.
  void play_round(std::span<Entrant> alive, long budget) {
    const long end = work_ + budget;
    long last_pass = 0;
    for (std::size_t pass = 0; pass < rivals_.size(); ++pass) {
      // Doubles differ too much for one to speak for another.
      if (doubles_.empty() && work_ + last_pass > end) return;
      const long before = work_;
      // Every plan gets the same, and the whole rehearsal cannot overrun.
      const Limits limits{last_cycle(), std::min(2 * budget, work_left()) / std::ssize(alive)};
      if (limits.work < usual_work_) return;
      passes_.push_back(rivals_[passes_.size() % rivals_.size()]);
      for (auto& entrant : alive) play(entrant, limits);
      last_pass = work_ - before;
      usual_work_ = last_pass / std::ssize(alive);
    }
  }

  /// One unlucky game can put a strong plan out. So a plan that has since beaten every finalist, as
  /// its enemy, plays the games that it missed, and may take a finalist's place.
  void call_back(std::span<Entrant> finalists) {
    const auto beat_all = [&](const Entrant& dropped) {
      return std::ranges::all_of(finalists, [&](const Entrant& finalist) {
        return always_lost(finalist.record, dropped.record.behavior);
      });
    };
    const auto first_dropped = entrants_.begin() + std::ssize(finalists);
    const auto found = std::find_if(first_dropped, entrants_.end(), beat_all);
    if (found == entrants_.end()) return;
    auto missed = std::ssize(passes_) - std::ssize(found->record.games);
    if (missed * usual_work_ > work_left()) return;
    for (; missed > 0; --missed) play(*found, {last_cycle(), work_left() / missed});
    std::rotate(first_dropped, found, found + 1);
    rank({entrants_.data(), finalists.size() + 1});
  }

  [[nodiscard]] std::unique_ptr<game::Player> player_for(const std::string& rival, int seed) const {
    const auto found = std::ranges::find(doubles_, rival, &Double::name);
    if (found != doubles_.end()) return found->make();
    return std::make_unique<Agent>(task_.agent.rival(rival, seed));
  }

  /// Plays the plan's next pass.
  void play(Entrant& entrant, const Limits& limits) {
    auto& record = entrant.record;
    const auto& rival = passes_[record.games.size()];
    const int seed = static_cast<int>(record.games.size()) + 1;
    auto played =
        play_against(*player_for(rival, ~seed), task_.agent.understudy(record.behavior, seed),
                     task_.stage->start(task_.position, seed), task_.position.slots, limits, stop_);
    work_ += played.work;
    played.game.against = rival;
    record.games.push_back(std::move(played.game));

    double sum = 0;
    for (const auto& game : record.games) sum += game.score;
    const auto& score = entrant.proposal.score;
    const bool stays =
        record.behavior == present_ && task_.change.occasion != traces::Occasion::stalled_plan;
    record.value = rounded(sum / static_cast<double>(record.games.size()) +
                           task_.config.evidence_weight * (score.performance - 0.5) *
                               (1 + score.evidence / telling_evidence) +
                           (stays ? task_.config.switch_margin : 0));
  }

  const RehearsalTask& task_;
  const std::stop_token& stop_;
  const planexec::Knowledge& knowledge_;
  const game::Rules& rules_;
  game::View view_;
  bool opening_;
  std::string present_;
  std::vector<Double> doubles_;
  std::vector<Entrant> entrants_;
  std::vector<std::string> rivals_;
  std::vector<std::string> passes_;  // The rival in each.
  long work_ = 0;
  long usual_work_ = 0;  // Of a game in the last pass.
};

}  // namespace

PlayedOut play_out(const Playing& playing, std::array<Agent, 2> players, std::array<int, 2> slots,
                   const Limits& limits, const std::stop_token& stop) {
  return play_against(players[1], std::move(players[0]), playing, slots, limits, stop);
}

game::Result result_of(double score) {
  return score >= 1 - worth_of_time ? game::Result::win
         : score <= worth_of_time   ? game::Result::loss
                                    : game::Result::draw;
}

traces::Rehearsal RehearsalTask::run(const std::stop_token& stop) const {
  const auto rehearse = [&] { return Audition(*this, stop).run(); };
  if (change.occasion != traces::Occasion::opening) return rehearse();
  const auto& rules = agent.knowledge().cases.vocabulary.rules();
  support::Hash key;
  key.add(rules.whole_hash()).add(state_hash(position.state, rules)).add(position.slots[0]);
  for (const auto& player : position.state.players) {
    key.add(support::name_of(player.race));
    for (const auto* types : {&player.forbidden, &player.researched}) {
      for (const auto type : *types) key.add(rules[type].name);
    }
  }
  for (const auto& unit : position.state.units) key.add(static_cast<int>(unit.id));
  key.add(agent.fingerprint()).add(support::to_json(config).dump());
  return stage->opening(key.hex(), rehearse);
}

}  // namespace jalad::agent

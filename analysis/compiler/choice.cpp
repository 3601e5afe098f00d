#include "analysis/compiler/choice.h"

#include <limits>
#include <numeric>
#include <set>

#include "adaptation/counts.h"
#include "adaptation/derived.h"
#include "casebase/evidence.h"
#include "casebase/retrieval.h"
#include "planexec/outline.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::compiler {
namespace {

using behaviors::Behavior;
using behaviors::Call;
using behaviors::Term;
using support::InputError;

/// By which a plan must be better for one kind of start to be worth a place of its own.
constexpr double clear_margin = 0.1;

/// The gold that a game began with, if the episode is of its beginning.
std::optional<int> starting_gold(const behaviors::Episode& episode) {
  std::optional<int> gold;
  for (const auto& [name, value] : episode.situation) {
    if (name == "soldiers" && value > 0) return std::nullopt;
    if (name == "gold") gold = value;
  }
  return gold;
}

/// The games that began with at least `least` gold, and with less than `beyond`.
struct Starts {
  int least = 0;
  int beyond = std::numeric_limits<int>::max();
};

/// Retrieval's score, with every episode of those starts, or else every episode, taken as relevant.
double merit(const Behavior& behavior, std::optional<Starts> starts = {}) {
  double outcomes = 1;
  double weights = 2;
  for (const auto& testimony : casebase::weighed_evidence(behavior, "stratagus")) {
    const int gold = starting_gold(*testimony.episode).value_or(-1);
    if (starts && (gold < starts->least || gold >= starts->beyond)) continue;
    outcomes += testimony.weight * testimony.outcome;
    weights += testimony.weight;
  }
  return outcomes / weights;
}

using Plans = std::vector<const Behavior*>;

const Behavior* best_of(const Plans& plans, std::optional<Starts> starts = {}) {
  return std::ranges::max(plans, {}, [&](const Behavior* plan) { return merit(*plan, starts); });
}

/// The middle of the widest gap between the starts that the plans have been tried on.
int rich_from(const Plans& plans) {
  std::set<int> starts;
  for (const auto* plan : plans) {
    for (const auto& episode : plan->episodes) {
      if (const auto gold = starting_gold(episode)) starts.insert(*gold);
    }
  }
  std::pair widest{0, 0};
  int below = starts.empty() ? 0 : *starts.begin();
  for (const int gold : starts) {
    widest = std::max(widest, {gold - below, std::midpoint(below, gold)});
    below = gold;
  }
  return widest.second;
}

std::vector<ChosenPlan> by_evidence(const Plans& plans) {
  const auto* usual = best_of(plans);
  const auto best_for = [&](Starts starts) {
    const auto* best = best_of(plans, starts);
    return merit(*best, starts) > merit(*usual, starts) + clear_margin ? best : usual;
  };
  const int rich = rich_from(plans);
  const auto* for_poor = best_for({.beyond = rich});
  const auto* for_rich = best_for({.least = rich});
  if (for_poor == for_rich) return {{for_poor}};
  return {{for_poor}, {for_rich, rich}};
}

/// Whether a script of a plan trains soldiers who fly. An outline counts every behavior that might
/// serve a goal, but a script has only its first choice.
bool flies(const casebase::Snapshot& cases, const Behavior& plan, const Behavior& behavior,
           std::vector<std::string>& seen) {
  if (game::contains(seen, behavior.name)) return false;
  seen.push_back(behavior.name);
  const auto& rules = cases.vocabulary.rules();
  bool found = false;
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    if (const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what)) {
      const auto serving = behaviors_for(cases, subgoal->goal, plan.demonstration, {});
      found |= !serving.empty() && flies(cases, plan, serving.front(), seen);
    } else if (const auto* action = std::get_if<behaviors::Action>(&step.what)) {
      const auto type = rules.resolve(behaviors::word(action->subject), game::Race::human);
      found |= produces(action->verb) && type && rules[*type].is_soldier() &&
               rules[*type].domain == game::Domain::air;
    }
  });
  return found;
}

bool is_formula(const Term& term) { return behaviors::formula_in(term) != nullptr; }

Call with_formulas_as(int number, Call goal) {
  std::ranges::replace_if(goal.arguments, is_formula, Term(number));
  return goal;
}

std::vector<Term*> counts_in(Behavior& behavior) {
  std::vector<Term*> counts;
  for_each_step(behavior.body, [&](behaviors::Step& step) {
    for_each_count(step, [&](Term& count) { counts.push_back(&count); });
  });
  return counts;
}

Term operation(const char* name, const Term& left, const Term& right) {
  return behaviors::as_term(Call{name, {left, right}});
}

/// A goal whose number is a formula is known only in the game. So the counts that would scale with
/// that number become formulas too.
Behavior fitted(const Behavior& stored, const Call& goal, const behaviors::Vocabulary& vocabulary) {
  auto behavior = without_episodes(stored);
  behaviors::bind(behavior, match(stored.goal, goal).value());
  const auto scaled_to = [&](int number) {
    auto copy = behavior;
    copy.goal = with_formulas_as(number, copy.goal);
    adaptation::Changes unused;
    adaptation::scale_counts(copy, with_formulas_as(number, goal), vocabulary, unused);
    return copy;
  };
  constexpr int scale = 1000;
  auto result = scaled_to(scale);
  const auto formula = std::ranges::find_if(goal.arguments, is_formula);
  if (formula == goal.arguments.end()) return result;
  auto doubled = scaled_to(2 * scale);
  const auto counts = counts_in(result);
  const auto others = counts_in(doubled);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (*counts[i] == *others[i]) continue;
    *counts[i] =
        *counts[i] == Term(scale)
            ? *formula
            : operation("/", operation("+", operation("*", *counts[i], *formula), scale - 1),
                        scale);
  }
  return result;
}

}  // namespace

std::vector<ChosenPlan> choose_plans(const casebase::Snapshot& cases, const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::string> faults;
  Plans for_land;
  Plans for_sea;
  Plans for_air;
  for (const auto& outline : planexec::outline_plans(cases)) {
    const auto& plan = cases.find(outline.plan)->behavior;
    if (plan.name == name) return {{&plan}};
    names.push_back(plan.name);
    if (plan.enabled && outline.sound) {
      (outline.sails ? for_sea : for_land).push_back(&plan);
      if (std::vector<std::string> seen; outline.flies && flies(cases, plan, plan, seen))
        for_air.push_back(&plan);
    } else {
      faults.push_back(
          fmt::format("{} ({})", plan.name, plan.enabled ? outline.verdict() : "switched off"));
    }
  }
  if (names.empty())
    throw InputError("there is no plan for win; learn a game or import one, and see 'cases check'");
  if (!name.empty()) throw InputError("{}", support::unknown("plan", name, names));
  if (for_land.empty() && for_sea.empty()) {
    throw InputError("no plan can win a game: {}. Name one to compile it anyway",
                     support::join(faults, "; "));
  }
  // A plan for the sea has been tried only there, and a script plays every map.
  if (for_land.empty()) return by_evidence(for_sea);
  auto chosen = by_evidence(for_land);
  const auto is_for_air = [&](const ChosenPlan& one) {
    return game::contains(for_air, one.behavior);
  };
  if (std::ranges::all_of(chosen, is_for_air)) return chosen;
  if (!for_air.empty()) {
    chosen.push_back({best_of(for_air), 0, "flyer"});
  } else if (!for_sea.empty()) {
    chosen.push_back({best_of(for_sea), 0, "transport"});
  }
  return chosen;
}

std::vector<Behavior> behaviors_for(const casebase::Snapshot& cases, const Call& goal,
                                    const std::string& demonstration,
                                    const std::vector<std::string>& busy) {
  const auto plain = without_formulas(goal);
  std::vector<std::pair<std::tuple<bool, double, double>, const Behavior*>> ranked;
  for (const auto& [behavior, version] : cases.cases) {
    if (!behavior.enabled || !match(behavior.goal, goal) || game::contains(busy, behavior.name))
      continue;
    const bool own = behavior.demonstration == demonstration || behavior.shown_in(demonstration);
    ranked.push_back(
        {{own, casebase::goal_similarity(behavior.goal, plain), merit(behavior)}, &behavior});
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
  constexpr std::size_t most = 4;
  std::vector<Behavior> found;
  for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i)
    found.push_back(fitted(*ranked[i].second, goal, cases.vocabulary));
  if (const auto derived = adaptation::derive(plain, cases.vocabulary, game::Race::human))
    found.push_back(fitted(*derived, goal, cases.vocabulary));
  return found;
}

}  // namespace jalad::compiler

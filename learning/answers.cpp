#include "learning/answers.h"

#include <fmt/format.h>

#include <algorithm>

#include "behaviors/print.h"
#include "behaviors/unit_class.h"
#include "support/text.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;
using game::Type;
using game::TypeId;

/// How long a person takes to notice the enemy's change, and to find the gold for the first order.
constexpr game::Cycle reaction_time = 40s;
/// Every state is not worth asking about.
constexpr std::size_t stride = 2;

bool is_answer(const Goal& goal) { return goal.is_deed() && goal.when; }

std::optional<game::Cycle> onset(const Goal& goal, const Demonstration& demonstration) {
  const auto& views = demonstration.views();
  const auto holds = [&](std::size_t i) {
    return demonstration.vocabulary().holds(*goal.when, views[i]);
  };
  for (std::size_t i = 0; i < views.size(); i += stride) {
    if (holds(i)) return views[i > 0 && holds(i - 1) ? i - 1 : i].now();
  }
  return std::nullopt;
}

/// The first sensor of a goal's `when` that counts enemies.
std::optional<Call> watched(const Goal& goal, const Vocabulary& vocabulary) {
  for (const auto& call : sensors_in(*goal.when)) {
    const auto& sensor = vocabulary.sensor(call.name);
    if (sensor.watches_enemy && sensor.counted) return call;
  }
  return std::nullopt;
}

/// The enemy's fighters that a sensor counts, or that the buildings which it counts could train.
std::vector<const Type*> provocation(const Call& call, const Vocabulary& vocabulary,
                                     const game::View& view) {
  const auto& rules = view.rules();
  std::vector<const Type*> types;
  for (const auto* unit : vocabulary.sensor(call.name).counted(view, word(call.arguments.at(0)))) {
    if (view.type(*unit).weapon) types.push_back(&view.type(*unit));
    for (const auto product : view.type(*unit).weapon ? std::vector<TypeId>() : rules.all()) {
      if (rules[product].is_soldier() && game::contains(rules.makers(product), unit->type))
        types.push_back(&rules[product]);
    }
  }
  return types;
}

bool does_better(const Type& ours, const Type& theirs, const game::View& view) {
  if (!ours.can_hit(theirs)) return false;
  if (ours.is_building()) return theirs.is_soldier();
  const auto suited = [&](const Type& type) {
    return theirs.is_building() ? type.weapon->range > theirs.weapon->range : type.can_hit(theirs);
  };
  const auto army = UnitClass(view.rules(), "army").own(view);
  const int able =
      game::count_if(army, [&](const game::Unit& unit) { return suited(view.type(unit)); });
  return suited(ours) && (theirs.is_building() || theirs.domain == game::Domain::air) &&
         2L * able <= std::ssize(army);
}

/// The deeds that made a fighter, by role. A tower's begin with putting it up.
std::map<std::string, std::vector<std::size_t>> armaments(const std::vector<Deed>& deeds,
                                                          const game::Rules& rules) {
  std::map<std::string, std::vector<std::size_t>> found;
  for (std::size_t i = 0; i < deeds.size(); ++i) {
    const auto& order = deeds[i].order;
    if (!order.product || !rules[*order.product].weapon || rules[*order.product].is_worker())
      continue;
    const auto base = std::find_if(deeds.begin(), deeds.end(), [&](const Deed& deed) {
      return deed.aim.verb == Verb::build && deed.made == order.actors[0];
    });
    const bool tower = deeds[i].aim.verb == Verb::upgrade && base != deeds.end();
    // Towers that are taken to the enemy answer nothing.
    if (tower && base->place && base->place->anchor >= game::Anchor::way) continue;
    auto& all = found[deeds[i].aim.subject];
    if (tower) all.push_back(base - deeds.begin());
    all.push_back(i);
  }
  return found;
}

/// Whether the work for a product was begun soon after a cycle, and none was ordered before.
bool follows(const Deed& first, TypeId product, game::Cycle provoked,
             const std::vector<Deed>& deeds, const game::Rules& rules) {
  if (first.when.start < provoked) return false;
  // Each link of a chain, such as a mill and then archers, must come soon after the last.
  auto due = provoked + reaction_time;
  for (const auto& deed : deeds) {
    if (deed.when.start > due) break;
    if (&deed == &first) return true;
    if (deed.when.start >= provoked && deed.count == 1 && deed.order.product &&
        rules.leads_to(*deed.order.product, product))
      due = std::max(due, deed.when.end + reaction_time);
  }
  return false;
}

}  // namespace

std::string Answer::remark() const {
  return fmt::format("took {} for an answer to {}, from cycle {}: {}",
                     makes.empty() ? "some orders" : "making " + support::join(makes, " and "),
                     when, cycle.count(), goal);
}

std::map<std::string, std::vector<std::size_t>> find_answers(const std::vector<Deed>& deeds,
                                                             const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  const auto& rules = vocabulary.rules();
  std::vector<std::pair<game::Cycle, const Goal*>> provoked;
  for (const auto& [name, goal] : vocabulary.goals()) {
    const auto since =
        is_answer(goal) && watched(goal, vocabulary) ? onset(goal, demonstration) : std::nullopt;
    // What the enemy had from the start is no change.
    if (since && *since > demonstration.views()[0].now()) provoked.emplace_back(*since, &goal);
  }
  std::stable_sort(provoked.begin(), provoked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });

  std::map<std::string, std::vector<std::size_t>> answers;
  const auto armed = armaments(deeds, rules);
  for (const auto& [role, indices] : armed) {
    const TypeId product = *deeds[indices.back()].order.product;
    const Deed& first = deeds[*std::min_element(indices.begin(), indices.end())];
    // The only kind of soldier that there ever was is the plan itself.
    const bool changes =
        rules[product].is_building() ||
        std::any_of(armed.begin(), armed.end(), [&](const auto& other) {
          const Deed& earlier = deeds[other.second[0]];
          return earlier.aim.verb == Verb::train && earlier.when.start < first.when.start;
        });
    for (const auto& [since, goal] : provoked) {
      const auto& view = demonstration.at(since);
      const auto theirs = provocation(*watched(*goal, vocabulary), vocabulary, view);
      if (!changes || !follows(first, product, since, deeds, rules) ||
          std::none_of(theirs.begin(), theirs.end(),
                       [&](const Type* type) { return does_better(rules[product], *type, view); }))
        continue;
      auto& all = answers[goal->name];
      all.insert(all.end(), indices.begin(), indices.end());
      break;
    }
  }
  return answers;
}

Term size_of_answer(const std::vector<const Deed*>& orders, const Goal& goal,
                    const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  const auto sensor = watched(goal, vocabulary);
  int enemies = 0;
  int each = 1;
  int most = static_cast<int>(orders.size());
  int least = 0;
  for (const Deed* deed : orders) {
    const int present = sensor ? vocabulary.read(*sensor, demonstration.at(deed->when.start)) : 0;
    enemies = std::max(enemies, present);
    if (enemies > 0) each = std::max(each, (deed->count + enemies - 1) / enemies);
    if (present <= 1) least = std::max(least, deed->count);
    most = std::max(most, deed->count);
  }
  if (enemies == 0 || least == most) return most;
  auto size = each > 1 ? as_term(Call{"*", {each, as_term(*sensor)}}) : as_term(*sensor);
  if (least > each) size = as_term(Call{"max", {size, least}});
  return as_term(Call{"min", {size, most}});
}

std::vector<Answer> answers_among(const std::vector<Deed>& deeds,
                                  const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  std::vector<Answer> answers;
  for (const auto& deed : deeds) {
    for (const auto& label : deed.labels) {
      const auto& goal = vocabulary.goal(label.name);
      if (!is_answer(goal)) continue;
      const auto known = std::find_if(answers.begin(), answers.end(),
                                      [&](const Answer& one) { return one.goal == goal.name; });
      auto& makes =
          (known != answers.end()
               ? *known
               : answers.emplace_back(Answer{goal.name, to_text(*goal.when), deed.when.start}))
              .makes;
      if (deed.order.product && vocabulary.rules()[*deed.order.product].weapon &&
          !game::contains(makes, deed.aim.subject))
        makes.push_back(deed.aim.subject);
    }
  }
  return answers;
}

std::vector<std::string> unprovoked_goals(const Demonstration& demonstration) {
  std::vector<std::string> names;
  for (const auto& [name, goal] : demonstration.vocabulary().goals()) {
    if (is_answer(goal) && !onset(goal, demonstration)) names.push_back(name);
  }
  return names;
}

void stop_waiting_for(const std::vector<Answer>& answers, const std::vector<Deed>& deeds,
                      Library& library) {
  std::set<std::string> roles;
  for (const auto& answer : answers) roles.insert(answer.makes.begin(), answer.makes.end());
  for (const auto& deed : deeds) {
    const auto answered = [&](const Answer& answer) {
      return game::contains(deed.labels, Call{answer.goal});
    };
    if (std::none_of(answers.begin(), answers.end(), answered)) roles.erase(deed.aim.subject);
  }
  const auto excuse = [&](std::vector<Share>& shares) {
    const auto is_answer_only = [&](const Share& share) { return roles.contains(share.units); };
    if (std::all_of(shares.begin(), shares.end(), is_answer_only) && !shares.empty())
      shares.push_back({shares[0].count, "army"});
    for (auto& share : shares) share.count = is_answer_only(share) ? 0 : share.count;
  };
  for (auto& behavior : library.behaviors) {
    for_each_step(behavior.body, [&](Step& step) {
      if (auto* action = std::get_if<Action>(&step.what)) excuse(action->group);
      if (auto* block = std::get_if<Block>(&step.what)) excuse(block->members);
    });
  }
}

}  // namespace jalad::learning

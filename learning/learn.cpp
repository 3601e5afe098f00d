#include "learning/learn.h"

#include <cctype>
#include <set>

#include "behaviors/print.h"
#include "casebase/episode.h"
#include "game/prospects.h"
#include "learning/folding.h"
#include "learning/manoeuvres.h"
#include "learning/waves.h"

namespace jalad::learning {
namespace {

using namespace behaviors;

/// The counts by which one can tell how far a step has come.
std::vector<Call> gauges(const Step& step, const Vocabulary& vocabulary) {
  std::vector<Call> found;
  if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    for (const auto& threshold : thresholds(vocabulary.success(subgoal->goal))) {
      if (threshold.sensor.name == "count") found.push_back(threshold.sensor);
    }
  } else if (const auto* action = std::get_if<Action>(&step.what);
             action != nullptr && action->verb == Verb::train) {
    found.push_back(count_of(word(action->subject)));
  }
  return found;
}

bool spends(const Step& step, const Vocabulary& vocabulary) {
  const auto* action = std::get_if<Action>(&step.what);
  return action != nullptr ? produces(action->verb) : !gauges(step, vocabulary).empty();
}

/// Parallel steps would all start at once. A cue holds each back until those that were already
/// under way have come as far as they had.
/// The steps of a `paced` goal, such as a wall, keep time with the workers and the army instead.
void add_cues(std::vector<TimedStep>& steps, bool paced, const game::Resources& plenty,
              const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  for (auto& later : steps) {
    // A spell is cast whenever there is cause, once what came before it is done.
    if (const auto* subgoal = std::get_if<Subgoal>(&later.step.what);
        subgoal != nullptr && subgoal->goal.name == "use")
      continue;
    // What is known to have been reached when it starts needs no cue.
    game::Cycle released{};
    for (const auto& other : steps) {
      if (precedes(relate(other.when, later.when))) released = std::max(released, other.when.start);
    }
    std::vector<Threshold> cue;
    for (const auto& earlier : steps) {
      if (earlier.when.start >= later.when.start || earlier.when.end <= later.when.start) continue;
      for (const auto& gauge : gauges(earlier.step, vocabulary)) {
        const int reached = vocabulary.read(gauge, demonstration.at(later.when.start));
        const bool known = std::any_of(cue.begin(), cue.end(),
                                       [&](const Threshold& one) { return one.sensor == gauge; });
        if (!known && reached > vocabulary.read(gauge, demonstration.at(
                                                           std::max(released, earlier.when.start))))
          cue.push_back({gauge, reached});
      }
    }
    for (const char* units : {"worker", "army"}) {
      const auto count = [&](game::Cycle cycle) {
        return vocabulary.read(count_of(units), demonstration.at(cycle));
      };
      if (paced && released > game::Cycle() && count(later.when.start) > count(released))
        cue.push_back({count_of(units), count(later.when.start)});
    }
    if (cue.empty()) continue;
    later.step.cue = at_least(cue);
    if (!spends(later.step, vocabulary)) continue;
    const auto& stock = demonstration.at(later.when.start).me().stock;
    later.step.cue->alternatives.push_back(
        at_least({{{"stock", {"gold"}}, (stock.gold + plenty.gold) / 100 * 100},
                  {{"stock", {"wood"}}, (stock.wood + plenty.wood) / 100 * 100}})
            .alternatives[0]);
  }
}

/// The producers and technology that the orders used, and that were there before they began.
void add_conditions(Behavior& behavior, const std::vector<const Deed*>& deeds,
                    const game::View& start) {
  const auto& rules = start.rules();
  std::set<std::string> required;
  bool builds = false;
  for (const Deed* deed : deeds) {
    if (!produces(deed->aim.verb)) continue;
    builds |= deed->aim.verb == Verb::build;
    const auto product = *deed->order.product;
    auto used =
        rules.needs(product).size() == 1 ? rules.needs(product)[0] : std::vector<game::TypeId>();
    if (deed->aim.verb != Verb::build) used.push_back(rules.makers(product)[0]);
    for (const auto type : used) {
      if (start.count(type) > 0) required.insert(rules.role_of(type));
    }
  }
  for (const auto& role : required)
    behavior.preconditions.push_back(at_least({{count_of(role), 1}}));
  if (builds && start.resolve("worker") && start.resolve("hall")) {
    auto can_build = at_least({{count_of("worker"), 1}});
    can_build.alternatives.push_back(at_least({{count_of("hall"), 1}}).alternatives[0]);
    behavior.alive.push_back(std::move(can_build));
  }
}

class Extractor {
 public:
  Extractor(const std::vector<Instance>& instances, const Demonstration& demonstration,
            const casebase::Features& features, const casebase::LearningConfig& config)
      : instances_(instances),
        demonstration_(demonstration),
        features_(features),
        config_(config) {}

  [[nodiscard]] Behavior behavior(const Instance& instance, const std::string& name) const {
    const auto& start = demonstration_.at(instance.when.start);
    Behavior result{.name = name_for(name + "/", instance.goal),
                    .goal = instance.goal,
                    .demonstration = name,
                    .demonstrated_at = instance.when.start};

    auto own = instance.deeds;
    std::erase_if(own, [&](const Deed* deed) { return covered(deed, instance); });
    auto steps = fold_orders(own, instance, demonstration_);
    const auto& vocabulary = demonstration_.vocabulary();
    for (const int index : instance.children) {
      const auto& child = instances_[index];
      // An answer is no step of the plan. Its `when` raises it.
      if (const auto& goal = vocabulary.goal(child.goal.name); !goal.is_deed() || !goal.when)
        steps.push_back(step_for(child, instance));
    }
    const auto& goal = vocabulary.goal(instance.goal.name);
    add_cues(steps, goal.is_deed() && !goal.when && !goal.maintained,
             {config_.plenty_gold, config_.plenty_wood}, demonstration_);
    result.body = arrange(std::move(steps));
    if (instance.goal != win_goal()) add_conditions(result, own, start);

    const auto& ending = demonstration_.trace().ending;
    const auto game_result = ending ? ending->result : std::nullopt;
    const bool failed = !instance.met && game_result != game::Result::win;
    auto engine = demonstration_.trace().header.engine;
    // The text form quotes it, and has no escapes.
    std::erase_if(engine, [](char c) { return c == '"' || c == '\n'; });
    result.episodes.push_back({.goal = instance.goal,
                               .outcome = casebase::outcome(
                                   failed, instance.first_met - instance.when.start, game_result),
                               .situation = features_.describe(start),
                               .demonstration = name,
                               .engine = std::move(engine)});
    return result;
  }

 private:
  [[nodiscard]] TimedStep step_for(const Instance& child, const Instance& parent) const {
    TimedStep timed{{Subgoal{child.goal, child.maintained}}, child.when};
    // A reaction was wanted all along, whenever it was first called for.
    if (is_reaction(child, demonstration_)) timed.when = parent.when;
    timed.fights = std::any_of(child.deeds.begin(), child.deeds.end(),
                               [](const Deed* deed) { return deed->aim.verb == Verb::attack; });
    if (!demonstration_.vocabulary().goal(child.goal.name).is_deed()) return timed;
    timed.afield = child.deeds[0]->aim.verb >= Verb::attack && !casts(child.deeds[0]->aim.verb);
    if (in_assault(*child.deeds[0])) timed.step = until_none_left(std::move(timed.step), "all");
    return timed;
  }

  [[nodiscard]] bool covered(const Deed* deed, const Instance& instance) const {
    return std::any_of(instance.children.begin(), instance.children.end(), [&](int index) {
      return game::contains(deed->labels, instances_[index].goal) ||
             covered(deed, instances_[index]);
    });
  }

  const std::vector<Instance>& instances_;
  const Demonstration& demonstration_;
  const casebase::Features& features_;
  const casebase::LearningConfig& config_;
};

}  // namespace

Lesson learn(const traces::Trace& trace, const std::string& name, const Vocabulary& vocabulary,
             const casebase::Features& features) {
  return learn(trace, name, vocabulary, features, {});
}

Lesson learn(const traces::Trace& trace, const std::string& name, const Vocabulary& vocabulary,
             const casebase::Features& features, const casebase::LearningConfig& config) {
  Lesson lesson;
  const Demonstration demonstration(trace, vocabulary);
  lesson.library.goals = demonstration.goals();
  const auto deeds = purposeful_deeds(demonstration, lesson.notes);
  if (deeds.empty()) {
    throw support::InputError(
        "none of its orders does anything for a goal: nothing was built, trained, gathered or "
        "attacked");
  }
  const auto instances = find_instances(deeds, demonstration);
  const Extractor extractor(instances, demonstration, features, config);
  game::Opposition opposition;
  // How strong the enemy was does not depend on what was seen of it.
  for (const auto& frame : trace.frames)
    opposition.note({frame.state, vocabulary.rules(), trace.header.slot()});
  for (const auto& instance : instances) {
    auto& behavior = lesson.library.behaviors.emplace_back(extractor.behavior(instance, name));
    // Whether a farm gets built says little about the enemy.
    if (instance.goal == win_goal()) behavior.episodes[0].opposition = opposition.strength();
  }
  // A game in which only answers were labeled shows no plan.
  if (lesson.library.behaviors.size() > 1 && lesson.library.behaviors[0].body.empty())
    lesson.library.behaviors.erase(lesson.library.behaviors.begin());
  lesson.notes.answers = answers_among(deeds, demonstration);
  lesson.notes.unprovoked = unprovoked_goals(demonstration);
  stop_waiting_for(lesson.notes.answers, deeds, lesson.library);
  return lesson;
}

std::string valid_name(const std::string& text) {
  const auto letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_' || c > 127; };
  std::string name = text.empty() || !letter(text[0]) ? "game-" + text : text;
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (std::size_t at = 0; (at = name.find(no_break_space, at)) != std::string::npos;)
    name.replace(at, no_break_space.size(), "_");
  std::replace_if(
      name.begin(), name.end(), [&](unsigned char c) { return !letter(c) && std::isdigit(c) == 0; },
      '-');
  return name;
}

}  // namespace jalad::learning

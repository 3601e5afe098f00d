#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "behaviors/condition.h"
#include "game/survey.h"
#include "support/released_members.h"

namespace jalad::behaviors {

using support::get;

struct Goal {
  std::string name;
  std::vector<std::string> parameters;
  bool maintained = false;  ///< How the learner uses it; a step says which way it is meant.
  int priority = 0;         ///< At the ledger, for every order below it.
  Condition success;
  int importance = 0;  ///< A goal that a generator raises suspends those of less.
  std::optional<game::Cycle>
      fading;                       ///< While it is unmet, it loses one of importance in this time.
  std::optional<Condition> when;    ///< Its generator, which raises it whenever this holds.
  std::optional<Condition> unless;  ///< It is halted while this holds.
  std::optional<game::Cycle> within;  ///< It is halted once it has been unmet for this long.

  bool operator==(const Goal&) const = default;
  /// It `means done`: no state meets it, but carrying out a behavior for it does.
  [[nodiscard]] bool is_deed() const { return success.alternatives.empty(); }
};

/// Takes the place of a goal's own importance.
struct Importance {
  std::string goal;
  int value = 0;

  void fields(auto&& visit) {
    visit("goal", goal);
    visit("value", value);
  }
  bool operator==(const Importance&) const = default;
};

enum class Verb {
  build,
  train,
  upgrade,
  research,
  harvest,
  attack,
  repair,
  cut,
  move,
  patrol,
  hold,
  withdraw,
  wait,
  breach,
  cast,
  autocast
};
constexpr auto names(Verb /*tag*/) {
  return std::array{"build",  "train",  "upgrade", "research", "harvest", "attack",
                    "repair", "cut",    "move",    "patrol",   "hold",    "withdraw",
                    "wait",   "breach", "cast",    "autocast"};
}
constexpr bool produces(Verb verb) { return verb <= Verb::research; }
constexpr bool casts(Verb verb) { return verb == Verb::cast || verb == Verb::autocast; }
constexpr bool opens_a_way(Verb verb) { return verb == Verb::cut || verb == Verb::breach; }
constexpr bool has_subject(Verb verb) { return verb <= Verb::repair || casts(verb); }
/// The verb for making a type that can be made.
Verb verb_for(const game::Type& product);

/// So many units of a class.
struct Share {
  Term count;
  std::string units;

  bool operator==(const Share&) const = default;

  void saved(auto&& keep) {
    keep("count", count);
    keep("units", units);
  }
};

/// An order, in terms that fit any map and either race.
struct Action {
  Verb verb = Verb::train;
  Term subject;               ///< The product, the resource, the class of targets, or the spell.
  std::optional<Term> up_to;  ///< Until we have this many. Without it, one more.
  std::string actor;          ///< The name of the step whose product is to act.
  std::optional<game::Resource> taken_from;  ///< What the builder was gathering.
  std::optional<game::Surroundings> site;
  std::vector<Share> group;      ///< The least that sets out.
  int share = 100;               ///< The percentage of the free units that goes, if that is more.
  std::optional<int> reinforce;  ///< Further units follow in groups of this size.
  std::optional<game::Place> place;   ///< In place of a site.
  bool across = false;                ///< The building is part of a wall at the place.
  std::vector<game::Place> route;     ///< To go by first.
  int keeps = 0;                      ///< So many of the free units stay behind.
  std::string prefers;                ///< The class of targets that goes before the others.
  std::vector<std::string> partners;  ///< The groups to wait for.
  int ferries = 0;                    ///< It goes by sea if it can, in so many transports.
  int escort = 0;                     ///< The warships that go with its transports.

  static constexpr std::tuple released{&Action::verb,  &Action::subject,    &Action::up_to,
                                       &Action::actor, &Action::taken_from, &Action::site,
                                       &Action::group, &Action::share,      &Action::reinforce};
  bool operator==(const Action&) const = default;

  void saved(auto&& keep) {
    keep("verb", verb);
    keep("subject", subject);
    keep("up_to", up_to);
    keep("actor", actor);
    keep("taken_from", taken_from);
    keep("site", site);
    keep("group", group);
    keep("share", share);
    keep("reinforce", reinforce);
    keep("place", place);
    keep("across", across);
    keep("route", route);
    keep("keeps", keeps);
    keep("prefers", prefers);
    keep("partners", partners);
    keep("ferries", ferries);
    keep("escort", escort);
  }
};

struct Subgoal {
  Call goal;
  bool maintained = false;

  bool operator==(const Subgoal&) const = default;

  void saved(auto&& keep) {
    keep("goal", goal);
    keep("maintained", maintained);
  }
};

/// In a queue, each step starts as soon as the one before it is under way. A choice is an `if`, and
/// its `else` is a block among its steps. A group keeps the same units for all its steps.
enum class Flow { sequence, parallel, repeat, queue, choice, otherwise, group };
constexpr auto names(Flow /*tag*/) {
  return std::array{"sequence", "parallel", "repeat", "queue", "if", "else", "group"};
}

struct Step;

struct Block {
  Flow flow = Flow::sequence;
  std::vector<Step> steps;
  Condition until;             ///< Of a repeat, or the condition of a choice.
  int times = 0;               ///< Of a repeat without a condition.
  std::vector<Share> members;  ///< Of a group, whose name is its step's.

  static constexpr std::tuple released{&Block::flow, &Block::steps, &Block::until};
  bool operator==(const Block& other) const;

  void saved(auto&& keep) {
    keep("flow", flow);
    keep("steps", steps);
    keep("until", until);
    keep("times", times);
    keep("members", members);
  }
};

struct Step {
  std::variant<Action, Subgoal, Block> what;
  std::string name;
  std::vector<std::string> after;  ///< Earlier steps of the same parallel block to wait for.
  std::optional<Condition> cue;    ///< Awaited before starting, for as long as it comes closer.
  std::optional<Condition> until;  ///< It is done as soon as this holds.

  static constexpr std::tuple released{&Step::what, &Step::name, &Step::after, &Step::cue};
  bool operator==(const Step&) const = default;

  void saved(auto&& keep) {
    keep("what", what);
    keep("name", name);
    keep("after", after);
    keep("cue", cue);
    keep("until", until);
  }
};

struct Feature {
  std::string name;
  int value = 0;

  bool operator==(const Feature&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("value", value);
  }
};

/// One use of a behavior, and how it went.
struct Episode {
  Call goal;
  double outcome = 0;  ///< From 0 to 1.
  std::vector<Feature> situation;
  std::string demonstration;         ///< The one that gave it, if one did.
  std::string engine;                ///< That it was played on, if that is known.
  std::optional<double> opposition;  ///< How strong that was, from 0 to 1.
  std::string trial_against;         ///< Of a game that tried a new plan: the plan that it met.

  static constexpr std::tuple released{&Episode::goal, &Episode::outcome, &Episode::situation};

  bool operator==(const Episode&) const = default;

  void saved(auto&& keep) {
    keep("goal", goal);
    keep("outcome", outcome);
    keep("situation", situation);
    keep("demonstration", demonstration);
    keep("engine", engine);
    keep("opposition", opposition);
    keep("trial_against", trial_against);
  }
};

struct Behavior {
  std::string name;
  Call goal;  ///< As demonstrated, or with parameters.
  bool enabled = true;
  std::string demonstration;  ///< Where it was learned, if it was.
  game::Cycle demonstrated_at{};
  std::vector<Condition> preconditions;
  std::vector<Condition> alive;
  std::vector<Condition> constraints;
  std::vector<Step> body;  ///< In sequence.
  std::vector<Episode> episodes;
  std::vector<std::string> also_shown;  ///< Later demonstrations that showed nearly the same.
  std::vector<Importance> importance;   ///< For as long as it runs.

  bool operator==(const Behavior&) const = default;
  [[nodiscard]] bool shown_in(const std::string& game) const {
    return !game.empty() && (game == demonstration || game::contains(also_shown, game));
  }

  void saved(auto&& keep) {
    keep("name", name);
    keep("goal", goal);
    keep("enabled", enabled);
    keep("demonstration", demonstration);
    keep("demonstrated_at", demonstrated_at);
    keep("preconditions", preconditions);
    keep("alive", alive);
    keep("constraints", constraints);
    keep("body", body);
    keep("episodes", episodes);
    keep("also_shown", also_shown);
    keep("importance", importance);
  }
};

/// What a text file or a case base holds.
struct Library {
  std::vector<Goal> goals;
  std::vector<Behavior> behaviors;

  bool operator==(const Library&) const = default;
};

/// Visits each step, a block before the steps in it.
void for_each_step(auto& steps, auto&& visit) {
  for (auto& step : steps) {
    visit(step);
    if (auto* block = std::get_if<Block>(&step.what)) for_each_step(block->steps, visit);
  }
}

/// Visits the counts of one step, and the arguments of its goal.
void for_each_count(auto& step, auto&& visit) {
  if (auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    for (auto& argument : subgoal->goal.arguments) visit(argument);
  } else if (auto* block = std::get_if<Block>(&step.what)) {
    for (auto& share : block->members) visit(share.count);
  } else if (auto* action = std::get_if<Action>(&step.what)) {
    if (action->up_to) visit(*action->up_to);
    for (auto& share : action->group) visit(share.count);
  }
}

/// The steps of a choice that run if its condition `holds`, or if it does not.
std::vector<Step> branch(const Block& choice, bool holds);

/// The bindings that make a behavior's goal into `wanted`, if it is the same goal with the same
/// words. Numbers may differ, because adaptation scales them.
std::optional<Bindings> match(const Call& pattern, const Call& wanted);
void bind(Behavior& behavior, const Bindings& bindings);

/// A cheap copy, as there can be many episodes.
Behavior without_episodes(const Behavior& behavior);

}  // namespace jalad::behaviors

#include "behaviors/warnings.h"

#include <fmt/format.h>

#include <set>

#include "behaviors/print.h"
#include "behaviors/verdict.h"

namespace jalad::behaviors {
namespace {

/// Collects the warnings about one goal or behavior.
class Critic {
 public:
  Critic(std::string name, const Vocabulary& vocabulary, std::vector<std::string>& found)
      : name_(std::move(name)), vocabulary_(vocabulary), found_(found) {}

  void check(const Goal& goal) {
    check(goal.success);
    if (goal.when) check(*goal.when);
    if (goal.unless) check(*goal.unless);
  }

  void check(const Behavior& behavior) {
    check(behavior.goal);
    for (const auto* conditions :
         {&behavior.preconditions, &behavior.alive, &behavior.constraints}) {
      for (const auto& condition : *conditions) check(condition);
    }
    std::set<std::string> goals;
    for (const auto& importance : behavior.importance) {
      if (!goals.insert(importance.goal).second)
        warn("the importance of {} is given twice; keep one", importance.goal);
    }
    for_each_step(behavior.body, [&](const Step& step) { check(step); });
    for (const auto& episode : behavior.episodes) check(episode);
  }

 private:
  template <class... Parts>
  void warn(fmt::format_string<Parts...> format, Parts&&... parts) {
    auto sentence = name_ + ": " + fmt::format(format, std::forward<Parts>(parts)...);
    if (said_.insert(sentence).second) found_.push_back(std::move(sentence));
  }

  void check_formula(const Term& term) {
    if (divides_by_zero(term)) warn("'{}' divides by 0, which gives 0", to_text(term));
  }

  void check(const Condition& condition) {
    for (const auto& all : condition.alternatives) {
      bool possible = true;
      for (const auto& comparison : all) {
        check_formula(as_term(comparison.left));
        check_formula(as_term(comparison.right));
        const auto verdict = verdict_on(comparison);
        possible = possible && verdict != false;
        // Learning writes `>= 0` where there was nothing to wait for.
        const bool at_least_none =
            comparison.relation == Relation::at_least && comparison.right == Operand(Term(0));
        if (verdict && !(*verdict && at_least_none))
          warn("'{}' {} holds; check its number", to_text(Condition{{{comparison}}}),
               *verdict ? "always" : "never");
      }
      if (possible && contradict(all))
        warn("'{}' never holds, as its parts contradict each other", to_text(Condition{{all}}));
    }
  }

  void check(const Call& goal) {
    for (const auto& argument : goal.arguments) {
      if (constant_of(argument).value_or(0) < 0)
        warn("{} has a negative number; give one from 0 up", to_text(goal));
    }
  }

  void check(const Episode& episode) {
    check(episode.goal);
    std::set<std::string_view> features;
    for (const auto& feature : episode.situation) {
      if (!features.insert(feature.name).second)
        warn("an episode gives '{}' twice; keep one", feature.name);
    }
  }

  void check(const Step& step) {
    const auto line = without_clauses(headline(step));
    for_each_count(step, [&](const Term& count) { check_formula(count); });
    if (step.cue) check_cue(*step.cue, line);
    if (step.until) check(*step.until);
    if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
      check(subgoal->goal);
    } else if (const auto* block = std::get_if<Block>(&step.what)) {
      check(block->until);
      check(block->members, line);
    } else {
      check(std::get<Action>(step.what), line);
    }
  }

  void check_cue(const Condition& cue, const std::string& line) {
    check(cue);
    for (const auto& sensor : sensors_in(cue)) {
      if (!vocabulary_.sensor(sensor.name).watches_enemy) continue;
      warn(
          "a cue times out, so '{0}' starts even if {1} never holds; to make it depend on the "
          "enemy, write 'if {1} {{ ... }}' or 'wait until {1}'",
          line, to_text(cue));
    }
  }

  void check(const Action& action, const std::string& line) {
    const int count = action.up_to ? constant_of(*action.up_to).value_or(1) : 1;
    if (count < 1) warn("'{}' does nothing; give 'up to' a number from 1 up", line);
    if (count > 1 && action.verb == Verb::research)
      warn("'{}' asks for too much, as an upgrade is researched once; leave out 'up to'", line);
    check(action.group, line);
    if (!action.site) return;
    const auto limit = [&](const char* measure, std::optional<int> value, std::optional<int> most) {
      if (value && (*value < 0 || *value > most.value_or(*value)))
        warn("no place fits '{}'; '{}' goes from 0 {}", line, measure,
             most ? fmt::format("to {}", *most) : "up");
    };
    constexpr int farthest_forest = 8;
    limit("hall", action.site->hall, {});
    limit("mine", action.site->mine, {});
    limit("forest", action.site->forest, farthest_forest);
    limit("open", action.site->open, 100);
  }

  void check(const std::vector<Share>& shares, const std::string& line) {
    std::set<std::string> kinds;
    for (const auto& [count, units] : shares) {
      if (constant_of(count).value_or(0) < 0)
        warn("'{}' asks for a negative number of {}; give one from 0 up", line, units);
      if (!kinds.insert(units).second) warn("'{}' names {} twice; give one number", line, units);
    }
  }

  std::string name_;
  const Vocabulary& vocabulary_;
  std::vector<std::string>& found_;
  std::set<std::string> said_;
};

void add_repeated_measures(const Syntax& node, const std::string& source,
                           std::vector<std::string>& found) {
  std::set<std::string> measures;
  for (const auto& part : node.parts) {
    if (node.kind != Syntax::Kind::site) {
      add_repeated_measures(part, source, found);
    } else if (!measures.insert(part.parts[0].text).second) {
      found.push_back(
          fmt::format("{}:{}:{}: the site gives '{}' twice, and only the last counts; keep one",
                      source, part.line, part.column, part.parts[0].text));
    }
  }
}

}  // namespace

std::vector<std::string> warnings(const Behavior& behavior, const Vocabulary& vocabulary) {
  std::vector<std::string> found;
  Critic(behavior.name, vocabulary, found).check(behavior);
  return found;
}

std::vector<std::string> warnings(const Library& library, const Vocabulary& vocabulary) {
  std::vector<std::string> found;
  for (const auto& goal : library.goals) Critic("goal " + goal.name, vocabulary, found).check(goal);
  for (const auto& behavior : library.behaviors)
    Critic(behavior.name, vocabulary, found).check(behavior);
  return found;
}

std::vector<std::string> warnings(const Syntax& file, const std::string& source) {
  std::vector<std::string> found;
  add_repeated_measures(file, source, found);
  return found;
}

}  // namespace jalad::behaviors

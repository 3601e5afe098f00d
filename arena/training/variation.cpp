#include "arena/training/variation.h"

#include <algorithm>

namespace jalad::training {
namespace {

using namespace behaviors;
using Steps = std::vector<Step>;
using support::Random;

/// No count grows beyond what the game feeds, and no number in a condition beyond this.
constexpr int largest_threshold = 200'000;

const auto& any_of(const auto& all, Random& random) {
  return all.at(random.below(static_cast<int>(all.size())));
}

bool is_a(const Step& step, Flow flow) {
  const auto* block = std::get_if<Block>(&step.what);
  return block != nullptr && block->flow == flow;
}

bool does(const Step& step, Verb verb) {
  const auto* action = std::get_if<Action>(&step.what);
  return action != nullptr && action->verb == verb;
}

/// A number of a step, and the most that it may become.
using Numbers = std::vector<std::pair<int*, int>>;

void add_numbers(Term& term, int most, Numbers& found) {
  if (auto* number = std::get_if<int>(&term)) found.emplace_back(number, most);
  if (auto* parameter = std::get_if<Parameter>(&term)) {
    for (auto& call : parameter->formula) {
      for (auto& argument : call.arguments) add_numbers(argument, most, found);
    }
  }
}

void add_numbers(Condition& condition, Numbers& found) {
  for (auto& alternative : condition.alternatives) {
    for (auto& [left, relation, right] : alternative) {
      if (relation == Relation::equal) continue;
      for (auto* operand : {&left, &right}) {
        if (auto* term = std::get_if<Term>(operand)) add_numbers(*term, largest_threshold, found);
        if (auto* call = std::get_if<Call>(operand)) {
          for (auto& argument : call->arguments) add_numbers(argument, largest_threshold, found);
        }
      }
    }
  }
}

Numbers numbers_of(Step& step) {
  Numbers found;
  for_each_count(step, [&](Term& count) { add_numbers(count, game::most_food, found); });
  if (auto* action = std::get_if<Action>(&step.what); action != nullptr && action->reinforce)
    found.emplace_back(&*action->reinforce, game::most_food);
  if (auto* block = std::get_if<Block>(&step.what)) add_numbers(block->until, found);
  for (auto* condition : {&step.cue, &step.until}) {
    if (*condition) add_numbers(**condition, found);
  }
  return found;
}

/// Where a step is.
struct Address {
  std::string behavior;
  std::string step;
};

/// A change to a step, which is given the steps of its block as well.
using StepChange = std::function<void(Steps& block, Steps::iterator step)>;

bool change_among(Steps& steps, const std::string& name, const StepChange& change) {
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    if (step->name == name) {
      change(steps, step);
      return true;
    }
    auto* block = std::get_if<Block>(&step->what);
    if (block != nullptr && change_among(block->steps, name, change)) return true;
  }
  return false;
}

std::function<void(Strain&)> at(Address address, StepChange change) {
  return [address = std::move(address), change = std::move(change)](Strain& strain) {
    if (auto* behavior = strain.find(address.behavior))
      change_among(behavior->body, address.step, change);
  };
}

/// The steps that run side by side at a behavior's top. One that has none is given such a block.
Steps& side_by_side(Behavior& behavior) {
  auto& body = behavior.body;
  if (body.empty() || !is_a(body.back(), Flow::parallel))
    body = {
        {Block{Flow::parallel, body.size() == 1 ? body : Steps{{Block{Flow::sequence, body}}}}}};
  return std::get<Block>(body.back().what).steps;
}

class Varier {
 public:
  Varier(const Strain& strain, const casebase::Snapshot& donors, Random& random)
      : strain_(strain), donors_(donors), random_(random) {}

  Variation number() {
    const auto [address, chosen] = pick([&](const Behavior& behavior, Step step) {
      // A lone step's count is scaled to its goal anyhow.
      const auto* action = std::get_if<Action>(&behavior.body[0].what);
      const bool lone = behavior.body.size() == 1 && action != nullptr && action->up_to;
      return lone ? 0 : static_cast<int>(numbers_of(step).size());
    });
    if (chosen == nullptr) return {};
    auto copy = *chosen;
    const auto count = numbers_of(copy).size();
    const int place = random_.below(static_cast<int>(count));
    const int percent = any_of(std::array{-50, -33, -20, -10, 10, 25, 50, 100}, random_);
    return {"number", at(address, [=](Steps& /*block*/, Steps::iterator step) {
              const auto numbers = numbers_of(*step);
              if (numbers.size() != count) return;
              const auto [number, most] = numbers[place];
              // Whole hundreds keep a sum of gold readable.
              const int unit = *number >= 1000 ? 100 : *number > game::most_food ? 10 : 1;
              const long change =
                  std::max<long>(1, long{*number} * std::abs(percent) / 100 / unit) * unit;
              *number = static_cast<int>(
                  std::clamp<long>(*number + (percent < 0 ? -change : change), 1, most));
            })};
  }

  Variation cue() {
    const auto [address, chosen] = pick([&](const Behavior& behavior, const Step& step) {
      return behavior.body.at(0) != step &&
                     (&behavior == strain_.behaviors.data() || does(step, Verb::train))
                 ? 1
                 : 0;
    });
    const bool clears = chosen != nullptr && chosen->cue && random_.one_in(3);
    return {"order",
            at(address, [cue = clears ? std::nullopt : std::optional(any_cue())](
                            Steps& /*block*/, Steps::iterator step) { step->cue = cue; }),
            clears};
  }

  Variation order() {
    const auto [address, chosen] = pick([](const Behavior& /*behavior*/, const Step& step) {
      const auto* block = std::get_if<Block>(&step.what);
      return is_a(step, Flow::sequence) || is_a(step, Flow::queue)
                 ? static_cast<int>(block->steps.size()) - 1
                 : static_cast<int>(step.after.size());
    });
    if (chosen == nullptr) return {};
    if (!is_a(*chosen, Flow::sequence) && !is_a(*chosen, Flow::queue)) {
      const auto freed =
          random_.one_in(2) ? chosen->after : std::vector{any_of(chosen->after, random_)};
      return {"order",
              at(address,
                 [freed](Steps& /*block*/, Steps::iterator step) {
                   std::erase_if(step->after, [&](const std::string& name) {
                     return game::contains(freed, name);
                   });
                 }),
              true};
    }
    const auto& moved = any_of(std::get<Block>(chosen->what).steps, random_).name;
    return {"order",
            at({address.behavior, moved}, [by = any_of(std::array{-2, -1, -1, 1, 1, 2}, random_)](
                                              Steps& block, Steps::iterator step) {
              const auto to = std::clamp<long>(step - block.begin() + by, 0, std::ssize(block) - 1);
              auto taken = std::move(*step);
              block.erase(step);
              block.insert(block.begin() + to, std::move(taken));
            })};
  }

  Variation omission() {
    const auto address = pick([](const Behavior& behavior, const Step& step) {
                           return behavior.body != Steps{step} ? 1 : 0;
                         }).first;
    return {"part",
            at(address,
               [](Steps& block, Steps::iterator step) {
                 if (block.size() == 1) return;
                 const auto name = step->name;
                 block.erase(step);
                 for (auto& other : block) std::erase(other.after, name);
               }),
            true};
  }

  Variation place() {
    const auto address = pick([](const Behavior& /*behavior*/, const Step& step) {
                           return does(step, Verb::build) ? 1 : 0;
                         }).first;
    std::optional<game::Place> place;
    if (random_.one_in(4)) {
      using enum game::Anchor;
      place = {.anchor = any_of(std::array{base, mine, choke, way}, random_),
               .ahead = random_.below(9) - 4};
      place->number = place->anchor == way ? 10 * (1 + random_.below(7)) : 0;
    }
    using Site = game::Surroundings;
    const auto measure = any_of(
        std::array{&Site::hall, &Site::front, &Site::front, &Site::mine, &Site::forest}, random_);
    const int shift = any_of(std::array{-6, -3, -2, 2, 3, 6}, random_);
    return {"place", at(address, [=](Steps& /*block*/, Steps::iterator step) {
              auto& action = std::get<Action>(step->what);
              if (action.place && !place) {
                action.place->ahead += shift;
              } else if (place) {
                action.place = place;
                action.site.reset();
              } else {
                constexpr int farthest_tree = 8;
                if (!action.site) action.site = Site{.hall = 2};
                auto& value = (*action.site).*measure;
                value = value.value_or(2) + shift;
                if (measure != &Site::front)
                  value = std::clamp(
                      *value, 1, measure == &Site::forest ? farthest_tree : game::largest_map_side);
              }
            })};
  }

  Variation attack() {
    const auto address = pick([](const Behavior& /*behavior*/, const Step& step) {
                           return does(step, Verb::attack) ? 1 : 0;
                         }).first;
    const std::string prefers =
        any_of(std::array{"", "worker", "hall", "barracks", "building"}, random_);
    return {"part", at(address, [prefers, merges = random_.one_in(2)](Steps& /*block*/,
                                                                      Steps::iterator step) {
              auto& action = std::get<Action>(step->what);
              int size = 0;
              for (const auto& share : action.group)
                size += std::holds_alternative<int>(share.count) ? std::get<int>(share.count) : 1;
              if (merges && size > 0) action.group = {{size, "army"}};
              if (!merges && word(action.subject) == "all") action.prefers = prefers;
            })};
  }

  /// A step of another case for the same goal, or all of that case.
  Variation part() {
    const auto& own = random_.one_in(3) ? any_of(strain_.behaviors, random_) : strain_.behaviors[0];
    std::vector<const Behavior*> others;
    for (const auto& [other, version] : donors_.cases) {
      if (other.enabled && match(other.goal, own.goal)) others.push_back(&other);
    }
    if (others.empty()) return {};
    const auto& donor = *any_of(others, random_);
    if (&own != strain_.behaviors.data() && random_.one_in(2)) {
      return {"part", [&donor, &donors = donors_, name = own.name](Strain& strain) {
                std::erase_if(strain.behaviors,
                              [&](const Behavior& one) { return one.name == name; });
                strain.adopt(donor, donors);
              }};
    }
    Steps leaves;
    for_each_step(donor.body, [&](const Step& step) {
      const auto* action = std::get_if<Action>(&step.what);
      if (std::holds_alternative<Subgoal>(step.what) ||
          (action != nullptr && produces(action->verb)))
        leaves.push_back(step);
    });
    if (leaves.empty()) return {};
    Step graft{any_of(leaves, random_)};
    graft.name.clear();
    graft.after.clear();
    if (!graft.cue || random_.one_in(2)) graft.cue = any_cue();
    return {"part", [graft, &donor, &donors = donors_, name = own.name](Strain& strain) {
              auto* behavior = strain.find(name);
              bool known = behavior == nullptr;
              if (known) return;
              for_each_step(behavior->body,
                            [&](const Step& step) { known = known || step.what == graft.what; });
              if (known) return;
              side_by_side(*behavior).push_back(graft);
              strain.provide_for(graft, donor.demonstration, donors);
            }};
  }

 private:
  /// One step of the strain, by chance in proportion to `weight`. It is null if none has any.
  std::pair<Address, const Step*> pick(auto&& weight) {
    std::pair<Address, const Step*> chosen;
    int sum = 0;
    for (const auto& behavior : strain_.behaviors) {
      for_each_step(behavior.body, [&](const Step& step) {
        const int own = step.name.empty() ? 0 : weight(behavior, step);
        if (own > 0 && random_.below(sum += own) < own)
          chosen = {{behavior.name, step.name}, &step};
      });
    }
    return chosen;
  }

  Condition any_cue() {
    constexpr int most = 24;
    auto cue =
        at_least({{count_of(random_.one_in(3) ? "army" : "worker"), 1 + random_.below(most)}});
    if (random_.one_in(2))
      cue.alternatives.push_back(
          at_least({{{"stock", {"gold"}}, 500 * (2 + random_.below(10))}}).alternatives[0]);
    return cue;
  }

  const Strain& strain_;
  const casebase::Snapshot& donors_;
  Random& random_;
};

}  // namespace

Variation vary(const Strain& strain, const casebase::Snapshot& donors, Random& random) {
  // With the share of all variations that each has, in percent.
  constexpr std::array<std::pair<Variation (Varier::*)(), int>, 7> ways{{{&Varier::number, 45},
                                                                         {&Varier::cue, 12},
                                                                         {&Varier::order, 9},
                                                                         {&Varier::omission, 8},
                                                                         {&Varier::place, 8},
                                                                         {&Varier::attack, 3},
                                                                         {&Varier::part, 15}}};
  Varier varier(strain, donors, random);
  const auto* way = ways.begin();
  for (int draw = random.below(100); draw >= way->second; ++way) draw -= way->second;
  auto variation = (varier.*way->first)();
  if (!variation.make) variation.make = [](Strain& /*strain*/) {};
  return variation;
}

Variation by_fix(diagnosis::Remedy remedy, const Vocabulary& vocabulary) {
  return {"fix", [remedy = std::move(remedy), &vocabulary](Strain& strain) {
            auto* behavior = strain.find(remedy.behavior);
            if (behavior == nullptr) return;
            if (auto fixed = apply(remedy, *behavior, vocabulary)) *behavior = std::move(*fixed);
          }};
}

}  // namespace jalad::training

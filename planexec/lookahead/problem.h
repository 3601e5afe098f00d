#pragma once

#include <optional>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "game/basics.h"

namespace jalad::lookahead {

// All that looking ahead for one goal knows, as plain values. Times are in cycles from the moment
// at which it was posed, and products go by their place in the list.

/// So many of a product, counting those that we have.
struct Quota {
  int product = 0;
  int count = 0;

  bool operator==(const Quota&) const = default;
  void saved(auto&& keep) {
    keep("product", product);
    keep("count", count);
  }
};

/// A step of a case.
struct CaseStep {
  Quota quota;
  std::optional<int> source;  ///< Its place in the problem's. Absent for a subgoal.
  std::vector<int> after;     ///< Earlier steps.

  void saved(auto&& keep) {
    keep("quota", quota);
    keep("source", source);
    keep("after", after);
  }
};

/// A case as a way to reach a quota.
struct Method {
  Quota quota;
  std::vector<CaseStep> steps;

  void saved(auto&& keep) {
    keep("quota", quota);
    keep("steps", steps);
  }
};

/// What a case would put into the plan.
struct Source {
  std::string behavior;
  /// Absent if the case does more than make things. Its goal is then left to retrieval.
  std::optional<behaviors::Action> action;

  void saved(auto&& keep) {
    keep("behavior", behavior);
    keep("action", action);
  }
};

struct Product {
  std::string role;
  behaviors::Verb verb = behaviors::Verb::train;
  int gold = 0;
  int wood = 0;
  int time = 0;
  int food = 0;              ///< What it supplies, or below 0, what it eats.
  std::optional<int> maker;  ///< The building that it takes up, before any upgrade of that.
  std::optional<Quota>
      base;                ///< What the first upgrade to it needs. Each further one needs one more.
  std::vector<int> needs;  ///< One finished of each. They come earlier in the list.
  int count = 0;           ///< Finished or on the way.
  int ready = 0;           ///< When there is one, if `count` is not 0.
  int complete = 0;        ///< When all those are there.

  void saved(auto&& keep) {
    keep("role", role);
    keep("verb", verb);
    keep("gold", gold);
    keep("wood", wood);
    keep("time", time);
    keep("food", food);
    keep("maker", maker);
    keep("base", base);
    keep("needs", needs);
    keep("count", count);
    keep("ready", ready);
    keep("complete", complete);
  }
};

/// Workers who come to gather, and food that comes to be there.
struct Arrival {
  int time = 0;
  int workers = 0;
  int food = 0;

  void saved(auto&& keep) {
    keep("time", time);
    keep("workers", workers);
    keep("food", food);
  }
};

struct Producer {
  int product = 0;
  int free_at = 0;

  void saved(auto&& keep) {
    keep("product", product);
    keep("free_at", free_at);
  }
};

struct Problem {
  behaviors::Call goal;
  std::vector<Quota> wanted;
  std::vector<Product> products;
  int hall = 0;
  int worker = 0;
  std::optional<int> farm;
  std::vector<Method> methods;  ///< For one quota, the best by retrieval first.
  std::vector<Source> sources;

  int gold = 0;
  int wood = 0;
  /// The time that one worker needs for 100 of each; absent if there is none to be had.
  std::optional<int> gold_time;
  std::optional<int> wood_time;
  int workers = 0;  ///< Free to gather or build.
  int food = 0;
  std::vector<Arrival> arrivals;
  std::vector<Producer> producers;

  bool hall_first = false;   ///< Nothing else may be bought before it.
  std::vector<int> helpers;  ///< The products of which more may be made, to finish sooner.

  void saved(auto&& keep) {
    keep("goal", goal);
    keep("wanted", wanted);
    keep("products", products);
    keep("hall", hall);
    keep("worker", worker);
    keep("farm", farm);
    keep("methods", methods);
    keep("sources", sources);
    keep("gold", gold);
    keep("wood", wood);
    keep("gold_time", gold_time);
    keep("wood_time", wood_time);
    keep("workers", workers);
    keep("food", food);
    keep("arrivals", arrivals);
    keep("producers", producers);
    keep("hall_first", hall_first);
    keep("helpers", helpers);
  }
};

}  // namespace jalad::lookahead

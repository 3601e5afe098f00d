#pragma once

#include <map>
#include <string>
#include <vector>

#include "planexec/reflexes/plan.h"

namespace jalad::reflexes {

// The POSH engine. It knows nothing of Wargus but its time.

/// The names of the senses and acts that a plan can use.
struct Repertoire {
  std::vector<std::string> senses;
  std::vector<std::string> acts;
  std::size_t numeric = 0;  ///< So many of the senses, from the first, never give a word.
};

/// What a plan senses and does, each by its place in the repertoire.
class Body {
 public:
  virtual ~Body() = default;
  virtual std::variant<double, std::string> sense(std::size_t index) = 0;
  /// `origin` is the way from the drive to the act. False if the act failed.
  virtual bool act(std::size_t index, const std::string& drive, const std::string& origin) = 0;

  /// The engine calls these two, with the call's arguments and then the variables in force, none of
  /// which stands for a variable. A body that does not override them takes no arguments.
  virtual std::variant<double, std::string> sense_with(std::size_t index,
                                                       const Arguments& /*arguments*/) {
    return sense(index);
  }
  virtual bool act_with(std::size_t index, const Arguments& /*arguments*/, const std::string& drive,
                        const std::string& origin) {
    return act(index, drive, origin);
  }
};

/// All that one drive remembers. Its root is in the plan.
struct DriveState {
  /// One stay in a competence, which lasts while what it started runs.
  struct Stay {
    game::Cycle since{};
    std::vector<int> tries;

    void saved(auto&& keep) {
      keep("since", since);
      keep("tries", tries);
    }
  };

  /// An adoption, or an action pattern with steps left, that the drive will come back to.
  struct Caller {
    std::size_t node = 0;
    std::size_t step = 0;
    game::Cycle since{};
    Arguments variables;

    void saved(auto&& keep) {
      keep("node", node);
      keep("step", step);
      keep("since", since);
      keep("variables", variables);
    }
  };

  std::optional<std::size_t> current;  ///< The competence or action pattern that it has slipped to.
  std::size_t step = 0;                ///< In an action pattern.
  game::Cycle since{};                 ///< Likewise.
  std::optional<game::Cycle> fired;
  std::map<std::size_t, Stay> stays;
  Arguments variables;          ///< Within `current`.
  std::vector<Caller> callers;  ///< The outermost first.

  static constexpr std::tuple released{&DriveState::current, &DriveState::step, &DriveState::since,
                                       &DriveState::fired, &DriveState::stays};
  void saved(auto&& keep) {
    keep("current", current);
    keep("step", step);
    keep("since", since);
    keep("fired", fired);
    keep("stays", stays);
    keep("variables", variables);
    keep("callers", callers);
  }
};

/// A plan whose names have been looked up. It never changes, so players can share one.
class Posh {
 public:
  /// Throws InputError with a line for each unknown sense and act, as "<source>:<line>:<column>: ".
  Posh(const Plan& plan, const Repertoire& repertoire, const std::string& source);

  /// One cycle: the first drive that is due and triggered goes on to its next act. False if none
  /// is.
  bool cycle(std::vector<DriveState>& states, game::Cycle now, Body& body) const;

  struct Test {
    std::size_t sense = 0;
    Sense wanted;
  };
  struct Target {
    enum class Kind { act, node, sense };
    Kind kind = Kind::act;
    std::size_t index = 0;
    Sense wanted;  ///< Its name has the arguments, also those of an act or a node.
  };
  struct Branch {
    std::string name;
    std::size_t level = 0;
    std::vector<Test> trigger;
    Target target;
    game::Cycle period{};
    std::optional<int> retries;
  };
  /// A competence; an action pattern, which has steps; or an adoption, which has a goal and a step.
  struct Node {
    std::string name;
    bool competence = false;
    std::optional<game::Cycle> limit;
    std::vector<Test> goal;
    std::vector<Branch> elements;
    std::vector<Target> steps;
    bool adoption = false;
    Arguments variables;

    static constexpr std::tuple released{&Node::name, &Node::competence, &Node::limit,
                                         &Node::goal, &Node::elements,   &Node::steps};
  };

 private:
  class Advance;

  std::vector<std::string> acts_;
  std::vector<Test> goal_;
  std::vector<Branch> drives_;
  std::vector<Node> nodes_;
};

}  // namespace jalad::reflexes

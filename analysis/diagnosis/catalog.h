#pragma once

// Failure patterns and their fixes, as docs/diagnosis.md describes them.

#include <optional>
#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "game/failure_kind.h"
#include "support/files.h"
#include "support/released_members.h"

namespace jalad::diagnosis {

using support::get;

enum class EventKind {
  idling,
  attacked,
  lost,
  killed,
  made,
  ordered,
  failed,
  waiting,
  ended,
  unforeseen
};
constexpr auto names(EventKind /*tag*/) {
  return std::array{"idling",  "attacked", "lost",    "killed", "made",
                    "ordered", "failed",   "waiting", "ended",  "unforeseen"};
}

/// Says when something holds.
struct Expression {
  enum class Kind {
    comparison,
    event,
    pattern,
    both,
    either,
    negation,
    lasting,
    lately,
    then,
    times
  };

  Kind kind = Kind::comparison;
  std::vector<Expression> parts;
  std::size_t index = 0;  ///< In the catalog, of a comparison or an earlier pattern.
  EventKind event = EventKind::idling;
  /// Of an event: units, a kind of order, obstacle or ending, or part of a failure's reason.
  std::string subject;
  game::Cycle time{};
  int count = 0;
  std::optional<game::FailureKind> failure;  ///< In place of part of its reason.

  static constexpr std::tuple released{&Expression::kind,  &Expression::parts,   &Expression::index,
                                       &Expression::event, &Expression::subject, &Expression::time,
                                       &Expression::count};
};

struct Pattern {
  std::string name;
  std::string description;
  Expression when;
  std::optional<behaviors::Call> lacking;  ///< The sensor that some goal should have seen to.
  int weight = 1;                          ///< At 0 it only serves other patterns.
  std::vector<std::string> explains;       ///< Earlier patterns that can be its consequences.
  bool fallback = false;  ///< It is reported only if nothing else explains the game's end.

  static constexpr std::tuple released{&Pattern::name, &Pattern::description, &Pattern::when,
                                       &Pattern::lacking, &Pattern::weight};
};

/// One change to a behavior. "The step" is the one that is blamed.
struct Edit {
  enum class Kind {
    insert_first,
    insert_last,
    insert_before,
    insert_alongside,
    replace_steps,
    replace_step,
    remove_step,
    remove_strays,
    remove_cue,
    remove_site,
    remove_condition,
    move_first,
    move_last,
    parallelize_step,
    parallelize_all,
    scale_count,
    scale_group,
    scale_cue,
    supply_condition,
    supply_goal,
  };
  friend constexpr auto names(Kind /*tag*/) {
    return std::array{"insert first",  "insert last",      "insert before",    "insert alongside",
                      "replace steps", "replace step",     "remove step",      "remove strays",
                      "remove cue",    "remove site",      "remove condition", "move first",
                      "move last",     "parallelize step", "parallelize all",  "scale count",
                      "scale group",   "scale cue",        "supply condition", "supply goal"};
  }

  Kind kind = Kind::remove_step;
  std::vector<behaviors::Step> steps;
  int percent = 100;
};

/// A parameter of a fix: a percentage of the most that any of some sensors read in the game.
struct Measure {
  std::string name;
  std::vector<behaviors::Operand> operands;
  int percent = 100;
};

struct Fix {
  std::string name;
  std::string description;
  std::vector<std::string> patterns;
  std::string goal;     ///< If it is named, the fix is only for that goal's behaviors.
  std::string subgoal;  ///< Likewise, only for when a step with that goal is blamed.
  std::vector<Measure> measures;
  std::vector<Edit> edits;
  std::string drive;  ///< In place of edits, a drive to add to the reflexes, as a .lap file has it.
};

/// The first number of the blamed behavior's goal, as a parameter of a fix's steps.
constexpr auto goal_number = "number";

/// What becomes of a fix with an error, such as a goal that only another case base has.
enum class Unfit { refused, left_out };

struct LeftOutFix {
  std::string name;
  std::string error;  ///< As "<source>:<line>:<column>: <cause>".
};

struct Catalog {
  std::vector<Pattern> patterns;
  std::vector<Fix> fixes;
  std::vector<behaviors::Comparison> comparisons;  ///< All that the patterns make, once each.
  std::string text;                                ///< All that has been read.
  /// The first patterns and fixes, which give up their names to an author's own. So a file of
  /// patterns stays good when a release brings more.
  std::size_t bundled_patterns = 0;
  std::size_t bundled_fixes = 0;
  std::vector<LeftOutFix> left_out;

  static constexpr std::tuple released{&Catalog::patterns, &Catalog::fixes, &Catalog::comparisons,
                                       &Catalog::text};

  /// The bundled patterns and fixes, and then those in `files`.
  static Catalog load(const behaviors::Vocabulary& vocabulary,
                      const std::vector<support::Path>& files = {}, Unfit unfit = Unfit::refused);
  /// Errors throw InputError as "<source>:<line>:<column>: <cause>".
  void read(std::string_view more, const std::string& source,
            const behaviors::Vocabulary& vocabulary, Unfit unfit = Unfit::refused);
};

}  // namespace jalad::diagnosis

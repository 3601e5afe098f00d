#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jalad::behaviors {

/// A piece of text as the grammar divides it, before its words are looked up.
struct Syntax {
  enum class Kind {
    file,
    goal,
    maintained,
    priority,
    importance,
    fading,
    when,
    unless,
    within,
    behavior,
    origin,
    also,
    disabled,
    require,
    alive,
    constraint,
    episode,
    engine,
    opposition,
    trial,
    subgoal,
    block,
    action,
    up_to,
    actor,
    taken_from,
    site,
    group,
    place,
    route,
    keeps,
    prefers,
    partners,
    ferries,
    escort,
    share,
    reinforce,
    label,
    after,
    until,
    cue,
    condition,
    conjunction,
    negation,
    comparison,
    chain,  ///< Operands with operators between them. One alone takes the chain's place.
    anchored,
    call,
    pair,
    phrase,  ///< Of a grammar that builds on this one. Its keywords say what it is.
    keyword,
    name,
    parameter,
    number,
    quoted,
  };

  Kind kind = Kind::file;
  std::string text;  ///< Of keywords, names, parameters, numbers and quoted strings.
  int line = 1;
  int column = 1;
  std::vector<Syntax> parts;
};

/// These throw InputError as "<source>:<line>:<column>: expected ...".
Syntax parse_file_syntax(std::string_view text, const std::string& source);
Syntax parse_call_syntax(std::string_view text, const std::string& source);
/// The step is the result's only part.
Syntax parse_step_syntax(std::string_view text, const std::string& source);

}  // namespace jalad::behaviors

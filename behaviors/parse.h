#pragma once

#include <string>
#include <string_view>

#include "behaviors/behavior.h"
#include "behaviors/syntax.h"
#include "behaviors/vocabulary.h"
#include "support/files.h"

namespace jalad::behaviors {

/// Reads goals and behaviors in their text form, and adds the goals to the vocabulary.
/// Errors throw InputError as "<source>:<line>:<column>: <cause>".
Library parse_library(std::string_view text, const std::string& source, Vocabulary& vocabulary);
Library read_library(const support::Path& path, Vocabulary& vocabulary);

/// Reads one goal with its arguments, such as a label in a demonstration.
Call parse_goal(std::string_view text, const std::string& source, const Vocabulary& vocabulary);

/// Reads what headline() wrote. The steps that it names need not exist.
Step parse_headline(const std::string& text, const Vocabulary& vocabulary);

/// Looks up the words in pieces of another text that uses the grammar of behaviors.
struct PartReader {
  const std::string& source;
  const Vocabulary& vocabulary;

  [[noreturn]] void refuse(const Syntax& node, const std::string& cause) const;
  [[nodiscard]] int integer(const Syntax& node, int least, int most) const;
  [[nodiscard]] std::string units(const Syntax& node) const;
  [[nodiscard]] Operand operand(const Syntax& node) const;
  /// The steps among a node's parts. They can use `numbers` as parameters.
  [[nodiscard]] std::vector<Step> steps(const Syntax& node,
                                        const std::vector<std::string>& numbers) const;
};

}  // namespace jalad::behaviors

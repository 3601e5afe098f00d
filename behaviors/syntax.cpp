#include "behaviors/syntax.h"

#include "behaviors/grammar.h"

namespace jalad::behaviors {

Syntax parse_file_syntax(std::string_view text, const std::string& source) {
  return grammar::parse_syntax<grammar::File>(text, source);
}

Syntax parse_call_syntax(std::string_view text, const std::string& source) {
  return grammar::parse_syntax<grammar::LoneCall>(text, source).parts.at(0);
}

Syntax parse_step_syntax(std::string_view text, const std::string& source) {
  return grammar::parse_syntax<grammar::LoneStep>(text, source);
}

}  // namespace jalad::behaviors

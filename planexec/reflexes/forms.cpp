#include "planexec/reflexes/forms.h"

#include <charconv>
#include <cmath>
#include <tao/pegtl.hpp>

#include "support/error.h"

namespace jalad::reflexes {
namespace {

using namespace tao::pegtl;

constexpr std::size_t deepest = 32;

struct Remark : seq<one<';', '#'>, until<at<eolf>>> {};
struct Open : one<'('> {};
struct Close : one<')'> {};
struct Quoted : seq<one<'"'>, until<one<'"'>>> {};
struct Escaped : seq<one<'"'>, until<one<'"'>, opt<one<'\\'>>, any>> {};
struct LoneQuote : one<'"'> {};
// Text that is copied from a web page has no-break spaces.
struct Blank : sor<space, utf8::one<0xA0>> {};
struct Word : plus<not_at<Blank>, not_one<'(', ')', '"', ';', '#'>> {};
template <class Text>
struct File : star<sor<Blank, Remark, Open, Close, Text, LoneQuote, Word>> {};

template <class Rule>
struct Build {
  static void apply(const auto& input, std::vector<Form>& open) {
    const auto at = input.iterator();
    const Place place{static_cast<int>(at.line), static_cast<int>(at.column)};
    const auto fail = [&](const char* cause) { refuse(input.input().source(), place, cause); };
    if constexpr (std::is_same_v<Rule, Open>) {
      if (open.size() > deepest) fail("parentheses nest too deeply");
      open.push_back({.place = place});
    } else if constexpr (std::is_same_v<Rule, Close>) {
      if (open.size() == 1) fail("this ')' closes nothing");
      auto list = std::move(open.back());
      open.pop_back();
      open.back().items.push_back(std::move(list));
    } else if constexpr (std::is_same_v<Rule, Quoted> || std::is_same_v<Rule, Escaped>) {
      open.back().items.push_back(
          {Form::Kind::quoted, {input.begin() + 1, input.end() - 1}, place});
    } else if constexpr (std::is_same_v<Rule, Word>) {
      open.back().items.push_back({Form::Kind::word, input.string(), place});
    } else if constexpr (std::is_same_v<Rule, Remark>) {
      open.front().remarks.push_back({Form::Kind::word, input.string(), place});
    } else if constexpr (std::is_same_v<Rule, LoneQuote>) {
      fail("this quote is never closed");
    }
  }
};

template <class Text>
Form forms_in(std::string_view text, const std::string& source) {
  std::vector<Form> open(1);
  memory_input input(text, source);
  parse<File<Text>, Build>(input, open);
  if (open.size() > 1) refuse(source, open.back().place, "this '(' is never closed");
  return std::move(open[0]);
}

}  // namespace

void refuse(const std::string& source, Place place, const std::string& cause) {
  throw support::InputError("{}:{}:{}: {}", source, place.line, place.column, cause);
}

Form read_forms(std::string_view text, const std::string& source) {
  return forms_in<Quoted>(text, source);
}

Form read_escaped_forms(std::string_view text, const std::string& source) {
  return forms_in<Escaped>(text, source);
}

std::optional<double> number_in(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return stop == end && error == std::errc() && std::isfinite(value) ? std::optional(value)
                                                                     : std::nullopt;
}

}  // namespace jalad::reflexes

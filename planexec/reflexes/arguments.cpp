#include "planexec/reflexes/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace jalad::reflexes {
namespace {

/// The items of a list, with each `,` and `=` as a word of its own.
std::vector<Form> tokens_of(const Form& list) {
  std::vector<Form> tokens;
  for (const auto& item : list.items) {
    if (item.kind != Form::Kind::word) tokens.push_back({item.kind, item.text, item.place});
    for (std::size_t at = 0; item.kind == Form::Kind::word && at < item.text.size();) {
      const auto sign = std::min(item.text.find_first_of(",=", at), item.text.size());
      const auto end = std::max(at + 1, sign);
      tokens.push_back({item.kind,
                        item.text.substr(at, end - at),
                        {item.place.line, item.place.column + static_cast<int>(at)}});
      at = end;
    }
  }
  return tokens;
}

/// Goes through what stands between the parentheses of a call.
class ArgumentReader {
 public:
  ArgumentReader(const Form& list, const std::string& source)
      : tokens_(tokens_of(list)), list_(list.place), source_(source) {}

  Arguments all(bool declaring) {
    Arguments found;
    do {
      const auto place = next_ < tokens_.size() ? tokens_[next_].place : list_;
      const auto fail_if = [&](bool wrong, const std::string& cause) {
        if (wrong) refuse(source_, place, cause);
      };
      Argument one{.value = value()};
      if (one.value.kind == Value::Kind::variable && take("=")) one = {one.value.spelling, value()};
      fail_if(declaring && (one.name.empty() || one.value.kind == Value::Kind::variable),
              "expected a variable with its default, as in vars($size=3)");
      fail_if(one.name.empty() && !found.empty() && !found.back().name.empty(),
              "an argument without a name must come before those with one");
      fail_if(!one.name.empty() && value_of(one.name, found) != nullptr,
              fmt::format("${} is given twice", one.name));
      fail_if(found.size() == most_arguments,
              fmt::format("there can be at most {} of these", most_arguments));
      found.push_back(std::move(one));
    } while (take(","));
    if (next_ < tokens_.size()) fail("',' or ')'");
    return found;
  }

 private:
  [[noreturn]] void fail(const char* expected) const {
    if (next_ == tokens_.size())
      refuse(source_, list_, fmt::format("this list ends before {}", expected));
    const auto& found = tokens_[next_];
    refuse(source_, found.place,
           fmt::format("expected {}, found '{}'", expected,
                       found.kind == Form::Kind::list ? "(" : found.text));
  }

  bool take(std::string_view sign) {
    const bool found = next_ < tokens_.size() && tokens_[next_].kind == Form::Kind::word &&
                       tokens_[next_].text == sign;
    next_ += found ? 1 : 0;
    return found;
  }

  Value value() {
    auto found = next_ < tokens_.size() ? value_in(tokens_[next_]) : std::nullopt;
    if (!found) fail("a value, such as 3, true, nil, \"text\", 'word or $variable");
    ++next_;
    return *found;
  }

  std::vector<Form> tokens_;
  Place list_;
  const std::string& source_;
  std::size_t next_ = 0;
};

void add_code_point(unsigned code, std::string& text) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : 2;
  text += static_cast<char>(std::array{0U, 0xC0U, 0xE0U}.at(more) | code >> 6 * more);
  for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

/// As in Java. Any other backslash stays.
std::string unescaped(std::string_view spelling) {
  constexpr std::string_view escapes = "btnfr'\"\\";
  std::string text;
  for (std::size_t i = 0; i < spelling.size(); ++i) {
    const auto rest = spelling[i] == '\\' ? spelling.substr(i + 1) : "";
    const bool unicode = rest.starts_with('u');
    const auto digits = unicode ? rest.substr(1, 4) : rest.substr(0, rest < "4" ? 3 : 2);
    unsigned code = 0;
    const auto read = std::from_chars(digits.begin(), digits.end(), code, unicode ? 16 : 8);
    if (read.ec == std::errc() && (!unicode || read.ptr - digits.begin() == 4)) {
      add_code_point(code, text);
      i += read.ptr - rest.begin();
    } else if (!rest.empty() && escapes.find(rest[0]) != std::string_view::npos) {
      text += "\b\t\n\f\r'\"\\"[escapes.find(spelling[++i])];
    } else {
      text += spelling[i];
    }
  }
  return text;
}

}  // namespace

std::optional<Value> value_in(const Form& form) {
  using enum Value::Kind;
  if (form.kind == Form::Kind::list) return std::nullopt;
  if (form.kind == Form::Kind::quoted) return Value{text, form.text};
  const auto plain = support::lowercase(form.text);
  if (plain == "nil") return Value{};
  if (plain == "true" || plain == "false") return Value{truth, form.text};
  if (number_in(form.text)) return Value{number, form.text};
  if (form.text.size() < 2 || (plain[0] != '$' && plain[0] != '\'')) return std::nullopt;
  return Value{plain[0] == '$' ? variable : word, form.text.substr(1)};
}

bool holds_arguments(const Form& list, const Name& name) {
  const auto tokens = tokens_of(list);
  const auto first = tokens.empty() ? std::nullopt : value_in(tokens[0]);
  if (!first) return false;
  // Apart from the name, `(true)` is a sense that is called so.
  const bool joined = list.place.line == name.place.line &&
                      list.place.column == name.place.column + std::ssize(name.text);
  return first->kind != Value::Kind::truth || joined ||
         (tokens.size() > 1 && tokens[1].text == ",");
}

Arguments read_arguments(const Form& list, const std::string& source, bool declaring) {
  return ArgumentReader(list, source).all(declaring);
}

const Value* value_of(const std::string& name, const Arguments& variables) {
  const auto found = std::find_if(variables.begin(), variables.end(),
                                  [&](const Argument& one) { return one.name == name; });
  return found != variables.end() ? &found->value : nullptr;
}

Arguments passed(const Arguments& arguments, const Arguments& variables) {
  auto all = arguments;
  for (auto& [name, value] : all) {
    if (value.kind != Value::Kind::variable) continue;
    const auto* known = value_of(value.spelling, variables);
    value = known != nullptr ? *known : Value();
  }
  for (const auto& variable : variables) {
    if (value_of(variable.name, arguments) == nullptr) all.push_back(variable);
  }
  return all;
}

Arguments entered(const Arguments& declared, const Arguments& arguments,
                  const Arguments& variables) {
  const auto given = passed(arguments, variables);
  auto all = declared;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto own = std::find_if(all.begin(), all.end(),
                                  [&](const Argument& one) { return one.name == given[i].name; });
    if (given[i].name.empty()) {
      if (i < declared.size()) all[i].value = given[i].value;
    } else if (own == all.end()) {
      all.push_back(given[i]);
    } else if (i < arguments.size()) {
      own->value = given[i].value;
    }
  }
  return all;
}

support::Json meaning_of(const Value& value) {
  switch (value.kind) {
    case Value::Kind::number: return number_in(value.spelling).value_or(0);
    case Value::Kind::truth: return support::lowercase(value.spelling) == "true";
    case Value::Kind::word: return value.spelling;
    case Value::Kind::text: return unescaped(value.spelling);
    default: return {};
  }
}

}  // namespace jalad::reflexes

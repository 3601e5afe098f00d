#include "planexec/reflexes/lap.h"

#include <cmath>
#include <set>

#include "planexec/reflexes/arguments.h"
#include "support/fields.h"

namespace jalad::reflexes {
namespace {

using support::lowercase;

std::optional<double> number_of(const Form& form) {
  return form.kind == Form::Kind::word ? number_in(form.text) : std::nullopt;
}

bool is_word(const Form& form, std::string_view word) {
  return form.kind == Form::Kind::word && lowercase(form.text) == word;
}

/// The first word of a list, in lower case.
std::string head_of(const Form& form) {
  return !form.items.empty() && form.items[0].kind == Form::Kind::word
             ? lowercase(form.items[0].text)
             : "";
}

/// Goes through the items of one list.
class Cursor {
 public:
  Cursor(const Form& list, const std::string& source, const char* expected,
         Arguments variables = {})
      : list_(list), source_(source), variables_(std::move(variables)) {
    if (list.kind != Form::Kind::list) fail(list, expected);
  }

  /// Through a list among its items.
  [[nodiscard]] Cursor into(const Form& list, const char* expected) const {
    return {list, source_, expected, variables_};
  }

  [[nodiscard]] const Form* peek() const {
    return next_ < list_.items.size() ? &list_.items[next_] : nullptr;
  }

  const Form& take(const char* expected) {
    if (peek() == nullptr)
      refuse(source_, list_.place, fmt::format("this list ends before {}", expected));
    return list_.items[next_++];
  }

  [[noreturn]] void fail(const Form& form, const std::string& expected) const {
    refuse(source_, form.place,
           fmt::format("expected {}, found '{}'", expected,
                       form.kind == Form::Kind::list ? "(" + head_of(form) : form.text));
  }

  void finish() const {
    if (peek() != nullptr) fail(*peek(), "')'");
  }

  Name name(const char* expected) {
    const auto& form = take(expected);
    if (form.kind != Form::Kind::word || is_word(form, "nil")) fail(form, expected);
    return {form.text, form.place};
  }

  /// A name, with its arguments if it has any.
  Name call(const char* expected) {
    auto found = name(expected);
    if (peek() != nullptr && holds_arguments(*peek(), found))
      found.arguments = read_arguments(take(""), source_, false);
    return found;
  }

  /// The name of a part of the plan, with its variables if it has any.
  Name definition() {
    auto found = name("a name");
    if (peek() == nullptr || !is_word(*peek(), "vars")) return found;
    take("");
    const auto& list = take("its variables");
    if (list.kind != Form::Kind::list) fail(list, "variables, as in vars($size=3)");
    variables_ = found.arguments = read_arguments(list, source_, true);
    return found;
  }

  bool nil() {
    const bool found =
        peek() != nullptr &&
        (is_word(*peek(), "nil") || (peek()->kind == Form::Kind::list && peek()->items.empty()));
    next_ += found ? 1 : 0;
    return found;
  }

  std::string comment() {
    if (peek() != nullptr && head_of(*peek()) == "documentation" && peek()->items.size() == 2)
      return take("").items[1].text;
    return peek() != nullptr && peek()->kind == Form::Kind::quoted ? take("").text : "";
  }

  /// A unit with a number, if that comes next.
  std::optional<Span> span(bool certain = false) {
    if (nil() || peek() == nullptr || peek()->kind != Form::Kind::list ||
        head_of(*peek()) == "documentation")
      return std::nullopt;
    const auto& form = *peek();
    const auto unit = support::find_named<TimeUnit>(head_of(form));
    const auto amount = form.items.size() == 2 ? number_of(form.items[1]) : std::nullopt;
    if (!unit && !amount && !certain) return std::nullopt;
    if (!unit && certain && !amount)
      fail(form, "a time such as (seconds 2), or arguments such as (3, \"text\", 'word)");
    if (!unit) fail(form, "a time in hours, minutes, seconds, hz, pm or none");
    if (!amount || *amount < 0)
      refuse(source_, form.place, "a time takes one number, from 0 up, such as (seconds 0.5)");
    ++next_;
    return Span{*unit, *amount};
  }

  Sense sense() {
    if (peek()->kind != Form::Kind::list) return {.name = call("a sense"), .bare = true};
    auto parts = into(take(""), "a sense");
    Sense found{parts.call("a sense's name")};
    if (parts.peek() != nullptr && !parts.nil()) {
      const auto& value = parts.take("");
      if (value.kind == Form::Kind::list || relation_of(value))
        fail(value, "a value, and then the predicate");
      set_value(value, found);
    }
    if (parts.peek() != nullptr) {
      const auto relation = relation_of(*parts.peek());
      if (!relation) fail(*parts.peek(), "one of == != < > <= >=");
      if (found.value.index() != 0) found.relation = *relation;
      parts.take("");
    }
    parts.finish();
    return found;
  }

  Senses senses() {
    Senses all;
    if (nil()) return all;
    for (auto list = into(take("its senses"), "a list of senses"); list.peek() != nullptr;)
      all.push_back(list.sense());
    return all;
  }

  /// A goal or trigger, if that comes next.
  Senses condition(std::string_view word) {
    if (nil() || peek() == nullptr || head_of(*peek()) != word) return {};
    auto parts = into(take(""), "");
    parts.take("");
    auto all = parts.peek() != nullptr ? parts.senses() : Senses();
    if (parts.peek() != nullptr) fail(*parts.peek(), "')', since all senses go in one list");
    return all;
  }

  Element element(bool drive) {
    auto parts = into(take("a drive"), "an element, such as (name (trigger (sense)) act)");
    Element found{parts.name("an element's name").text, parts.condition("trigger"),
                  parts.call("an act, competence or action pattern")};
    if (drive) {
      found.frequency = parts.span(true);
    } else if (!parts.nil() && parts.peek() != nullptr && parts.peek()->kind == Form::Kind::word) {
      const auto& form = parts.take("");
      const auto number = number_of(form);
      if (!number || *number != std::floor(*number) || std::abs(*number) > 1e6)
        fail(form, "a whole number of tries");
      // 0 and -1 both stand for no limit.
      if (*number > 0) found.retries = static_cast<int>(*number);
    }
    found.comment = parts.comment();
    parts.finish();
    return found;
  }

  Levels levels(const char* word) {
    const auto expected = fmt::format("({} ...)", word);
    const auto& form = take(expected.c_str());
    if (head_of(form) != word) fail(form, expected);
    auto list = into(form, "");
    Levels all;
    for (list.take(""); list.peek() != nullptr;) {
      std::vector<Element> level;
      for (auto equals = into(list.take(""), "a list of elements of one priority");
           equals.peek() != nullptr;)
        level.push_back(equals.element(word == std::string_view("drives")));
      if (!level.empty()) all.push_back(std::move(level));
    }
    return all;
  }

  Adoption adoption() {
    constexpr auto expected = "a goal and an action, as in ((goal (done)) (act))";
    Adoption found{definition()};
    auto parts = into(take(expected), expected);
    if (parts.peek() != nullptr && head_of(*parts.peek()) != "goal") fail(*parts.peek(), expected);
    found.goal = parts.condition("goal");
    auto action = into(parts.take("its action"), "an action in parentheses");
    found.action = action.call("an act, competence or action pattern");
    action.finish();
    parts.finish();
    return found;
  }

 private:
  /// Here a word needs no `'`, and so one with `$` is a variable only if it has been declared.
  void set_value(const Form& form, Sense& sense) const {
    const auto value = value_in(form);
    if (const auto number = number_of(form)) {
      sense.value = *number;
    } else if (value && (value->kind != Value::Kind::variable ||
                         value_of(value->spelling, variables_) != nullptr)) {
      sense.value = value->spelling;
      sense.spelled = value->kind;
    } else {
      sense.value = form.text.substr(form.text.starts_with('\'') ? 1 : 0);
    }
  }

  static std::optional<behaviors::Relation> relation_of(const Form& form) {
    if (form.kind != Form::Kind::word) return std::nullopt;
    return support::find_named<behaviors::Relation>(form.text == "=" ? "==" : form.text);
  }

  const Form& list_;
  const std::string& source_;
  Arguments variables_;  // Those that the part of the plan declares.
  std::size_t next_ = 0;
};

void add(const Form& form, Plan& plan, const std::string& source) {
  constexpr auto expected = "(AP, (C, (AD, (DC, (RDC, (SDC, (SRDC or (documentation";
  Cursor parts(form, source, expected);
  const auto head = head_of(form);
  parts.take(expected);
  if (head == "documentation") {
    while (parts.peek() != nullptr && parts.peek()->kind == Form::Kind::quoted)
      plan.documentation.push_back(parts.comment());
  } else if (head == "ap") {
    plan.patterns.push_back({parts.definition(), parts.span(), parts.senses(), parts.comment()});
  } else if (head == "c") {
    plan.competences.push_back({parts.definition(), parts.span(), parts.condition("goal"),
                                parts.levels("elements"), parts.comment()});
  } else if (head == "ad") {
    plan.adoptions.push_back(parts.adoption());
  } else if (head == "dc" || head == "rdc" || head == "sdc" || head == "srdc") {
    if (plan.collection) refuse(source, form.place, "a plan has only one drive collection");
    auto kind = head;
    for (char& letter : kind) letter += 'A' - 'a';
    plan.collection = {kind, parts.name("a name").text, parts.condition("goal"),
                       parts.levels("drives"), parts.comment()};
  } else {
    parts.fail(form, expected);
  }
  parts.finish();
}

Plan plan_in(const Form& file, const std::string& source) {
  if (file.items.empty()) refuse(source, {}, "there is no plan here; one begins with '('");
  Cursor top(file, source, "");
  Plan plan;
  for (Cursor parts(top.take(""), source, "'(' to begin the plan"); parts.peek() != nullptr;)
    add(parts.take(""), plan, source);
  if (top.peek() != nullptr) top.fail(*top.peek(), "nothing after the plan");

  std::set<std::string> taken;
  for (const auto* name : definitions_in(plan)) {
    if (!taken.insert(name->text).second)
      refuse(source, name->place, fmt::format("the name '{}' is taken", name->text));
  }
  return plan;
}

}  // namespace

Form read_plan_forms(std::string_view text, const std::string& source) {
  // The dialects differ over \": it ends a text in pyPOSH's, and is a quote in Pogamut's.
  if (text.find("\\\"") == std::string_view::npos) return read_forms(text, source);
  try {
    auto file = read_forms(text, source);
    plan_in(file, source);
    return file;
  } catch (const support::InputError&) {
    return read_escaped_forms(text, source);
  }
}

Plan parse_plan(std::string_view text, const std::string& source) {
  return plan_in(read_plan_forms(text, source), source);
}

Element parse_drive(std::string_view text, const std::string& source) {
  const auto file = read_forms(text, source);
  Cursor top(file, source, "");
  auto drive = top.element(true);
  top.finish();
  return drive;
}

}  // namespace jalad::reflexes

#pragma once

// The grammar of goals and behaviors, which that of failure patterns builds on. Include this in
// .cpp files only.

#include <tao/pegtl.hpp>

#include "behaviors/syntax.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::behaviors::grammar {

using namespace tao::pegtl;
using Kind = Syntax::Kind;

/// Makes a node of the tree from what `Rules` match.
template <Kind Of, class... Rules>
struct Node : seq<Rules...> {
  static constexpr Kind kind = Of;
};

template <std::size_t Size>
struct Text {
  constexpr Text(const char (&letters)[Size]) { std::copy_n(letters, Size, value); }
  char value[Size]{};
};

/// Once the text has come this far, `Rule` must follow.
template <Text Expected, class Rule>
struct Need : seq<Rule> {
  static constexpr const char* expected = Expected.value;
};

// Text that is copied from a web page has no-break spaces.
struct Blank : sor<space, utf8::one<0xA0>> {};
struct Gap : star<sor<Blank, seq<one<'#'>, until<eolf>>>> {};
struct Letter : sor<alpha, one<'_'>, seq<not_at<Blank>, not_range<0, 127>>> {};
struct NamePart : sor<Letter, digit, one<'-', '/', '.'>> {};

template <Text Spelling, class Indices = std::make_index_sequence<sizeof(Spelling.value) - 1>>
struct Spelled;
template <Text Spelling, std::size_t... Index>
struct Spelled<Spelling, std::index_sequence<Index...>>
    : seq<istring<Spelling.value[Index]...>, not_at<NamePart>> {
  static constexpr const char* spelling = Spelling.value;
};

template <Text Spelling>
struct Word : seq<Spelled<Spelling>, Gap> {};
template <Text... Spelling>
struct Keyword : seq<Node<Kind::keyword, sor<Spelled<Spelling>...>>, Gap> {};
template <char Sign>
struct Mark : seq<one<Sign>, Gap> {};
template <class Item, class Separator = Mark<','>>
struct List : seq<Item, star<Separator, Need<"another item", Item>>> {};

struct Name : seq<Node<Kind::name, Letter, star<NamePart>>, Gap> {};
struct Digits : seq<opt<one<'-'>>, plus<digit>> {};
struct Number
    : seq<Node<Kind::number, Digits, opt<one<'.'>, plus<digit>>, opt<one<'e'>, Digits>>, Gap> {};
struct Parameter
    : seq<one<'$'>, Need<"a parameter's name", Node<Kind::parameter, Letter, star<NamePart>>>,
          Gap> {};
struct Quoted : seq<one<'"'>, Node<Kind::quoted, star<not_one<'"', '\n'>>>,
                    Need<"a closing quote", Mark<'"'>>> {};
using NeedName = Need<"a name", Name>;
using NeedNumber = Need<"a number", Number>;
template <class Item>
struct Parenthesized : seq<Mark<'('>, opt<List<Item>>, Need<"',' or ')'", Mark<')'>>> {};

struct Place : Node<Kind::anchored, Name, opt<Parenthesized<sor<Number, Name>>>,
                    star<Node<Kind::pair, Keyword<"ahead", "behind", "left", "right", "within">,
                              NeedNumber>>> {};
using NeedPlace = Need<"a place, such as choke or way(50)", Place>;

struct Operand;
// Looking ahead must make no nodes.
struct BareName : seq<at<Letter, star<NamePart>, Gap, not_at<one<'(', '+', '-', '*', '/'>>>, Name> {
};
struct Term : seq<sor<BareName, Operand>, opt<Word<"at">, NeedPlace>> {};
struct Call : Node<Kind::call, Name, opt<Parenthesized<Term>>> {};
using NeedGoal = Need<"a goal, such as have(2, farm)", Call>;
struct Pairs : Need<"'('", Parenthesized<Node<Kind::pair, Name, NeedNumber>>> {};

template <char... Signs>
struct Operator : seq<Node<Kind::keyword, one<Signs...>>, Gap> {};
template <class Rule>
using NeedOperand = Need<"a number or sensor", Rule>;
struct Factor
    : sor<Number, Parameter, Call, seq<Mark<'('>, NeedOperand<Operand>, Need<"')'", Mark<')'>>>> {};
struct Product : Node<Kind::chain, Factor, star<Operator<'*', '/'>, NeedOperand<Factor>>> {};
struct Operand : Node<Kind::chain, Product, star<Operator<'+', '-'>, NeedOperand<Product>>> {};
using NeedCount = Need<"a number, $parameter or formula", Operand>;

/// Matches, and takes nothing, before a '(' that holds a comparison and not just a formula.
struct BeforeCondition {
  using rule_t = BeforeCondition;
  using subs_t = empty_list;
  static bool match(const auto& input) {
    const std::string_view text(input.current(), input.size());
    std::size_t depth = 0;
    for (std::size_t i = 0; i < text.size() && text[0] == '('; ++i) {
      if (text[i] == '#') i = std::min(text.find('\n', i), text.size() - 1);
      if (text[i] == '<' || text[i] == '>' || text[i] == '=') return true;
      if (text[i] == '(') ++depth;
      if (text[i] == ')' && --depth == 0) break;
    }
    return false;
  }
};

struct Relation
    : seq<Node<Kind::keyword, sor<seq<one<'<', '>', '=', '!'>, one<'='>>, one<'<', '>'>>>, Gap> {};
struct Comparison : Node<Kind::comparison, Operand, Need<"one of < <= == != >= >", Relation>,
                         NeedOperand<Operand>> {};
struct Alternatives;
using Condition = Need<"a condition, such as count(worker) >= 5", Alternatives>;
struct Test : sor<Node<Kind::negation, Word<"not">, Need<"a condition", Test>>,
                  seq<BeforeCondition, Mark<'('>, Condition, Need<"')'", Mark<')'>>>, Comparison> {
};
struct Conjunction : Node<Kind::conjunction, List<Test, Word<"and">>> {};
struct Alternatives : Node<Kind::condition, List<Conjunction, Word<"or">>> {};

struct Step;
struct Clause
    : sor<Node<Kind::label, Word<"as">, NeedName>,
          Node<Kind::after, Word<"after">, Need<"a step's name", List<Name>>>,
          Node<Kind::cue, Word<"cue">, Condition>, Node<Kind::until, Word<"until">, Condition>> {};
struct Shares : Node<Kind::group, Word<"with">, List<Node<Kind::pair, NeedCount, NeedName>>> {};
struct Detail
    : sor<Node<Kind::up_to, Word<"up">, Need<"'to'", Word<"to">>, NeedCount>,
          Node<Kind::actor, Word<"by">, NeedName>, Node<Kind::taken_from, Word<"off">, NeedName>,
          seq<at<Spelled<"at">, Gap, Spelled<"site">>,
              Node<Kind::site, Word<"at">, Word<"site">, Pairs>>,
          Node<Kind::place, Keyword<"at", "to", "across">, NeedPlace>,
          Node<Kind::route, Word<"via">, NeedPlace, star<Mark<','>, NeedPlace>>, Shares,
          Node<Kind::keeps, Word<"keep">, NeedNumber>,
          Node<Kind::prefers, Word<"prefer">, NeedName>,
          Node<Kind::partners, Word<"for">, Need<"a group's name", List<Name>>>,
          Node<Kind::ferries, Word<"ferry">, NeedNumber>,
          Node<Kind::escort, Word<"escort">, NeedNumber>,
          Node<Kind::share, Word<"share">, NeedNumber>,
          Node<Kind::reinforce, Word<"reinforce">, NeedNumber>> {};
struct Verb : sor<seq<Keyword<"build", "train", "upgrade", "research", "harvest", "attack",
                              "repair", "cast", "autocast">,
                      Need<"what the order is about", sor<Parameter, Name>>>,
                  Keyword<"cut", "move", "patrol", "hold", "withdraw", "wait", "breach">> {};
struct Flow : sor<Keyword<"sequence", "parallel", "queue">,
                  seq<Keyword<"repeat">,
                      sor<seq<Number, Need<"'times'", Word<"times">>>,
                          seq<Need<"'until', or a number and 'times'", Word<"until">>, Condition>>>,
                  seq<Keyword<"group">, opt<not_at<Spelled<"with">>, Node<Kind::label, Name>>,
                      Need<"'with'", Shares>>> {};
using Open = Need<"'{'", Mark<'{'>>;
using Close = Need<"a step or '}'", Mark<'}'>>;
struct Choice;
struct Else : Node<Kind::block, Keyword<"else">, sor<Choice, seq<Open, star<Step>, Close>>> {};
struct Choice : Node<Kind::block, Keyword<"if">, Condition, star<Clause>, Open, star<Step>, Close,
                     opt<Else>> {};
struct Step
    : sor<Choice, Node<Kind::subgoal, Keyword<"achieve", "maintain">, NeedGoal, star<Clause>>,
          Node<Kind::action, Verb, star<sor<Detail, Clause>>>,
          Node<Kind::block, Flow, star<Clause>, Open, star<Step>, Close>> {};

using NeedQuoted = Need<"a quoted name", Quoted>;
struct Circumstance
    : sor<Node<Kind::origin, Word<"from">, NeedQuoted>, Node<Kind::engine, Word<"on">, NeedQuoted>,
          Node<Kind::opposition, Word<"opposition">, NeedNumber>,
          Node<Kind::trial, Word<"against">, NeedQuoted>> {};
struct Episode : Node<Kind::episode, Word<"episode">, NeedGoal, Need<"'outcome'", Word<"outcome">>,
                      NeedNumber, star<Circumstance>, Need<"'in'", Word<"in">>, Pairs> {};
struct Property
    : sor<Node<Kind::origin, Word<"from">, NeedQuoted, Need<"'at'", Word<"at">>, NeedNumber>,
          Node<Kind::also, Word<"also">, Need<"a quoted name", List<Quoted>>>,
          Node<Kind::disabled, Word<"disabled">>, Node<Kind::require, Word<"require">, Condition>,
          Node<Kind::alive, Word<"alive">, Condition>,
          Node<Kind::constraint, Word<"constraint">, Condition>,
          Node<Kind::importance, Word<"importance">, Need<"a goal's name", Name>, NeedNumber>> {};
struct Behavior
    : Node<Kind::behavior, sor<Word<"behavior">, Word<"behaviour">>, NeedName,
           Need<"'for'", Word<"for">>, NeedGoal, Open, star<sor<Property, Step, Episode>>, Close> {
};
struct Trait
    : sor<Node<Kind::maintained, Word<"maintained">>,
          Node<Kind::priority, Word<"priority">, NeedNumber>,
          Node<Kind::importance, Word<"importance">, NeedNumber>,
          Node<Kind::fading, Word<"fading">, NeedNumber>, Node<Kind::when, Word<"when">, Condition>,
          Node<Kind::unless, Word<"unless">, Condition>,
          Node<Kind::within, Word<"within">, NeedNumber>> {};
struct Goal : Node<Kind::goal, Word<"goal">, NeedGoal, star<Trait>, Need<"'means'", Word<"means">>,
                   sor<seq<Word<"done">, not_at<one<'(', '<', '>', '=', '!'>>>, Condition>> {};

struct File : seq<Gap, star<sor<Goal, Behavior>>, Need<"'goal' or 'behavior'", eof>> {};
struct LoneStep : seq<Gap, Need<"a step", Step>, Need<"nothing more", eof>> {};
struct LoneCall : seq<Gap, NeedGoal, Need<"nothing more", eof>> {};

constexpr std::size_t deepest_nesting = 72;

struct Builder {
  std::vector<Syntax> open{
      Syntax()};                    ///< The nodes that have begun and not ended, outermost first.
  std::vector<const char*> starts;  ///< Of their texts.
  const char* tried_at = nullptr;
  std::vector<const char*> tried;  ///< The keywords that could have stood there.

  /// The end of a message about the text that was found.
  [[nodiscard]] std::string suggestion(std::string_view found) const {
    constexpr std::size_t shortest = 4;
    const auto word = found.substr(0, found.find_first_of("({"));
    if (found.data() != tried_at || word.size() < shortest) return "";
    const auto meant = support::nearest(word, {tried.begin(), tried.end()});
    return meant ? fmt::format("; did you mean '{}'?", *meant) : "";
  }
};

[[noreturn]] void refuse(const auto& input, const std::string& cause) {
  const auto at = input.position();
  throw support::InputError("{}:{}:{}: {}", at.source, at.line, at.column, cause);
}

template <class Rule>
struct BuildTree : normal<Rule> {
  static constexpr bool is_node = requires { Rule::kind; };

  static void start(const auto& input, Builder& builder) {
    if constexpr (is_node) {
      if (builder.open.size() > deepest_nesting) refuse(input, "this nests too deeply");
      const auto at = input.iterator();
      builder.open.push_back({.kind = Rule::kind,
                              .line = static_cast<int>(at.line),
                              .column = static_cast<int>(at.column)});
      builder.starts.push_back(input.current());
    } else if constexpr (requires { Rule::spelling; }) {
      if (std::exchange(builder.tried_at, input.current()) != input.current())
        builder.tried.clear();
      builder.tried.push_back(Rule::spelling);
    }
  }
  static void success(const auto& input, Builder& builder) {
    if constexpr (is_node) {
      auto node = std::move(builder.open.back());
      if (node.kind >= Kind::keyword) node.text.assign(builder.starts.back(), input.current());
      builder.open.pop_back();
      builder.starts.pop_back();
      const bool lone = node.kind == Kind::chain && node.parts.size() == 1;
      builder.open.back().parts.push_back(std::move(lone ? node.parts[0] : node));
    }
  }
  static void failure(const auto& input, Builder& builder) {
    if constexpr (is_node) {
      builder.open.pop_back();
      builder.starts.pop_back();
    } else if constexpr (requires { Rule::expected; }) {
      const std::string_view rest(input.current(), std::min<std::size_t>(input.size(), 30));
      const auto found = rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(" \t\n")));
      refuse(input, fmt::format("expected {}, found {}{}", Rule::expected,
                                rest.empty()    ? "the end"
                                : found == "\n" ? "the end of the line"
                                                : fmt::format("'{}'", found),
                                builder.suggestion(found)));
    }
  }
};

template <class Rule>
Syntax parse_syntax(std::string_view text, const std::string& source) {
  Builder builder;
  tao::pegtl::memory_input input(text, source);
  tao::pegtl::parse<Rule, tao::pegtl::nothing, BuildTree>(input, builder);
  return std::move(builder.open[0]);
}

}  // namespace jalad::behaviors::grammar

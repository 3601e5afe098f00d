#include "stratagus_bridge/files/lua_data.h"

#include <charconv>
#include <tao/pegtl.hpp>

#include "support/error.h"

namespace jalad::wargus_files {
namespace {

namespace peg = tao::pegtl;
using support::Json;

constexpr std::size_t deepest_table = 8;

// clang-format off
struct Gap : peg::star<peg::sor<peg::space, peg::seq<peg::two<'-'>, peg::until<peg::eolf>>>> {};
template <char C> struct Sign : peg::seq<peg::one<C>, Gap> {};

struct Number : peg::seq<peg::opt<peg::one<'-'>>, peg::plus<peg::digit>> {};
struct Quoted : peg::seq<peg::one<'"'>, peg::until<peg::one<'"'>,
                         peg::sor<peg::seq<peg::one<'\\'>, peg::not_one<'\n'>>, peg::not_one<'\n'>>>> {};
// The engine writes chat between double brackets as it was typed, closing brackets and all.
struct LongEnd : peg::seq<peg::two<']'>, peg::at<peg::star<peg::blank>, peg::one<',', '}'>>> {};
struct Long : peg::seq<peg::two<'['>, peg::until<LongEnd, peg::not_one<'\n'>>> {};
struct Truth : peg::sor<TAO_PEGTL_KEYWORD("true"), TAO_PEGTL_KEYWORD("false")> {};
struct Table;
struct Key : peg::seq<peg::identifier, peg::at<Gap, peg::one<'='>>> {};
struct Field : peg::seq<peg::opt<Key, Gap, Sign<'='>>, peg::sor<Number, Quoted, Long, Truth, Table>, Gap> {};
struct Open : peg::one<'{'> {};
struct Close : peg::one<'}'> {};
struct Table : peg::seq<Open, Gap, peg::opt<peg::list_tail<Field, Sign<','>>>, Close> {};
struct Name : peg::identifier {};
struct Call : peg::seq<Name, Gap, Sign<'('>, Table, Gap, peg::one<')'>> {};
// clang-format on

struct Builder {
  struct Level {
    Json::Object members;
    std::string key;
  };
  DataCall call;
  std::vector<Level> levels;
  std::size_t reached = 1;  ///< The line of the last thing that made sense.

  void put(Json value) {
    if (levels.empty()) {
      call.table = std::move(value);
    } else {
      levels.back().members.emplace_back(std::exchange(levels.back().key, ""), std::move(value));
    }
  }
};

/// The engine escapes nothing, so a backslash in a Windows path stands for itself. Only
/// the codes that lua_string() writes are read as such.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned code = 0;
    const auto digits = text.substr(i + 1, 3);
    const char* end = digits.data() + digits.size();
    if (text[i] == '\\' && digits.size() == 3 &&
        std::from_chars(digits.data(), end, code).ptr == end &&
        (code < ' ' || code == '"' || code == '\\')) {
      plain += static_cast<char>(code);
      i += 3;
    } else {
      if (text[i] == '\\' && (digits.starts_with('\\') || digits.starts_with('"'))) ++i;
      plain += text[i];
    }
  }
  return plain;
}

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <class Rule>
requires(std::is_same_v<Rule, Name> || std::is_same_v<Rule, Key> || std::is_same_v<Rule, Number> ||
         std::is_same_v<Rule, Quoted> || std::is_same_v<Rule, Long> || std::is_same_v<Rule, Open> ||
         std::is_same_v<Rule, Close> || std::is_same_v<Rule, Truth>) struct Action<Rule> {
  static bool apply(const auto& input, Builder& builder) {
    const std::string_view text = input.string_view();
    builder.reached = input.iterator().line;
    if constexpr (std::is_same_v<Rule, Name>) {
      builder.call = {std::string(text), {}, static_cast<int>(builder.reached)};
    } else if constexpr (std::is_same_v<Rule, Key>) {
      builder.levels.back().key = text;
    } else if constexpr (std::is_same_v<Rule, Number>) {
      std::int64_t number = 0;
      if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
        return false;
      builder.put(number);
    } else if constexpr (std::is_same_v<Rule, Truth>) {
      builder.put(text == "true");
    } else if constexpr (std::is_same_v<Rule, Quoted>) {
      builder.put(unescaped(text.substr(1, text.size() - 2)));
    } else if constexpr (std::is_same_v<Rule, Long>) {
      builder.put(std::string(text.substr(2, text.size() - 4)));
    } else if constexpr (std::is_same_v<Rule, Open>) {
      builder.levels.emplace_back();
      return builder.levels.size() <= deepest_table;
    } else {
      auto level = std::move(builder.levels.back());
      builder.levels.pop_back();
      Json::Array items;
      for (const auto& [key, value] : level.members) {
        if (key.empty()) items.push_back(value);
      }
      // A key without a value, or keys for only some of the values.
      if (!level.key.empty() || (!items.empty() && items.size() != level.members.size()))
        return false;
      builder.put(items.empty() ? Json(std::move(level.members)) : Json(std::move(items)));
    }
    return true;
  }
};

}  // namespace

void read_data_calls(std::string_view text, const std::string& source,
                     const std::function<void(const DataCall&)>& take) {
  peg::memory_input input(text.data(), text.size(), source);
  for (peg::parse<Gap>(input); !input.empty(); peg::parse<Gap>(input)) {
    Builder builder{.reached = input.line()};
    if (!peg::parse<Call, Action>(input, builder)) {
      if (builder.levels.size() > deepest_table) {
        throw support::InputError("{}:{}: tables nest deeper than {} levels", source,
                                  builder.reached, deepest_table);
      }
      throw support::InputError(
          "{}:{}: expected a table of numbers and strings; Jalad reads a log as data, and runs "
          "no Lua in it",
          source, builder.reached);
    }
    take(builder.call);
  }
}

}  // namespace jalad::wargus_files

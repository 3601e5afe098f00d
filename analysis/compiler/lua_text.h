#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace jalad::compiler {

/// A Lua string.
std::string literal(std::string_view text);
/// Whole lines of comment, whatever the text holds.
std::string comment(std::string_view text, const std::string& indent = "");
/// `{ a, b }`.
std::string list_of(const std::vector<std::string>& items);

/// A step of a script's plan. data/script/steps.lua has a function for each verb.
struct LuaStep {
  std::string verb;
  std::string subject;
  std::vector<std::pair<std::string, std::string>> fields;  ///< Their values are Lua.
  std::vector<LuaStep> inner;
  std::string note;

  void set(const std::string& key, std::string lua) { fields.emplace_back(key, std::move(lua)); }
  [[nodiscard]] bool has(std::string_view key) const;
  /// Its note and its table, without a line end after that.
  [[nodiscard]] std::string text(const std::string& indent) const;
};

}  // namespace jalad::compiler

#include "support/lua_libraries.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>

#include "support/lua_meter.h"
#include "support/lua_patterns.h"

// Lua raises errors with longjmp, so nothing here has a destructor.

namespace jalad::support {
namespace {

constexpr std::size_t steps_per_call = 8;

// The upvalues of a metered function.
constexpr int own_function = lua_upvalueindex(1);
constexpr int own_name = lua_upvalueindex(2);
constexpr int own_tariff = lua_upvalueindex(3);

/// What a function pays for, beside the call and what it gives.
struct Tariff {
  /// It reads the strings among its arguments, from this one on, from end to end. 0 for none.
  int reads_from = 1;
  /// The steps that it is about to take beyond that.
  std::size_t (*steps)(lua_State* lua) = nullptr;
  /// In place of calling Lua's own function at once.
  lua_CFunction run = nullptr;
};

void charge_call(lua_State* lua, std::size_t steps) {
  LuaMeter::of(lua).charge(lua, steps, lua_tostring(lua, own_name));
}

int run_own(lua_State* lua) { return lua_tocfunction(lua, own_function)(lua); }

const lua_layout::Value& argument_at(lua_State* lua, int index) {
  return lua_layout::state_of(lua).base[index - 1];
}

const lua_layout::Table& table_argument(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return argument_at(lua, 1).as<lua_layout::Table>();
}

std::string_view text_argument(lua_State* lua, int index) {
  std::size_t length = 0;
  const char* text = luaL_checklstring(lua, index, &length);
  return {text, length};
}

int metered(lua_State* lua) {
  const auto& tariff = *static_cast<const Tariff*>(lua_touserdata(lua, own_tariff));
  const int given = lua_gettop(lua);
  std::size_t steps = steps_per_call + given;
  for (int i = tariff.reads_from; i > 0 && i <= given; ++i) steps += argument_at(lua, i).length();
  charge_call(lua, steps);
  if (tariff.steps != nullptr) charge_call(lua, tariff.steps(lua));
  const int results = tariff.run != nullptr ? tariff.run(lua) : run_own(lua);
  const auto& state = lua_layout::state_of(lua);
  steps = results;
  // A function that reads no string makes none either.
  for (int i = 1; i <= results && tariff.reads_from > 0; ++i)
    steps += state.top[-i].length() / 4 + steps_to_intern(state, state.top[-i]);
  charge_call(lua, steps);
  return results;
}

/// Replaces the function on top of the stack.
void meter_function(lua_State* lua, const char* name, const Tariff& tariff) {
  lua_pushstring(lua, name);
  lua_pushlightuserdata(lua, const_cast<Tariff*>(&tariff));
  lua_pushcclosure(lua, metered, 3);
}

/// A large number can be asked for with all its digits.
std::size_t steps_to_print(lua_State* lua) {
  std::size_t steps = 0;
  for (int i = 1; i <= lua_gettop(lua); ++i) {
    const double size = std::abs(lua_tonumber(lua, i));
    steps += LuaMeter::steps_per_number + (size >= 1 && std::isfinite(size) ? std::ilogb(size) : 0);
  }
  return steps;
}

/// A remainder is found bit by bit.
std::size_t steps_of_fmod(lua_State* lua) {
  const double bits = std::logb(lua_tonumber(lua, 1)) - std::logb(lua_tonumber(lua, 2));
  return bits > 0 && std::isfinite(bits) ? static_cast<std::size_t>(bits) : 0;
}

/// Of making and catching an error, or seeding the generator.
std::size_t steps_of_slow_call(lua_State* /*lua*/) { return 8 * steps_per_call; }

std::size_t steps_to_repeat(lua_State* lua) {
  const auto length = text_argument(lua, 1).size();
  const std::size_t times = std::max(0, luaL_checkint(lua, 2));
  return length == 0 ? times : std::min(times * length, LuaMeter::of(lua).memory_left()) / 4;
}

PatternSearch search_from_third(lua_State* lua) {
  PatternSearch search{text_argument(lua, 1), text_argument(lua, 2)};
  const auto length = std::ssize(search.subject);
  const auto first = luaL_optinteger(lua, 3, 1);
  search.from = std::clamp<lua_Integer>(first < 0 ? first + length + 1 : first, 1, length + 1) - 1;
  return search;
}

std::size_t steps_of_match(lua_State* lua) {
  return steps_to_match(search_from_third(lua), LuaMeter::of(lua).steps_left());
}

std::size_t steps_of_find(lua_State* lua) {
  const auto search = search_from_third(lua);
  const auto pattern = search.pattern.substr(0, search.pattern.find('\0'));
  const bool plain =
      lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos;
  return (plain ? steps_to_find_text : steps_to_match)(search, LuaMeter::of(lua).steps_left());
}

std::size_t steps_of_gsub(lua_State* lua) {
  const auto subject = text_argument(lua, 1);
  const auto wanted = luaL_optint(lua, 4, static_cast<lua_Integer>(subject.size()) + 1);
  const auto replacement = lua_type(lua, 3) == LUA_TSTRING ? lua_objlen(lua, 3) : 0;
  return steps_to_match({.subject = subject,
                         .pattern = text_argument(lua, 2),
                         .matches = static_cast<std::size_t>(std::max(0, wanted)),
                         .steps_per_match = steps_per_call + replacement},
                        LuaMeter::of(lua).steps_left());
}

/// All its matches are paid for at once.
std::size_t steps_of_gmatch(lua_State* lua) {
  const auto subject = text_argument(lua, 1);
  return steps_to_match(
      {subject, text_argument(lua, 2), 0, false, subject.size() + 1, steps_per_call},
      LuaMeter::of(lua).steps_left());
}

/// Lua's own iterator would search the rest of the subject again at each call after its last match.
int next_match(lua_State* lua) {
  LuaMeter::of(lua).charge(lua, steps_per_call, "string.gmatch");
  if (lua_isnil(lua, own_function)) return 0;
  lua_settop(lua, 0);
  lua_pushvalue(lua, own_function);
  lua_call(lua, 0, LUA_MULTRET);
  if (lua_gettop(lua) == 0) {
    lua_pushnil(lua);
    lua_replace(lua, own_function);
  }
  return lua_gettop(lua);
}

int run_gmatch(lua_State* lua) {
  run_own(lua);
  lua_pushcclosure(lua, next_match, 1);
  return 1;
}

std::size_t steps_to_scan(lua_State* lua) { return table_argument(lua).room(); }

std::size_t steps_of_length(lua_State* lua) { return steps_to_measure(lua, 1); }

/// Of the elements from the position in the second argument on, if there is one.
std::size_t steps_to_shift(lua_State* lua, bool positioned) {
  const auto& table = table_argument(lua);
  const auto steps = steps_of_length(lua);
  const auto shifted =
      positioned ? static_cast<long>(lua_objlen(lua, 1)) - luaL_checkint(lua, 2) : 0;
  LuaMeter::of(lua).may_grow(table);
  return steps + std::max(0L, shifted) * (table.entry_count() > 1 ? 8 : 2);
}

std::size_t steps_of_insert(lua_State* lua) { return steps_to_shift(lua, lua_gettop(lua) == 3); }
std::size_t steps_of_remove(lua_State* lua) {
  // A position before the first removes nothing.
  return steps_to_shift(lua, lua_tointeger(lua, 2) >= 1);
}

/// Lua 5.1 itself crashes on a range whose length is beyond an int.
std::size_t steps_of_unpack(lua_State* lua) {
  table_argument(lua);
  const long last = lua_isnoneornil(lua, 3) ? lua_objlen(lua, 1) : luaL_checkint(lua, 3);
  if (last - luaL_optint(lua, 2, 1) >= LUAI_MAXCSTACK)
    luaL_error(lua, "too many results to unpack");
  return steps_of_length(lua);
}

std::size_t steps_of_concat(lua_State* lua) {
  const auto room = static_cast<long>(table_argument(lua).room());
  const long first = luaL_optint(lua, 3, 1);
  const long last = std::min<long>(luaL_optint(lua, 4, lua_objlen(lua, 1)), first + room);
  auto steps = steps_of_length(lua);
  for (auto i = first; i <= last; ++i) {
    lua_rawgeti(lua, 1, static_cast<int>(i));
    steps += lua_type(lua, -1) == LUA_TNUMBER ? LuaMeter::steps_per_number : 4;
    lua_pop(lua, 1);
  }
  return steps;
}

int metered_less(lua_State* lua) {
  LuaMeter::of(lua).charge(
      lua, steps_per_call + std::min(argument_at(lua, 1).length(), argument_at(lua, 2).length()),
      "table.sort");
  lua_pushboolean(lua, lua_lessthan(lua, 1, 2));
  return 1;
}

/// A script's own comparison is counted as it runs.
int run_sort(lua_State* lua) {
  if (lua_istable(lua, 1) && lua_isnoneornil(lua, 2)) {
    lua_settop(lua, 1);
    lua_pushcfunction(lua, metered_less);
  }
  return run_own(lua);
}

std::size_t steps_of_rawget(lua_State* lua) {
  luaL_checkany(lua, 2);
  const auto& table = table_argument(lua);
  LuaMeter::of(lua).may_grow(table);
  return steps_to_find(table, argument_at(lua, 2));
}

std::size_t steps_of_select(lua_State* lua) {
  return lua_gettop(lua) > 0 ? argument_at(lua, 1).length() : 0;
}

/// In the registry: for each table, the key that next() gave last.
constexpr auto cursors = "cursors";

/// It passes over empty places. A walk through a table pays for them all as it begins.
int run_next(lua_State* lua) {
  const auto& table = table_argument(lua);
  lua_settop(lua, 2);
  auto steps = steps_to_find(table, argument_at(lua, 2));
  constexpr std::size_t small = 32;
  if (table.room() <= small) return run_own(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, cursors);
  lua_pushvalue(lua, 1);
  lua_rawget(lua, 3);
  if (lua_isnil(lua, 2) || lua_rawequal(lua, 2, 4) == 0)
    steps += table.room() / LuaMeter::places_per_step;
  charge_call(lua, steps);
  const int results = run_own(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, cursors);
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, -2 - results);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
  return results;
}

/// With the metered next() as its upvalue.
int metered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushvalue(lua, own_function);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

/// The collector keeps its pace, at which its work is counted with the allocations.
int run_collector(lua_State* lua) {
  const std::string_view option = luaL_optstring(lua, 1, "collect");
  if (option.starts_with("set")) return luaL_error(lua, "the collector's pace cannot be set");
  if (option != "count") charge_call(lua, lua_gc(lua, LUA_GCCOUNT, 0) * std::size_t{1024} / 8);
  return run_own(lua);
}

/// Lua's own would run the handler inside the hook that stopped the script, where nothing counts.
int run_xpcall(lua_State* lua) {
  luaL_checkany(lua, 2);
  lua_settop(lua, 2);
  lua_insert(lua, 1);
  const bool succeeded = lua_pcall(lua, 0, LUA_MULTRET, 0) == 0;
  if (!succeeded) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, 2);
    lua_pcall(lua, 1, 1, 0);
  }
  lua_pushboolean(lua, succeeded ? 1 : 0);
  lua_replace(lua, 1);
  return lua_gettop(lua);
}

const Tariff& tariff_of(std::string_view name) {
  static const Tariff usual;
  static const std::map<std::string_view, Tariff> unusual{
      {"assert", {0}},
      {"collectgarbage", {1, nullptr, run_collector}},
      {"next", {0, nullptr, run_next}},
      {"pcall", {0, steps_of_slow_call}},
      {"rawequal", {0}},
      {"rawget", {0, steps_of_rawget}},
      {"rawset", {0, steps_of_rawget}},
      {"select", {0, steps_of_select}},
      {"tostring", {1, steps_to_print}},
      {"type", {0}},
      {"unpack", {2, steps_of_unpack}},
      {"xpcall", {0, steps_of_slow_call, run_xpcall}},
      {"math.fmod", {1, steps_of_fmod}},
      {"math.mod", {1, steps_of_fmod}},
      {"math.randomseed", {1, steps_of_slow_call}},
      {"string.byte", {2}},
      {"string.find", {2, steps_of_find}},
      {"string.format", {1, steps_to_print}},
      {"string.gfind", {2, steps_of_gmatch, run_gmatch}},
      {"string.gmatch", {2, steps_of_gmatch, run_gmatch}},
      {"string.gsub", {2, steps_of_gsub}},
      {"string.len", {2}},
      {"string.match", {2, steps_of_match}},
      {"string.rep", {2, steps_to_repeat}},
      {"string.sub", {2}},
      {"table.concat", {1, steps_of_concat}},
      {"table.foreach", {1, steps_to_scan}},
      {"table.foreachi", {1, steps_of_length}},
      {"table.getn", {1, steps_of_length}},
      {"table.insert", {1, steps_of_insert}},
      {"table.maxn", {1, steps_to_scan}},
      {"table.remove", {1, steps_of_remove}},
      {"table.sort", {1, steps_of_length, run_sort}},
  };
  const auto found = unusual.find(name);
  return found != unusual.end() ? found->second : usual;
}

/// Each function of the table that has this global name.
void meter_library(lua_State* lua, const char* library, const char* prefix) {
  lua_getglobal(lua, library);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    // ipairs() needs its own upvalue, and its work is as small as an instruction's.
    if (!lua_isfunction(lua, -1) || std::string_view(lua_tostring(lua, -2)) == "ipairs") continue;
    const char* name = lua_pushfstring(lua, "%s%s", prefix, lua_tostring(lua, -2));
    lua_pushvalue(lua, -3);
    lua_pushvalue(lua, -3);
    meter_function(lua, name, tariff_of(name));
    lua_rawset(lua, -6);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

}  // namespace

void open_metered_libraries(lua_State* lua) {
  for (const lua_CFunction library : {luaopen_base, luaopen_table, luaopen_string, luaopen_math}) {
    lua_pushcfunction(lua, library);
    lua_call(lua, 0, 0);
  }
  for (const char* name :
       {"dofile", "loadfile", "load", "loadstring", "print", "coroutine", "newproxy"}) {
    lua_pushnil(lua);
    lua_setglobal(lua, name);
  }
  meter_library(lua, "_G", "");
  meter_library(lua, "table", "table.");
  meter_library(lua, "string", "string.");
  meter_library(lua, "math", "math.");

  lua_getglobal(lua, "next");
  lua_pushcclosure(lua, metered_pairs, 1);
  lua_setglobal(lua, "pairs");
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushliteral(lua, "k");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, LUA_REGISTRYINDEX, cursors);
}

}  // namespace jalad::support

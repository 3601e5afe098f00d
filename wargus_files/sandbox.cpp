#include "wargus_files/sandbox.h"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <lua.hpp>

#include "support/error.h"

// Lua raises errors with longjmp, which skips destructors. So the functions that Lua calls keep
// their strings in the Session, and no exception leaves them.

namespace jalad::wargus_files {
namespace {

using support::Json;

constexpr int instructions_per_check = 1000;
constexpr int deepest_result = 32;

struct Session {
  const FileReader& reader;
  SandboxLimits left;
  std::string text;
  std::string name;
};

Session& session_of(lua_State* lua) {
  void* session = nullptr;
  lua_getallocf(lua, &session);
  return *static_cast<Session*>(session);
}

void* allocate(void* data, void* block, std::size_t old_size, std::size_t new_size) {
  auto& left = static_cast<Session*>(data)->left.memory_bytes;
  if (new_size > left + old_size) return nullptr;
  left = left + old_size - new_size;
  if (new_size > 0) return std::realloc(block, new_size);
  std::free(block);
  return nullptr;
}

void count_instructions(lua_State* lua, lua_Debug* /*where*/) {
  if ((session_of(lua).left.instructions -= instructions_per_check) > 0) return;
  // From here on every instruction fails, so that pcall cannot keep a script going.
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
  luaL_error(lua, "the script passed the limit on instructions");
}

enum class Fetch { found, absent, failed };

Fetch fetch(Session& session, const char* name) noexcept {
  try {
    session.name = std::string("@") + name;
    auto text = session.reader(name);
    if (!text) return Fetch::absent;
    // Compiled Lua is not verified, and could break out.
    if (text->starts_with(LUA_SIGNATURE[0]))
      throw support::InputError("{}: compiled Lua is not accepted", name);
    session.text = std::move(*text);
    return Fetch::found;
  } catch (const std::exception& error) {
    session.text = error.what();
    return Fetch::failed;
  }
}

int compile(lua_State* lua) {
  auto& session = session_of(lua);
  const Fetch result = fetch(session, luaL_checkstring(lua, 1));
  if (result == Fetch::absent) return 0;
  if (result == Fetch::failed) {
    lua_pushstring(lua, session.text.c_str());
  } else if (luaL_loadbuffer(lua, session.text.data(), session.text.size(), session.name.c_str()) ==
             0) {
    return 1;
  }
  return lua_error(lua);
}

void open_libraries(lua_State* lua) {
  for (const lua_CFunction library : {luaopen_base, luaopen_table, luaopen_string, luaopen_math}) {
    lua_pushcfunction(lua, library);
    lua_call(lua, 0, 0);
  }
  for (const char* name :
       {"dofile", "loadfile", "load", "loadstring", "print", "coroutine", "newproxy"}) {
    lua_pushnil(lua);
    lua_setglobal(lua, name);
  }
  lua_register(lua, "compile", compile);
}

Json to_json(lua_State* lua, int depth);

Json table_to_json(lua_State* lua, int depth) {
  if (depth > deepest_result || lua_checkstack(lua, 3) == 0)
    throw support::InputError("tables nest too deeply");
  Json::Object object;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) {
      std::string key = lua_tostring(lua, -2);
      object.emplace_back(std::move(key), to_json(lua, depth + 1));
    }
  }
  if (!object.empty()) return object;
  Json::Array array;
  for (int i = 1, size = static_cast<int>(lua_objlen(lua, -1)); i <= size; ++i) {
    lua_rawgeti(lua, -1, i);
    array.push_back(to_json(lua, depth + 1));
    lua_pop(lua, 1);
  }
  return array;
}

/// The value on top of the stack.
Json to_json(lua_State* lua, int depth) {
  switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN: return lua_toboolean(lua, -1) != 0;
    case LUA_TSTRING: return lua_tostring(lua, -1);
    case LUA_TTABLE: return table_to_json(lua, depth);
    case LUA_TNUMBER: {
      const double number = lua_tonumber(lua, -1);
      return std::isfinite(number) ? Json(number) : Json();
    }
    default: return {};
  }
}

}  // namespace

Json run_sandboxed(const support::Path& script, const std::vector<std::string>& arguments,
                   const FileReader& reader, const SandboxLimits& limits) {
  // Memory is limited only while the script runs, because only there is running out an error that
  // can be caught.
  constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max() / 2;
  Session session{reader, {unlimited, limits.instructions}};
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(lua_newstate(allocate, &session),
                                                               lua_close);
  lua_State* lua = state.get();
  open_libraries(lua);
  const auto code = support::read_text(script);
  int status =
      luaL_loadbuffer(lua, code.data(), code.size(), ("@" + script.filename().string()).c_str());
  if (status == 0) {
    for (const auto& argument : arguments) lua_pushstring(lua, argument.c_str());
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, instructions_per_check);
    session.left.memory_bytes = limits.memory_bytes;
    status = lua_pcall(lua, static_cast<int>(arguments.size()), 1, 0);
    session.left.memory_bytes = unlimited;
  }
  if (status == 0) return to_json(lua, 0);
  throw support::InputError(
      "{}", lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "the script failed");
}

}  // namespace jalad::wargus_files

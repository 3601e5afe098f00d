#include "support/sandbox.h"

#include <cmath>

#include "support/error.h"
#include "support/lua_libraries.h"
#include "support/lua_meter.h"

// Lua raises errors with longjmp, which skips destructors. So the functions that Lua calls keep
// their strings in the Session, and no exception leaves them.

namespace jalad::support {
namespace {

constexpr int deepest_result = 32;
/// For each value that passes between a script and its host, and for each question.
constexpr std::size_t steps_per_value = 16;
constexpr std::size_t steps_per_question = 200;

struct Session : LuaMeter {
  explicit Session(const FileReader& given) : reader(given) {}

  const FileReader& reader;
  std::string text;
  std::string name;
  const Oracle* oracle = nullptr;
  Json answer;
};

Session& session_of(lua_State* lua) { return static_cast<Session&>(LuaMeter::of(lua)); }

enum class Fetch { found, absent, failed };

Fetch fetch(Session& session, const char* name) noexcept {
  try {
    session.name = std::string("@") + name;
    auto text = session.reader(name);
    if (!text) return Fetch::absent;
    // Compiled Lua is not verified, and could break out.
    if (text->starts_with(LUA_SIGNATURE[0]))
      throw InputError("{}: compiled Lua is not accepted", name);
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
  if (!session.spend(steps_to_compile(session.text))) {
    lua_pushfstring(lua, "%s: the script passed the limit on instructions, in compiling",
                    lua_tostring(lua, 1));
    return lua_error(lua);
  }
  if (result == Fetch::failed) {
    lua_pushstring(lua, session.text.c_str());
  } else if (luaL_loadbuffer(lua, session.text.data(), session.text.size(), session.name.c_str()) ==
             0) {
    return 1;
  }
  return lua_error(lua);
}

/// A few small tables that hold each other can stand for billions of values.
void pay_to_convert(lua_State* lua, int index) {
  const auto& value = lua_layout::state_of(lua).top[index];
  const auto room = value.type == LUA_TTABLE ? value.as<lua_layout::Table>().room() : 0;
  if (!session_of(lua).spend(steps_per_value + room + value.length() / 4))
    throw InputError("the script passed the limit on instructions, in handing over a table");
}

Json to_json(lua_State* lua, int depth);

Json table_to_json(lua_State* lua, int depth) {
  if (depth > deepest_result || lua_checkstack(lua, 3) == 0)
    throw InputError("tables nest too deeply");
  Json::Object object;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) {
      pay_to_convert(lua, -2);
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
  pay_to_convert(lua, -1);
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

void push(lua_State* lua, const Json& json) {
  luaL_checkstack(lua, 3, "tables nest too deeply");
  session_of(lua).spend(steps_per_value);
  const auto& value = json.value();
  if (const auto* array = std::get_if<Json::Array>(&value)) {
    lua_createtable(lua, static_cast<int>(array->size()), 0);
    for (std::size_t i = 0; i < array->size(); ++i) {
      push(lua, (*array)[i]);
      lua_rawseti(lua, -2, static_cast<int>(i + 1));
    }
  } else if (const auto* object = std::get_if<Json::Object>(&value)) {
    lua_createtable(lua, 0, static_cast<int>(object->size()));
    for (const auto& [key, member] : *object) {
      push(lua, member);
      lua_setfield(lua, -2, key.c_str());
    }
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    lua_pushlstring(lua, text->data(), text->size());
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    lua_pushboolean(lua, *flag ? 1 : 0);
  } else if (json.is_null()) {
    lua_pushnil(lua);
  } else {
    lua_pushnumber(lua, json.number());
  }
}

bool consult(lua_State* lua, Session& session) noexcept {
  const auto allowed = session.allow_memory();
  bool answered = false;
  try {
    Json::Array question(lua_gettop(lua));
    for (auto i = question.size(); i-- > 0; lua_pop(lua, 1)) question[i] = to_json(lua, 0);
    if (session.oracle == nullptr) throw InputError("there is nobody to ask");
    session.answer = (*session.oracle)(question);
    answered = true;
  } catch (const std::exception& error) {
    session.text = error.what();
  }
  session.allow_memory(allowed);
  return answered;
}

int ask(lua_State* lua) {
  auto& session = session_of(lua);
  session.charge(lua, steps_per_question, "asking about the game");
  if (!consult(lua, session)) return luaL_error(lua, "%s", session.text.c_str());
  push(lua, session.answer);
  return 1;
}

/// One Lua state.
class Interpreter {
 public:
  /// With the script's chunk on the stack.
  Interpreter(const Path& script, const FileReader& reader, const SandboxLimits& limits)
      : session_(reader), limits_(limits), state_(session_.new_state(), lua_close) {
    open_metered_libraries(lua());
    lua_register(lua(), "compile", compile);
    lua_register(lua(), "ask", ask);
    const auto code = read_text(script);
    check(luaL_loadbuffer(lua(), code.data(), code.size(),
                          ("@" + script.filename().string()).c_str()));
  }

  [[nodiscard]] lua_State* lua() const { return state_.get(); }

  /// Replaces the function on top of the stack by its result.
  void run(const Json::Array& arguments, const Oracle* oracle = nullptr) {
    for (const auto& argument : arguments) push(lua(), argument);
    session_.start(lua(), limits_);
    session_.oracle = oracle;
    const int status = lua_pcall(lua(), static_cast<int>(arguments.size()), 1, 0);
    session_.allow_memory();
    check(status);
  }

 private:
  void check(int status) const {
    if (status == 0) return;
    const char* cause =
        lua_isstring(lua(), -1) != 0 ? lua_tostring(lua(), -1) : "the script failed";
    if (status == LUA_ERRMEM || session_.exhausted()) throw LimitError("{}", cause);
    throw InputError("{}", cause);
  }

  Session session_;
  SandboxLimits limits_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace

Json run_sandboxed(const Path& script, const std::vector<std::string>& arguments,
                   const FileReader& reader, const SandboxLimits& limits) {
  Interpreter interpreter(script, reader, limits);
  interpreter.run({arguments.begin(), arguments.end()});
  return to_json(interpreter.lua(), 0);
}

struct Script::Machine {
  Machine(const Path& script, FileReader given, const SandboxLimits& limits)
      : reader(std::move(given)), interpreter(script, reader, limits) {}

  FileReader reader;
  Interpreter interpreter;
};

Script::Script(const Path& script, FileReader reader, const SandboxLimits& limits)
    : machine_(std::make_shared<Machine>(script, std::move(reader), limits)) {
  machine_->interpreter.run({});
}

Json Script::call(const Json::Array& arguments, const Oracle& oracle) {
  lua_State* lua = machine_->interpreter.lua();
  lua_settop(lua, 1);
  lua_pushvalue(lua, 1);
  machine_->interpreter.run(arguments, &oracle);
  return to_json(lua, 0);
}

}  // namespace jalad::support

#pragma once

// How Lua 5.1 begins its objects in memory, as far as the sandbox reads them. Lua's interface does
// not say which instruction comes next, nor how much room a table has, and both decide how long an
// instruction takes. Nothing is written through these, and Lua 5.1 no longer changes.

#include <cstddef>
#include <cstdint>
#include <lua.hpp>

static_assert(LUA_VERSION_NUM == 501);

namespace jalad::support::lua_layout {

struct String {
  void* next;  ///< Among those with the same place in Strings.
  std::uint8_t type, color, keyword;
  unsigned hash;
  std::size_t length;
};

struct Value {
  union {
    const void* object;
    lua_Number number;
  };
  int type;

  template <class Object>
  [[nodiscard]] const Object& as() const {
    return *static_cast<const Object*>(object);
  }
  /// 0 unless it is a string.
  [[nodiscard]] std::size_t length() const { return type == LUA_TSTRING ? as<String>().length : 0; }
};

struct Entry {
  Value value;
  Value key;
  const Entry* next;  ///< Among those whose keys have the same place.
};

struct Table {
  void* next;
  std::uint8_t type, color, absent_metamethods, log2_entries;
  void* metatable;
  const Value* array;
  const Entry* entries;
  void* free_entry;
  void* gray;
  int array_size;

  [[nodiscard]] std::size_t entry_count() const { return std::size_t{1} << log2_entries; }
  [[nodiscard]] std::size_t room() const { return array_size + entry_count(); }
};

struct Prototype {
  void* next;
  std::uint8_t type, color;
  const Value* constants;
};

struct Function {
  void* next;
  std::uint8_t type, color, is_c, upvalues;
  void* gray;
  const Table* globals;
  const Prototype* prototype;
};

struct Frame {
  const Value* base;
  const Value* function;
};

/// Every string there is.
struct Strings {
  const String* const* places;
  std::uint32_t count;
  int size;
};

enum class Operation : std::uint8_t {
  get_global = 5,
  get_field,
  set_global,
  set_field = 9,
  get_method = 11,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  power,
  negate,
  length = 20,
  join,
  less = 24,
  at_most,
  call = 28,
  tail_call,
  give_back,
  begin_loop = 32,
  varargs = 37,
};

struct Instruction {
  /// In `b` or `c`, it marks a constant in place of a register.
  static constexpr unsigned constant = 256;

  std::uint32_t bits;

  [[nodiscard]] Operation operation() const { return static_cast<Operation>(bits & 63); }
  [[nodiscard]] unsigned a() const { return (bits >> 6) & 255; }
  [[nodiscard]] unsigned b() const { return bits >> 23; }
  [[nodiscard]] unsigned c() const { return (bits >> 14) & 511; }
  /// `b` and `c` as one number.
  [[nodiscard]] unsigned wide() const { return bits >> 14; }
};

struct State {
  void* next;
  std::uint8_t type, color, status;
  const Value* top;
  const Value* base;  ///< The registers of a Lua function, or the arguments of a C function.
  const Strings* strings;
  const Frame* frame;
  const Instruction* following;  ///< In a hook, the one after that which is about to run.

  [[nodiscard]] const Function& function() const { return frame->function->as<Function>(); }
  [[nodiscard]] const Value& operand(unsigned place) const {
    return place < Instruction::constant
               ? base[place]
               : function().prototype->constants[place - Instruction::constant];
  }
};

inline const State& state_of(const lua_State* lua) { return *reinterpret_cast<const State*>(lua); }

}  // namespace jalad::support::lua_layout

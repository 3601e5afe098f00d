#pragma once

// Counts what a script does, and stops it at its limits. One instruction can join or compare
// megabytes, and one library call can search for ever, so beside the instructions the meter counts
// *steps*: the work inside them, in parts of about ten nanoseconds. It never reads a clock.

#include <limits>

#include "support/lua_layout.h"
#include "support/sandbox.h"

namespace jalad::support {

class LuaMeter {
 public:
  /// So many are copied or allocated in a step.
  static constexpr std::size_t bytes_per_step = 32;
  /// So many of a table's places are looked through in a step.
  static constexpr std::size_t places_per_step = 4;
  /// For turning a number into a string.
  static constexpr std::size_t steps_per_number = 40;

  /// A state whose memory this counts. The meter must outlive it.
  lua_State* new_state();
  static LuaMeter& of(lua_State* lua);

  /// Gives the state the limits anew.
  void start(lua_State* lua, const SandboxLimits& limits);
  /// Sets the memory that is left, and gives what it was. Memory is limited only while a script
  /// runs, because only there is running out an error that can be caught.
  std::size_t allow_memory(std::size_t bytes = unlimited);

  /// False once the steps have run out.
  bool spend(std::size_t steps);
  /// Likewise, but raises a Lua error that names the line and the `activity`.
  void charge(lua_State* lua, std::size_t steps, const char* activity);
  /// Whether the instructions or the steps have run out.
  [[nodiscard]] bool exhausted() const { return instructions_ < 0 || steps_ == 0; }
  [[nodiscard]] std::size_t steps_left() const { return steps_; }
  [[nodiscard]] std::size_t memory_left() const { return memory_; }

  /// Says that a key may be added to this table next. If Lua then allocates, it has gone through
  /// the whole table to rearrange it.
  void may_grow(const lua_layout::Table& table) { growing_ = table.room(); }

 private:
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max() / 2;

  static void* allocate(void* data, void* block, std::size_t old_size, std::size_t new_size);
  static void before_instruction(lua_State* lua, lua_Debug* where);
  std::size_t steps_of(const lua_layout::State& state);

  std::size_t memory_ = unlimited;
  std::size_t steps_ = unlimited;
  long instructions_ = 0;
  std::size_t growing_ = 0;
  /// Just after the last instruction, if that joined strings.
  const lua_layout::Instruction* join_ = nullptr;
};

/// The steps that Lua took to find a key among those that have the same hash.
std::size_t steps_to_find(const lua_layout::Table& table, const lua_layout::Value& key);
/// Likewise to find out whether a value, if it is a string, was there already.
std::size_t steps_to_intern(const lua_layout::State& state, const lua_layout::Value& made);
/// To compile a text.
std::size_t steps_to_compile(std::string_view code);
/// For `#`.
std::size_t steps_to_measure(lua_State* lua, int index);

}  // namespace jalad::support

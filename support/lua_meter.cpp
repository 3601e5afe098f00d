#include "support/lua_meter.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <utility>

namespace jalad::support {
namespace {

using lua_layout::Operation;

/// A script gets these steps, and one more for each instruction that it may run.
constexpr std::size_t least_steps = 20'000'000;
/// Chance alone puts no more keys in one place. Leaving them uncounted keeps the count free of
/// addresses, which differ from run to run.
constexpr std::size_t usual_collisions = 16;

template <class Link>
std::size_t collisions(const Link* link) {
  std::size_t count = 0;
  for (; link != nullptr; link = static_cast<const Link*>(link->next)) ++count;
  return count > usual_collisions ? count : 0;
}

std::size_t steps_to_index(const lua_layout::Table& table, const lua_layout::Value& key) {
  // A metatable can lead on through a hundred more tables.
  constexpr std::size_t steps_per_metatable = 32;
  return steps_to_find(table, key) + (table.metatable != nullptr ? steps_per_metatable : 0);
}

std::size_t steps_to_index(const lua_layout::Value& table, const lua_layout::Value& key) {
  return table.type == LUA_TTABLE ? steps_to_index(table.as<lua_layout::Table>(), key) : 0;
}

std::size_t steps_to_join(const lua_layout::Value* first, const lua_layout::Value* last) {
  std::size_t steps = 0;
  for (const auto* part = first; part <= last; ++part)
    steps += part->type == LUA_TNUMBER ? LuaMeter::steps_per_number
                                       : 2 + part->length() / LuaMeter::bytes_per_step;
  return steps;
}

const char* activity_of(Operation operation) {
  if (operation == Operation::join) return "joining strings";
  if (operation == Operation::less || operation == Operation::at_most) return "comparing strings";
  return "work on strings and tables";
}

/// At the line of the innermost Lua function.
void stop_script(lua_State* lua, const char* activity) {
  lua_Debug where{};
  for (int level = 0; where.currentline <= 0 && lua_getstack(lua, level, &where) != 0; ++level)
    lua_getinfo(lua, "Sl", &where);
  lua_pushfstring(lua, "%s:%d: the script passed the limit on instructions%s%s", where.short_src,
                  where.currentline, *activity != 0 ? ", in " : "", activity);
  lua_error(lua);
}

}  // namespace

std::size_t steps_to_find(const lua_layout::Table& table, const lua_layout::Value& key) {
  const auto last = table.entry_count() - 1;
  if (last < usual_collisions) return 0;
  if (key.type == LUA_TSTRING)
    return collisions(&table.entries[key.as<lua_layout::String>().hash & last]);
  if (key.type != LUA_TNUMBER) return 0;
  const auto bits = std::bit_cast<std::uint64_t>(key.number);
  return collisions(&table.entries[static_cast<std::uint32_t>(bits + (bits >> 32)) % last]);
}

std::size_t steps_to_intern(const lua_layout::State& state, const lua_layout::Value& made) {
  if (made.type != LUA_TSTRING) return 0;
  const auto& text = made.as<lua_layout::String>();
  return collisions(state.strings->places[text.hash & (state.strings->size - 1)]) *
         (1 + text.length / LuaMeter::bytes_per_step);
}

std::size_t steps_to_measure(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return 0;
  // Lua doubles an index until it finds nil, and if that is too far, counts from 1.
  const auto& table = lua_layout::state_of(lua).base[index - 1].as<lua_layout::Table>();
  if (table.entry_count() == 1) return 0;
  auto farthest = static_cast<unsigned>(table.array_size) + 1;
  farthest <<= std::countl_zero(farthest) - 1;
  lua_rawgeti(lua, index, static_cast<int>(farthest));
  const bool counts = !lua_isnil(lua, -1);
  lua_pop(lua, 1);
  return counts ? table.room() : table.log2_entries;
}

std::size_t steps_to_compile(std::string_view code) {
  // Each of these words makes Lua go through the jumps of those before it, at worst all of them.
  std::size_t jumps = 0;
  const auto is_letter = [&](std::size_t at) {
    return at < code.size() && std::isalpha(static_cast<unsigned char>(code[at])) != 0;
  };
  for (const std::string_view word : {"and", "or", "elseif", "break"}) {
    for (auto at = code.find(word); at != std::string_view::npos; at = code.find(word, at + 1))
      jumps += is_letter(at - 1) || is_letter(at + word.size()) ? 0 : 1;
  }
  return code.size() + jumps * jumps / 6;
}

lua_State* LuaMeter::new_state() { return lua_newstate(allocate, this); }

LuaMeter& LuaMeter::of(lua_State* lua) {
  void* meter = nullptr;
  lua_getallocf(lua, &meter);
  return *static_cast<LuaMeter*>(meter);
}

void LuaMeter::start(lua_State* lua, const SandboxLimits& limits) {
  memory_ = limits.memory_bytes;
  instructions_ = limits.instructions;
  steps_ = least_steps + std::max(0L, limits.instructions);
  join_ = nullptr;
  lua_sethook(lua, before_instruction, LUA_MASKCOUNT, 1);
}

std::size_t LuaMeter::allow_memory(std::size_t bytes) { return std::exchange(memory_, bytes); }

bool LuaMeter::spend(std::size_t steps) {
  steps_ -= std::min(steps_, steps);
  return steps_ > 0;
}

void LuaMeter::charge(lua_State* lua, std::size_t steps, const char* activity) {
  if (!spend(steps)) stop_script(lua, activity);
}

/// The collector works in proportion to what is allocated, so this counts it too.
void* LuaMeter::allocate(void* data, void* block, std::size_t old_size, std::size_t new_size) {
  constexpr std::size_t steps_per_block = 4;
  auto& meter = *static_cast<LuaMeter*>(data);
  if (new_size > meter.memory_ + old_size) return nullptr;
  meter.memory_ = meter.memory_ + old_size - new_size;
  if (new_size == 0) {
    std::free(block);
    return nullptr;
  }
  meter.spend(steps_per_block + new_size / bytes_per_step +
              std::exchange(meter.growing_, 0) / places_per_step);
  return std::realloc(block, new_size);
}

/// Once a limit is passed every instruction fails, so that pcall cannot keep a script going.
void LuaMeter::before_instruction(lua_State* lua, lua_Debug* /*where*/) {
  auto& meter = of(lua);
  const auto& state = lua_layout::state_of(lua);
  const auto next = state.following[-1];
  if (--meter.instructions_ < 0) stop_script(lua, "");
  const auto steps = next.operation() == Operation::length
                         ? steps_to_measure(lua, static_cast<int>(next.b()) + 1)
                         : 0;
  if (!meter.spend(steps + meter.steps_of(state))) stop_script(lua, activity_of(next.operation()));
}

std::size_t LuaMeter::steps_of(const lua_layout::State& state) {
  const auto next = state.following[-1];
  const auto* first = state.base + next.a();
  growing_ = 0;
  if (std::exchange(join_, nullptr) == state.following - 1)
    spend(steps_to_intern(state, state.base[state.following[-2].a()]));
  switch (next.operation()) {
    case Operation::set_global: may_grow(*state.function().globals); [[fallthrough]];
    case Operation::get_global:
      return steps_to_index(*state.function().globals,
                            state.function().prototype->constants[next.wide()]);
    case Operation::get_field:
    case Operation::get_method:
      return steps_to_index(state.base[next.b()], state.operand(next.c()));
    case Operation::set_field:
      if (first->type == LUA_TTABLE) may_grow(first->as<lua_layout::Table>());
      return steps_to_index(*first, state.operand(next.b()));
    // Arithmetic reads a string as a number.
    case Operation::add:
    case Operation::subtract:
    case Operation::multiply:
    case Operation::divide:
    case Operation::modulo:
    case Operation::power:
      return state.operand(next.b()).length() + state.operand(next.c()).length();
    case Operation::negate: return state.base[next.b()].length();
    case Operation::begin_loop: return first[0].length() + first[1].length() + first[2].length();
    case Operation::less:
    case Operation::at_most:
      return std::min(state.operand(next.b()).length(), state.operand(next.c()).length());
    case Operation::join:
      join_ = state.following;
      return steps_to_join(state.base + next.b(), state.base + next.c());
    // With a `b` of 0, these pass on any number of values.
    case Operation::call:
    case Operation::tail_call:
    case Operation::give_back: return next.b() == 0 ? (state.top - first) / places_per_step : 0;
    case Operation::varargs: return (state.base - state.frame->function) / places_per_step;
    default: return 0;
  }
}

}  // namespace jalad::support

#pragma once

struct lua_State;

namespace jalad::support {

/// Opens the base, table, string and math libraries, without what reaches files or the system. Each
/// function is still Lua's own, and pays the state's LuaMeter for its work.
void open_metered_libraries(lua_State* lua);

}  // namespace jalad::support

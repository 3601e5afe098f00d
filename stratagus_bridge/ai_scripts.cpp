#include "stratagus_bridge/ai_scripts.h"

#include <set>

#include "stratagus_bridge/script_name.h"
#include "support/error.h"
#include "support/installation.h"

namespace jalad::stratagus_bridge {

using wargus_files::lua_string;

wargus_files::LogHeader game_header(const game::Setup& setup, const std::string& map) {
  auto header = wargus_files::replay_header(setup, map);
  for (auto& player : header.players) {
    auto script = ScriptName::of(player.script);
    if (!script) continue;
    if (script->file.empty()) throw support::InputError("name a file after '{}'", script_prefix);
    script->file = std::filesystem::absolute(script->file);
    player.script = script->player();
  }
  return header;
}

AiScripts::AiScripts(const wargus_files::LogHeader& header) {
  std::set<std::string> taken;
  for (const auto& player : header.players) {
    const auto script = ScriptName::of(player.script);
    if (!script || !taken.insert(player.script).second) continue;
    const auto text = support::read_text(script->file, support::largest_small_file);
    list_ += fmt::format("{{ player = {}, file = {}, ai = {}, text = {} }},\n",
                         lua_string(player.script), lua_string(script->file.string()),
                         script->ai.empty() ? "nil" : lua_string(script->ai), lua_string(text));
  }
}

std::string AiScripts::settings() const { return fmt::format("scripts = {{{}}},", list_); }

std::string AiScripts::preamble() const {
  if (list_.empty()) return "";
  return fmt::format(R"({}
local define = (function()
{}end)()
for _, script in ipairs({{
{}}}) do
  local globals = setmetatable({{}}, {{ __index = _G }})
  globals._G = globals
  define(script, globals, function(action) return action end, error)
end
{}
)",
                     wargus_files::scripts_begin,
                     support::read_text(support::bundled("stratagus_bridge/lua/ai_definition.lua")),
                     list_, wargus_files::scripts_end);
}

}  // namespace jalad::stratagus_bridge

-- What an AI script sees of the engine: all of the game, and nothing of the system.
local report, captured = ...

local HIDDEN = {}
for name in ([[
  debug dofile io loadfile LoadBuffer module package require tolua
  AiProcessorEnd AiProcessorSetup AiProcessorStep NetworkDiscoverServers
  DeleteSaveGame Exit ListDirectory ListDirsInDirectory ListFilesInDirectory ListFilesystem
  LoadGame RestartStratagus SaveGame SavePreferences SaveReplay SaveStratagusMap StartEditor
  StartMap StartReplay StartSavedGame
  JaladBeat JaladLook Log ReplayLog SavedGameInfo
]]):gmatch("%S+") do
  HIDDEN[name] = true
end

-- The engine crashes on a name that it does not know.
local TAKE_A_TYPE = { "AiGetPendingBuilds", "AiNeed", "AiSet", "AiUpgradeTo", "AiWait" }

local function check_type(name)
  if type(name) ~= "userdata" and not captured.units[name] then
    error("there is no type of unit '" .. tostring(name) .. "'", 0)
  end
end

local function add_checks(globals)
  for _, name in ipairs(TAKE_A_TYPE) do
    globals[name] = function(...)
      check_type((...))
      return _G[name](...)
    end
  end
  function globals.GetPlayerData(...)
    local _, field, name = ...
    if field == "UnitTypesCount" or field == "UnitTypesAiActiveCount" then
      check_type(name)
    end
    return GetPlayerData(...)
  end
  function globals.AiResearch(name)
    if type(name) ~= "string" or not CUpgrade:Get(name) then
      error("there is no upgrade '" .. tostring(name) .. "'", 0)
    end
    return AiResearch(name)
  end
end

-- Code that a script loads has the script's globals too.
local function add_loaders(globals)
  local function confined(chunk, cause)
    return chunk and setfenv(chunk, globals), cause
  end
  function globals.loadstring(text, name)
    if text:byte() == 27 then
      return nil, "compiled Lua is not run"
    end
    return confined(loadstring(text, name))
  end
  function globals.Load(name)
    local inside = not name:find("..", 1, true) and loadfile(LibraryPath() .. "/" .. name)
    if not inside then
      error("'" .. name .. "' is no script in Wargus's data folder; put its text in this file", 0)
    end
    return confined(inside)()
  end
  function globals.getfenv()
    return globals
  end
  function globals.setfenv(target, environment)
    if type(target) == "number" and target > 0 then
      target = debug.getinfo(target + 1, "f").func
    end
    if type(target) ~= "function" or getfenv(target) == _G then
      error("setfenv can change only this script's own functions", 0)
    end
    return setfenv(target, environment)
  end
  globals.load = function() error("load is not available; use loadstring", 0) end
end

-- `guarded` wraps what the engine will call, and `watch` has a coroutine's time counted.
return function(guarded, watch)
  local globals = {
    os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time },
    coroutine = setmetatable({}, { __index = function(_, name) return coroutine[name] end }),
  }
  globals._G = globals
  for _, maker in ipairs({ "create", "wrap" }) do
    globals.coroutine[maker] = function(body)
      return coroutine[maker](function(...)
        watch()
        return body(...)
      end)
    end
  end
  function globals.print(...)
    local words = {}
    for index = 1, select("#", ...) do
      words[index] = tostring((select(index, ...)))
    end
    report.send({ printed = table.concat(words, "\t") })
  end
  function globals.AddTrigger(condition, action)
    return AddTrigger(guarded(condition), guarded(action))
  end
  add_checks(globals)
  add_loaders(globals)
  return setmetatable(globals, {
    __index = function(_, name)
      if not HIDDEN[name] then
        return _G[name]
      end
    end,
  })
end

-- The globals that a map's Lua finds, apart from the calls that Jalad applies. It returns them, a
-- function that gives what has been left out since it was last called, and one that adds to that.

local MOST_NAMED = 12

local left_out, named = {}, {}

local function leave_out(what)
  if not named[what] and #left_out < MOST_NAMED then
    named[what] = true
    left_out[#left_out + 1] = what
  end
end

local function take_left_out()
  local taken = left_out
  left_out = {}
  return taken
end

local function nothing() end

local globals = {
  assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, select = select,
  tonumber = tonumber, tostring = tostring, type = type, unpack = unpack,
  math = {}, string = string, table = {}, _ = tostring,
  Editor = { Running = 0 }, EditorNotRunning = 0, GameCycle = 0, PlayerMax = 16,
  GameSettings = { Difficulty = -1, GameType = -1, NumUnits = -1, Resources = -1 },
  IsNetworkGame = function() return false end,
  IsReplayGame = function() return false end,
}
for _, name in ipairs({ "abs", "ceil", "floor", "fmod", "max", "min", "sqrt" }) do
  globals.math[name] = math[name]
end
for _, name in ipairs({ "concat", "getn", "insert", "remove", "sort" }) do
  globals.table[name] = rawget(table, name)
end

-- These change only what is shown or heard, or which AI of Stratagus plays.
for name in ([[
  AddMessage AddObjective Briefing CenterMap DebugMessage DebugPrint DefineAi DefineMapSetup
  GameDefinitionSetup MapUnitsInit PlayMusic PlaySound print RevealMap SetAiType SetFogOfWar
  SetMapSound SetObjectives ShowMapLocation StopMusic
]]):gmatch("%a+") do
  globals[name] = nothing
end

-- The first words of the other calls of Stratagus and Wargus that do something and give nothing.
local VERBS = {
  Acquire = true, Add = true, Allow = true, Change = true, Damage = true, Define = true,
  Kill = true, Move = true, Order = true, Remove = true, Set = true, Transform = true,
}

return setmetatable(globals, {
  __index = function(_, name)
    if type(name) == "string" and VERBS[name:match("^(%u%l+)%u")] then
      return function() leave_out(name) end
    end
  end,
}), take_left_out, leave_out

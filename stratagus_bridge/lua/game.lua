-- Starts a game that Jalad commands.

local settings, load_part = ...

local report = load_part("report")
local observe = load_part("observe", settings, report, load_part)
local beat = load_part("beat", settings, report, observe)

local stock_ais = {}
local define_ai = DefineAi
function DefineAi(name, ...)
  stock_ais[#stock_ais + 1] = name
  return define_ai(name, ...)
end

local spells = {} -- In the order of the engine's numbers for them.
local define_spell = DefineSpell
function DefineSpell(name, ...)
  if not spells[name] then
    spells[name] = true
    spells[#spells + 1] = name
  end
  return define_spell(name, ...)
end

JaladBeat = report.guarded(beat.run)

function CustomStartup()
  -- A map is a Lua program, and has no business with the system.
  for _, name in ipairs({ "execute", "remove", "rename" }) do
    rawset(os, name, nil)
  end
  -- Jalad judges the game. Wargus's own triggers would open a dialog and wait.
  function SinglePlayerTriggers() end
  MapLoaded = report.guarded(beat.define_timers)
  GameStarting = report.guarded(function()
    if not settings.watch then
      FastForwardCycle = 2 ^ 31 - 1
    end
    collectgarbage("setpause", 400) -- Each collection walks all of Wargus's tables.
    beat.start()
  end)
  Preference.PauseOnLeave = false

  report.send({ version = GetStratagusVersion(), stock_ais = stock_ais, spells = spells })
  InitGameSettings()
  InitGameVariables()
  StartReplay("~start.log", false)
  report.send({ error = "the game was ended in the engine" })
end

Load("scripts/stratagus.lua")

-- What every script that runs a game does first. It must be loaded before Wargus's own scripts.
local report = ...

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

-- To be called from CustomStartup.
return function()
  -- A map is a Lua program, and has no business with the system.
  for _, name in ipairs({ "execute", "remove", "rename" }) do
    rawset(os, name, nil)
  end
  Preference.PauseOnLeave = false
  collectgarbage("setpause", 400) -- Each collection walks all of Wargus's tables.
  report.send({ version = GetStratagusVersion(), stock_ais = stock_ais, spells = spells })
  InitGameSettings()
  InitGameVariables()
end

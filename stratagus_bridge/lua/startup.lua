-- What every script that runs a game does first. It must be loaded before Wargus's own scripts.
local settings, report, load_part = ...

local captured = load_part("capture")

local stock_ais = {}
local define_ai = DefineAi
function DefineAi(name, ...)
  stock_ais[#stock_ais + 1] = name
  return define_ai(name, ...)
end

local presets = load_part("presets", report, stock_ais)

-- To be called from CustomStartup, perhaps with more to do when the map has loaded.
return function(on_map_loaded)
  -- A map is a Lua program, and has no business with the system.
  for _, name in ipairs({ "execute", "remove", "rename" }) do
    rawset(os, name, nil)
  end
  Preference.PauseOnLeave = false
  collectgarbage("setpause", 400) -- Each collection walks all of Wargus's tables.
  local own_ais = { unpack(stock_ais) }
  load_part("ai_scripts", report, captured, load_part)(settings.scripts or {})
  InitGameSettings()
  InitGameVariables()
  report.send({
    version = GetStratagusVersion(),
    stock_ais = own_ais,
    spells = { unpack(captured.spells) },
    types = load_part("describe", captured),
  })
  presets.watch_map()
  MapLoaded = report.guarded(function()
    presets.apply()
    if on_map_loaded then
      on_map_loaded()
    end
  end)
end

-- Reports the rules that the data folder's scripts define.

local _, load_part = ...

local report = load_part("report")
local captured = load_part("capture")

CustomStartup = report.guarded(function()
  InitGameSettings()
  InitGameVariables()
  local types = load_part("describe", captured)
  local spells, traits = load_part("magic", captured)(types)
  report.send({
    spells = spells,
    traits = traits,
    origin = wargus.Name .. " " .. wargus.Version .. " (" .. wargus.Licence .. ", "
      .. wargus.Homepage .. "), as read by Stratagus " .. GetStratagusVersion(),
    types = types,
  })
end)

Load("scripts/stratagus.lua")

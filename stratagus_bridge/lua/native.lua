-- Starts an ordinary game for a person, which the engine logs itself.
local settings, load_part = ...
local report = load_part("report")
local startup = load_part("startup", settings, report, load_part)
local person = load_part("person", report)
local each_cycle = load_part("clock")

local function tick()
  if GameCycle % settings.stride == 0 then
    report.send({ cycle = GameCycle })
  end
end

local function announced(show_dialog)
  return function()
    report.send({ cycle = GameCycle, over = true })
    return show_dialog()
  end
end

function CustomStartup()
  startup()
  person.listen()
  for index, preset in ipairs(settings.presets) do
    for key, value in pairs(preset) do
      GameSettings.Presets[index - 1][key] = value
    end
  end
  GameSettings.Difficulty, GameSettings.Resources = settings.difficulty, settings.resources
  GameSettings.RevealMap, GameSettings.NoFogOfWar = 2, not settings.fog
  SetFogOfWar(settings.fog)
  RevealMap("explored")
  Preference.AutosaveMinutes = 0
  ActionVictory, ActionDefeat = announced(ActionVictory), announced(ActionDefeat)
  GameStarting = report.guarded(function() each_cycle(tick) end)
  StartMap(settings.map)
  report.send({ left = true })
end

Load("scripts/stratagus.lua")

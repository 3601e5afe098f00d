-- Plays a replay back with no beat, as stock Wargus would, and says when it begins and ends.
local settings, load_part = ...
local report = load_part("report")

function CustomStartup()
  function SinglePlayerTriggers()
    AddTrigger(function() return GameCycle >= settings.last_cycle end, function()
      report.send({ cycle = GameCycle })
      return false
    end)
  end
  function GameStarting()
    FastForwardCycle = 2 ^ 31 - 1
    report.send({ cycle = GameCycle })
  end
  InitGameSettings()
  InitGameVariables()
  StartReplay("~start.log", false)
end

Load("scripts/stratagus.lua")

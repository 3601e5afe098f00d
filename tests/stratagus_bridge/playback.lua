-- Plays "~game.log" back as stock Wargus would, without any of Jalad, and prints how it ends.
-- The state is taken at the start of cycle LAST_CYCLE, which is put before this script.

local last_cycle = rawget(_G, "LAST_CYCLE")

local function describe()
  local health = 0
  for _, number in ipairs(GetUnits(0)) do
    health = health + GetUnitVariable(number, "HitPoints")
  end
  print(string.format("opponents %d, units %d, health %d, gold %d", GetNumOpponents(0),
    #GetUnits(0), health, GetPlayerData(0, "Resources", "gold")))
  os.exit(0)
end

function SetTitleScreens() end

function CustomStartup()
  function SinglePlayerTriggers()
    AddTrigger(function() return GameCycle >= last_cycle end, describe)
  end
  function GameStarting() FastForwardCycle = last_cycle end
  InitGameSettings()
  InitGameVariables()
  StartReplay("~game.log", false)
end

Load("scripts/stratagus.lua")

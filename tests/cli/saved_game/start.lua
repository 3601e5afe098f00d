-- An ordinary game of Wargus on the map in MAP, fast, and then the one that is loaded from it.
function SetTitleScreens() end

function CustomStartup()
  function GameStarting()
    AddTrigger(function() return GameCycle % 30 < 4 and print("tick") end, function() end)
  end
  local show_victory = ActionVictory
  function ActionVictory()
    print("victory")
    return show_victory()
  end
  Preference.PauseOnLeave = false
  InitGameSettings()
  GameSettings.RevealMap = 2
  SetGameSpeed(150)
  RunMap(os.getenv("MAP"), nil, nil, nil, false)
  LoadGame(LoadGameFile)
end

Load("scripts/stratagus.lua")

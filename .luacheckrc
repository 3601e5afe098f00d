std = "lua51"
max_line_length = 100

-- What Stratagus and Wargus give the scripts that run inside the engine.
stds.stratagus = {
  read_globals = {
    "CreateMissile", "CUpgrade", "DefineMissileType", "GameCycle", "GetDiplomacy",
    "GetNumOpponents", "GetPlayerData", "GetStratagusVersion", "GetTileTerrainHasFlag",
    "GetUnitBoolFlag", "GetUnits", "GetUnitVariable", "InitGameSettings", "InitGameVariables",
    "Load", "Log", "Map", "RevealMap", "SavedGameInfo", "SetFogOfWar", "StartMap", "StartReplay",
    "SyncRand", "wargus",
  },
  globals = {
    "ActionDefeat", "ActionVictory", "AddTrigger", "CustomStartup", "DefineAi", "DefineButton",
    "DefineSpell", "FastForwardCycle", "GameObserve", "GameSettings", "GameStarting",
    "HandleCheats", "JaladBeat", "JaladLook", "MapLoaded", "Preference", "SetTitleScreens",
    "SinglePlayerTriggers",
  },
}
files["stratagus_bridge/lua"] = { std = "+stratagus" }
files["stratagus_bridge/lua/pictures.lua"] = { std = "lua51", read_globals = { "compile" } }
files["stratagus_bridge/files/map.lua"] = { read_globals = { "compile" } }
files["tests/stratagus_bridge/playback.lua"] = { std = "+stratagus" }
files["planexec/reflexes/modules.lua"] = { read_globals = { "ask", "compile" } }

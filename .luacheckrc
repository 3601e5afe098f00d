std = "lua51"
max_line_length = 100

-- What Stratagus and Wargus give the scripts that run inside the engine.
stds.stratagus = {
  read_globals = {
    "CreateMissile", "CUpgrade", "DefineMissileType", "GameCycle", "GetDiplomacy",
    "GetNumOpponents", "GetPlayerData", "GetStratagusVersion", "GetTileTerrainHasFlag",
    "GetUnitBoolFlag", "GetUnits", "GetUnitVariable", "InitGameSettings", "InitGameVariables",
    "Load", "Log", "Map", "RevealMap", "SavedGameInfo", "SetFogOfWar", "StartMap", "StartReplay",
    "SyncRand", "wargus", "CanAccessFile", "GameDefeat", "GameVictory", "OldSetAiType",
    "OldSetPlayerData", "PlayerComputer", "PlayerNobody", "PlayerPerson", "Players",
    "SetPlayerData",
  },
  globals = {
    "ActionDefeat", "ActionVictory", "AddTrigger", "CustomStartup", "DefineAi", "DefineButton",
    "DefineSpell", "FastForwardCycle", "GameObserve", "GameSettings", "GameStarting",
    "HandleCheats", "JaladBeat", "JaladLook", "MapLoaded", "Preference", "SetTitleScreens",
    "SinglePlayerTriggers", "ActionDraw", "JaladShowDefeat", "JaladShowVictory", "LoadTileModels",
    "OldActionDefeat", "OldActionVictory", "StopGame",
  },
}
files["stratagus_bridge/lua"] = { std = "+stratagus" }
files["stratagus_bridge/lua/pictures.lua"] = { std = "lua51", read_globals = { "compile" } }
files["stratagus_bridge/files"] = { read_globals = { "ask", "compile" } }
files["tests/stratagus_bridge/playback.lua"] = { std = "+stratagus" }
files["planexec/reflexes/modules.lua"] = { read_globals = { "ask", "compile" } }

std = "lua51"
max_line_length = 100

-- What Stratagus and Wargus give the scripts that run inside the engine.
stds.stratagus = {
  read_globals = {
    "AiGetRace", "AiResearch", "CanAccessFile", "CreateMissile", "CUpgrade", "DefineMissileType",
    "GameCycle", "GameDefeat", "GameVictory", "GetDiplomacy", "GetNumOpponents", "GetPlayerData",
    "GetStratagusVersion", "GetTileTerrainHasFlag", "GetUnitBoolFlag", "GetUnits",
    "GetUnitVariable", "InitGameSettings", "InitGameVariables", "LibraryPath", "Load", "Log", "Map",
    "OldSetAiType", "OldSetPlayerData", "PlayerComputer", "PlayerNobody", "PlayerPerson", "Players",
    "RevealMap", "SavedGameInfo", "SetFogOfWar", "SetPlayerData", "StartMap", "StartReplay",
    "SyncRand", "wargus",
  },
  globals = {
    "ActionDefeat", "ActionDraw", "ActionVictory", "AddTrigger", "CustomStartup", "DefineAi",
    "DefineButton", "DefineSpell", "FastForwardCycle", "GameObserve", "GameSettings",
    "GameStarting", "HandleCheats", "JaladBeat", "JaladLook", "JaladShowDefeat", "JaladShowVictory",
    "LoadTileModels", "MapLoaded", "OldActionDefeat", "OldActionVictory", "Preference", "Rand",
    "SetTitleScreens", "SinglePlayerTriggers", "StopGame",
  },
}
-- What an AI script uses besides.
files["data/script"] = {
  std = "+stratagus",
  read_globals = {
    "AiAttackWithForce", "AiForce", "AiGetPendingBuilds", "AiPlayer", "AiReleaseForce", "AiSet",
    "AiSetCollect", "AiSetReserve", "AiSleep", "AiUpgradeTo", "CheckDependency", "GetNumUnitsAt",
    "GetUnitTypeData", "OldAiForce", "OldAiSleep", "OrderUnit",
  },
  globals = { "AIStrategyTypes", "stratagus" },
}
files["stratagus_bridge/lua"] = { std = "+stratagus" }
files["stratagus_bridge/lua/pictures.lua"] = { std = "lua51", read_globals = { "compile" } }
files["stratagus_bridge/files"] = { read_globals = { "ask", "compile" } }
files["tests/stratagus_bridge/playback.lua"] = { std = "+stratagus" }
files["planexec/reflexes/modules.lua"] = { read_globals = { "ask", "compile" } }
files["tests/cli/saved_game/start.lua"] = {
  std = "+stratagus",
  read_globals = { "LoadGame", "LoadGameFile", "RunMap", "SetGameSpeed" },
}

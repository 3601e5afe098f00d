-- Stands in for Stratagus, so that the bridge's Lua runs under real Lua 5.1 without it. It keeps to
-- the habits that the bridge relies on: a replay that stops for good at a wrong seed, missiles that
-- ring after the units have acted, reused unit numbers, and death on asking about a released one.
-- The first argument names a fault to commit at cycle 100.

local fault = ...
local options = {}
for index, argument in ipairs(arg) do
  options[argument] = arg[index + 1]
end

local engine = _G
local seed = 0x87654321
local units = {
  [0] = { Ident = "unit-peasant", owner = 0, PosX = 1, PosY = 1, HitPoints = 30, Idle = true },
  [1] = { Ident = "unit-town-hall", owner = 0, PosX = 3, PosY = 3, HitPoints = 900, Idle = true },
  [2] = { Ident = "unit-peon", owner = 1, PosX = 7, PosY = 7, HitPoints = 30, Idle = true },
}
local trees = { ["0,1"] = true, ["0,2"] = true }
local entries, missiles, missile_types, triggers = {}, {}, {}, {}

local ais, players, thinker = {}, {}, nil

local function nothing() end
for _, name in ipairs({ "DefineSpell", "DefineUnitType", "InitGameSettings", "InitGameVariables",
  "GetUnitBoolFlag", "GameStarting", "MapLoaded", "LoadTileModels" }) do
  engine[name] = nothing
end
engine.Preference = {}
engine.PlayerNobody, engine.PlayerComputer, engine.PlayerPerson = 3, 4, 5
engine.Players, engine.GameSettings = {}, { Presets = {}, Resources = -1 }
for slot = 0, 15 do
  engine.Players[slot], engine.GameSettings.Presets[slot] = { Type = slot < 2 and 5 or 3 }, {}
end
engine.Map = { Info = { MapWidth = 8, MapHeight = 8 } }
engine.GameCycle = 0

function engine.GetStratagusVersion() return "mock" end
function engine.GetDiplomacy() return "enemy" end
function engine.DefineAi(name, _, _, think) ais[name] = think end
function engine.ReplayLog(header) players = header.Players end
function engine.AiGetRace() return engine.GetPlayerData(thinker, "RaceName") end
function engine.AiSet(_, count) units[2 * thinker].HitPoints = count end
function engine.Log(entry) table.insert(entries, entry) end
function engine.AddTrigger(...) table.insert(triggers, { ... }) end
function engine.DefineMissileType(name, fields) missile_types[name] = fields end
function engine.SavedGameInfo(info) seed = info.SyncRandSeed % 2 ^ 32 end
function engine.DamageUnit(_, number) units[number] = nil end

function engine.Load()
  engine.DefineAi("mock-ai", "*", "mock", nothing)
  engine.DefineUnitType("unit-mock", {})
end

function engine.CreateMissile(name)
  local kind = missile_types[name]
  table.insert(missiles, { delay = kind.Delay, ring = kind.ImpactParticle })
end

function engine.SyncRand(bound)
  local top = math.floor(seed / 65536)
  seed = (top * 0x48D159E1 % 65536 * 65536 + seed % 65536 * 0x48D159E1 + 1) % 2 ^ 32
  return top % bound
end

function engine.GetTileTerrainHasFlag(x, y, flag)
  return flag == "land" or (flag == "forest" and trees[x .. "," .. y] == true)
end

function engine.GetPlayerData(slot, field, name)
  if field == "Allow" then
    return name == "unit-knight" and "F" or name == "upgrade-fireball" and "R" or "A"
  end
  return field == "RaceName" and (slot == 0 and "human" or "orc") or field == "Demand" and 1
    or slot == 0 and 1000 or 2000
end

function engine.GetUnits(owner)
  local numbers = {}
  for number = 0, 9 do
    if units[number] and (owner == "any" or units[number].owner == owner) then
      numbers[#numbers + 1] = number
    end
  end
  return numbers
end

function engine.GetUnitVariable(number, name, part)
  local unit = units[number] or os.exit(139)
  if fault == "lua-error" and engine.GameCycle > 100 then
    error("bad variable")
  end
  return part and unit[name .. part] or name ~= "Idle" and (unit[name] or 0) or unit[name]
end

local function obey(entry)
  local unit = units[entry.UnitNumber]
  if entry.Action == "input" then
    assert(loadstring(entry.Value:sub(2)))()
  elseif entry.Action == "move" then
    unit.PosX, unit.PosY = entry.PosX, entry.PosY
  elseif entry.Action == "resource-loc" then
    trees[entry.PosX .. "," .. entry.PosY] = nil
    unit.CurrentResource, unit.ResourcesHeld = 2, 100
  elseif entry.Action == "train" then
    unit.Idle, unit.Training, unit.TrainingMax = false, 10, 45
    units[0] = units[0] or { Ident = entry.Value, owner = 0, PosX = 2, HitPoints = 30, Idle = true }
  elseif entry.Action == "explore" then
    engine.SyncRand(2)
  end
end

local function commit_fault()
  if fault == "crash" then
    print("out of cheese")
    io.stdout:flush()
    io.popen("kill -SEGV $PPID"):close()
  elseif fault == "hang" then
    io.popen("kill -STOP $PPID"):close()
  elseif fault == "lost-beat" then
    missiles = {}
  end
end

local function run_cycle()
  engine.GameCycle = engine.GameCycle + 1
  while entries[1] and entries[1].GameCycle == engine.GameCycle do
    if entries[1].SyncRandSeed % 2 ^ 32 ~= seed then
      entries = {}
    else
      obey(table.remove(entries, 1))
    end
  end
  for _, trigger in ipairs(triggers) do
    if trigger[1]() then
      trigger[2]()
    end
  end
  -- The orc's health follows the random stream, so any disturbance of it shows.
  units[2].HitPoints = 1 + engine.SyncRand(30000)
  while missiles[1] and missiles[1].delay == 0 do
    table.remove(missiles, 1).ring()
  end
  for _, missile in ipairs(missiles) do
    missile.delay = missile.delay - 1
  end
  thinker = engine.GameCycle % 30 - 7
  if players[thinker + 1] and players[thinker + 1].Type == engine.PlayerComputer then
    ais[players[thinker + 1].AIScript]()
  end
  if engine.GameCycle == 100 then
    commit_fault()
  end
end

function engine.StartReplay()
  dofile(options["-u"] .. "/wc2/start.log")
  engine.MapLoaded()
  engine.GameStarting()
  while true do
    run_cycle()
  end
end

dofile(options["-c"])
engine.CustomStartup()

-- Reads the state of the game. Only what has changed since the last beat is reported.

local settings, ground = ...

local NEUTRAL = 15
local WOOD = 2
local IDLE, BUSY = 0, 1 -- game::Activity
-- The variable that shows each further activity, and the cycles that one step of it stands for.
local WORK = { { "Build", 1 / 100 }, { "Training", 6 }, { "Research", 6 }, { "UpgradeTo", 6 } }

local known = {} -- The row last reported for each unit number.
local seen = {} -- The cycle at which each was last seen.

local function work_of(number)
  for index, work in ipairs(WORK) do
    if GetUnitVariable(number, work[1], "Max") > 0 then
      return BUSY + index, math.floor(GetUnitVariable(number, work[1]) * work[2])
    end
  end
  return BUSY, 0
end

-- The unit's row if it has changed: see tracker.cpp for the columns.
local function read_unit(number, owner, changes)
  local get = GetUnitVariable
  local ident = get(number, "Ident")
  local kind = settings.kinds[ident]
  local health = get(number, "HitPoints")
  if health <= 0 or (not kind and GetUnitBoolFlag(number, "Revealer")) then
    return nil
  end
  seen[number] = GameCycle

  local old = known[number]
  local building = kind == "building" or kind == "source"
  local x, y
  if building and old then
    x, y = old[4], old[5]
  else
    x, y = get(number, "PosX"), get(number, "PosY")
  end
  local activity, progress, target_x, target_y, cargo, amount = IDLE, 0, -1, -1, 0, 0
  if not get(number, "Idle") then
    if building then
      activity, progress = work_of(number)
    else
      activity, target_x, target_y = BUSY, get(number, "TargetPosX"), get(number, "TargetPosY")
    end
  end
  if kind == "worker" then
    cargo, amount = get(number, "CurrentResource"), get(number, "ResourcesHeld")
    if cargo == WOOD and old and old[12] ~= amount then
      ground.check_around(old[4], old[5], 1, changes)
    end
  elseif kind == "source" then
    amount = get(number, "ResourcesHeld")
  end

  if old and old[2] == ident and old[3] == owner and old[4] == x and old[5] == y
    and old[6] == health and old[7] == activity and old[8] == progress and old[9] == target_x
    and old[10] == target_y and old[11] == cargo and old[12] == amount then
    return nil
  end
  known[number] = {
    number, ident, owner, x, y, health, activity, progress, target_x, target_y, cargo, amount,
  }
  return known[number]
end

local function with_status(slot, names, status)
  local found = {}
  for _, name in ipairs(names) do
    if GetPlayerData(slot, "Allow", name) == status then
      found[#found + 1] = name
    end
  end
  return found
end

local researched = {} -- How many upgrades each slot had when last reported.

local function read_player(slot, first)
  local player = {
    slot = slot,
    supply = GetPlayerData(slot, "Supply"),
    demand = GetPlayerData(slot, "Demand"),
  }
  for _, resource in ipairs({ "gold", "wood", "oil" }) do
    player[resource] = GetPlayerData(slot, "Resources", resource)
  end
  local upgrades = with_status(slot, settings.upgrades, "R")
  if #upgrades ~= researched[slot] then
    player.researched, researched[slot] = upgrades, #upgrades
  end
  if first then
    player.race = GetPlayerData(slot, "RaceName")
    player.forbidden = with_status(slot, settings.products, "F")
  end
  return player
end

local started = false

return function()
  local state = { cycle = GameCycle, players = {}, units = {}, gone = {}, ground = {} }
  if not started then
    state.rows = ground.rows()
  end
  for index, slot in ipairs(settings.slots) do
    state.players[index] = read_player(slot, not started)
  end
  started = true

  -- Asking about a released unit number crashes the engine, so only this beat's numbers are used.
  for _, owner in ipairs({ settings.slots[1], settings.slots[2], NEUTRAL }) do
    for _, number in ipairs(GetUnits(owner)) do
      state.units[#state.units + 1] = read_unit(number, owner, state.ground)
    end
  end
  for number, cycle in pairs(seen) do
    if cycle ~= GameCycle then
      known[number], seen[number] = nil, nil
      state.gone[#state.gone + 1] = number
    end
  end
  ground.check_some(state.ground)
  return state
end

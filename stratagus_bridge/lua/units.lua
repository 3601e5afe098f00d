-- Follows the units. Each question to the engine costs more than a unit's own cycle, so only what
-- can have changed is asked. tracker.cpp reads the rows.
local settings, ground = ...

local units = {}

local WOOD = 2
-- As in game::Activity.
local IDLE, BUSY, CONSTRUCTING, TRAINING, RESEARCHING, UPGRADING = 0, 1, 2, 3, 4, 5
-- The variable that shows each further activity, and the cycles that one step of it stands for.
local WORK = {
  [CONSTRUCTING] = { "Build", 1 / 100 },
  [TRAINING] = { "Training", 6 },
  [RESEARCHING] = { "Research", 6 },
  [UPGRADING] = { "UpgradeTo", 6 },
}
-- A mod can change a unit's type unannounced, so each is asked anew once in so many beats.
local BEATS_BETWEEN_CHECKS = 32

-- The variables of game::Charm, in its order.
local CHARMS = { "Bloodlust", "Haste", "Slow", "Invisible", "UnholyArmor" }
-- A sapper clears the ground this far from where it was last seen.
local BLAST = 6

local get = GetUnitVariable
local known = {} -- What was last reported for each unit number.
local sites = {} -- True at the corner of each finished building.
local beats = 0
local casters_until = 0 -- The last beat on which a caster was there to charm anyone.
local rows, row_count, ground_changes

-- Turning a number into text is slow in Lua 5.1.
local text = setmetatable({}, {
  __index = function(cache, number)
    cache[number] = number .. ","
    return cache[number]
  end,
})

local function report(unit)
  row_count = row_count + 1
  rows[row_count] = unit.head .. text[unit.x] .. text[unit.y] .. text[unit.health]
    .. text[unit.activity] .. text[unit.progress] .. text[unit.target_x] .. text[unit.target_y]
    .. text[unit.cargo] .. text[unit.amount] .. unit.magic .. "]"
end

local function work_of(number, last)
  local steps = WORK[last] and get(number, WORK[last][1]) or 0
  if steps > 0 then
    return last, math.floor(steps * WORK[last][2])
  elseif get(number, "Idle") then
    return IDLE, 0
  end
  for activity = CONSTRUCTING, UPGRADING do
    local work = WORK[activity]
    if get(number, work[1], "Max") > 0 then
      return activity, math.floor(get(number, work[1]) * work[2])
    end
  end
  return BUSY, 0
end

-- A unit's mana and a bit for each of its charms, as the end of its row.
local function magic_of(number, unit)
  local mana, charms = 0, 0
  if settings.casters[unit.ident] then
    mana = get(number, "Mana")
    casters_until = beats + 1
  end
  if beats <= casters_until or unit.charmed then
    for index = #CHARMS, 1, -1 do
      charms = 2 * charms + (get(number, CHARMS[index]) > 0 and 1 or 0)
    end
  end
  unit.charmed = charms > 0
  return mana + charms > 0 and text[mana] .. text[charms] or ""
end

-- These readers say whether the unit lives. With `anew`, they take nothing for granted.

local function read_building(number, unit, anew)
  local health = unit.kind == "patch" and 1 or get(number, "HitPoints")
  if health <= 0 then
    return false
  end
  local activity, progress, amount = unit.activity, 0, unit.kind == "patch" and unit.amount or 0
  if anew then
    unit.x, unit.y = get(number, "PosX"), get(number, "PosY")
  end
  if anew or activity ~= IDLE or unit.kind == "producer" then
    activity, progress = work_of(number, activity)
  end
  if unit.kind == "source" or (anew and unit.kind == "patch") then
    amount = get(number, "ResourcesHeld")
  end
  if anew or health ~= unit.health or activity ~= unit.activity or progress ~= unit.progress
    or amount ~= unit.amount then
    unit.health, unit.activity, unit.progress, unit.amount = health, activity, progress, amount
    sites[unit.y * 256 + unit.x] = activity ~= CONSTRUCTING
    report(unit)
  end
  return true
end

local function read_mobile(number, unit, anew)
  local x, y = get(number, "PosX"), get(number, "PosY")
  local moved = anew or x ~= unit.x or y ~= unit.y
  -- Nothing happens to a worker within a mine or depot.
  if unit.inside and not moved then
    return true
  end
  local health = get(number, "HitPoints")
  if health <= 0 then
    return false
  end
  local activity, target_x, target_y = BUSY, -1, -1
  if unit.activity == IDLE and get(number, "Idle") then
    activity = IDLE
  else
    target_x, target_y = get(number, "TargetPosX"), get(number, "TargetPosY")
  end
  local turned = anew or target_x ~= unit.target_x or target_y ~= unit.target_y
  if unit.activity ~= IDLE and (turned or target_x < 0) and get(number, "Idle") then
    activity, target_x, target_y = IDLE, -1, -1
  end
  local amount = 0
  if unit.kind == "worker" then
    amount = get(number, "ResourcesHeld")
    if unit.cargo == WOOD and amount ~= unit.amount then
      local chopping = not turned and target_x >= 0
      ground.check_around(chopping and target_x or unit.x, chopping and target_y or unit.y,
        chopping and 0 or 1, ground_changes)
    end
    if anew or amount == 0 or amount ~= unit.amount then
      local cargo = get(number, "CurrentResource")
      unit.cargo, turned = cargo, turned or cargo ~= unit.cargo
    end
    unit.inside = x == target_x and y == target_y and sites[y * 256 + x]
  end
  if turned and unit.target_x >= 0 then
    ground.check_wall(unit.target_x, unit.target_y, ground_changes)
  end
  local magic = magic_of(number, unit)
  if moved or turned or health ~= unit.health or activity ~= unit.activity
    or amount ~= unit.amount or magic ~= unit.magic then
    unit.magic = magic
    unit.x, unit.y, unit.health, unit.activity = x, y, health, activity
    unit.target_x, unit.target_y, unit.amount = target_x, target_y, amount
    report(unit)
  end
  return true
end

-- Whether the unit is new, or has another type or owner.
local function identify(number, owner)
  local ident = get(number, "Ident")
  local unit = known[number]
  if unit and unit.ident == ident and unit.owner == owner then
    return false
  end
  local kind = settings.kinds[ident]
  if (get(number, "HitPoints") <= 0 and kind ~= "patch")
    or (not kind and GetUnitBoolFlag(number, "Revealer")) then
    return false
  end
  unit = unit
    or { activity = IDLE, progress = 0, target_x = -1, target_y = -1, cargo = 0, magic = "" }
  unit.ident, unit.owner, unit.kind = ident, owner, kind
  unit.head = string.format('[%d,"%s",%d,', number, ident, owner)
  unit.read = (kind == "unit" or kind == "worker") and read_mobile or read_building
  known[number] = unit
  return true
end

function units.begin_beat(changes)
  beats, rows, row_count, ground_changes = beats + 1, {}, 0, changes
end

-- Reads one owner's units. `retyped` says that some may have become another type. Gives whether
-- any is researching.
function units.read(owner, retyped)
  local researching = false
  -- Asking about a released unit number crashes the engine, so only this beat's numbers are used.
  local numbers = GetUnits(owner)
  local due = beats % BEATS_BETWEEN_CHECKS
  for index = 1, #numbers do
    local number = numbers[index]
    local unit, anew = known[number], false
    if not unit or retyped or unit.activity == UPGRADING or unit.owner ~= owner
      or number % BEATS_BETWEEN_CHECKS == due then
      anew = identify(number, owner)
      unit = known[number]
    end
    if unit and unit.read(number, unit, anew) then
      unit.seen = beats
      researching = researching or unit.activity == RESEARCHING
    end
  end
  return researching
end

-- The rows of the units that have changed, and the numbers of those that are gone, as JSON.
function units.end_beat()
  local gone = {}
  for number, unit in pairs(known) do
    if unit.seen ~= beats then
      known[number] = nil
      if unit.read == read_building and unit.x then
        sites[unit.y * 256 + unit.x] = nil
      end
      if settings.sappers[unit.ident] and unit.x then
        ground.check_around(unit.x, unit.y, BLAST, ground_changes)
      end
      gone[#gone + 1] = number
    end
  end
  return '"units":[' .. table.concat(rows, ",") .. '],"gone":[' .. table.concat(gone, ",") .. "]"
end

return units

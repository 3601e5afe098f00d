-- Reads the state of the game. Only what has changed since the last beat is reported.
local settings, report, load_part = ...

local ground = load_part("ground")
local units = load_part("units", settings, ground)

local NEUTRAL = 15
-- A map's triggers can grant an upgrade, so the list is read this often even without research.
local CYCLES_BETWEEN_CHECKS = 16 * settings.stride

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
local researching = {}

-- The player as JSON. Its units are read too.
local function read_player(slot)
  local get = GetPlayerData
  local json = string.format('{"slot":%d,"supply":%d,"demand":%d,"gold":%d,"wood":%d,"oil":%d',
    slot, get(slot, "Supply"), get(slot, "Demand"), get(slot, "Resources", "gold"),
    get(slot, "Resources", "wood"), get(slot, "Resources", "oil"))
  if not researched[slot] then
    json = json .. ',"race":' .. report.encode(get(slot, "RaceName"))
      .. ',"forbidden":' .. report.encode(with_status(slot, settings.products, "F"))
  end
  local before = researched[slot]
  if not before or researching[slot] or GameCycle % CYCLES_BETWEEN_CHECKS < settings.stride then
    local upgrades = with_status(slot, settings.upgrades, "R")
    researched[slot] = #upgrades
    json = #upgrades == before and json or json .. ',"researched":' .. report.encode(upgrades)
  end
  researching[slot] = units.read(slot, researched[slot] ~= before)
  return json .. "}"
end

-- The members of a JSON object.
return function()
  local rows = next(researched) and "" or '"rows":' .. report.encode(ground.rows()) .. ","
  local changes = {}
  units.begin_beat(changes)
  local players = {}
  for index, slot in ipairs(settings.slots) do
    players[index] = read_player(slot)
  end
  units.read(NEUTRAL, false)
  ground.check_some(changes)
  return string.format('%s"cycle":%d,"players":[%s],%s,"ground":%s', rows, GameCycle,
    table.concat(players, ","), units.end_beat(), report.encode(changes))
end

-- Reads the state of the game. Only what has changed since the last beat is reported.
local settings, report, load_part, verdict = ...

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

local function fight(one, other)
  local stance = GetDiplomacy(one, other)
  return stance == "enemy" or stance == "crazy"
end

local last_relations = {}

-- Whom a slot does not fight, as members of its JSON, if that has changed.
local function relations(slot)
  local allies, at_peace = {}, {}
  for _, other in ipairs(settings.slots) do
    if other ~= slot and not fight(slot, other) and not fight(other, slot) then
      table.insert(GetDiplomacy(slot, other) == "allied" and allies or at_peace, other)
    end
  end
  local json = ',"allies":' .. report.encode(allies) .. ',"at_peace":' .. report.encode(at_peace)
  local changed = json ~= last_relations[slot]
  last_relations[slot] = json
  return changed and json or ""
end

local function add_everyone(slots)
  for slot = 0, NEUTRAL - 1 do
    if slot ~= slots[1] and #GetUnits(slot) > 0 then
      slots[#slots + 1] = slot
    end
  end
end

-- What the game as a whole has to say, as members of the JSON.
local function news()
  local json = verdict.result and ',"verdict":"' .. verdict.result .. '"' or ""
  local one, other = settings.slots[1], settings.slots[2]
  local truce = #settings.slots == 2 and not settings.everyone
    and not (fight(one, other) and fight(other, one))
  return truce and json .. ',"truce":true' or json
end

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
  return json .. (settings.everyone and relations(slot) or "") .. "}"
end

-- The members of a JSON object.
return function()
  if settings.everyone and not next(researched) then
    add_everyone(settings.slots)
  end
  local rows = next(researched) and "" or '"rows":' .. report.encode(ground.rows()) .. ","
  local changes = {}
  units.begin_beat(changes)
  local players = {}
  for index, slot in ipairs(settings.slots) do
    players[index] = read_player(slot)
  end
  units.read(NEUTRAL, false)
  ground.check_some(changes)
  local changed_units = units.end_beat()
  return string.format('%s"cycle":%d,"players":[%s],%s,"ground":%s%s', rows, GameCycle,
    table.concat(players, ","), changed_units, report.encode(changes), news())
end

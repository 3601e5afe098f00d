-- Runs a map's two files, "presentation" and "setup", and returns what they describe.

local LARGEST_SIDE, MOST_UNITS, NEUTRAL = 256, 20000, 15

-- The ground of a tile's number. All of Wargus's tilesets share this layout: sixteen numbers for
-- each plain kind, and from 0x100 on, 256 for each border between two kinds.
local PLAIN, BORDERS = "X~~,,..T#WWWWXXX", "~c,#,.TWW"

local function letter_of(tile)
  local letters, index = PLAIN, math.floor(tile / 16) + 1
  if tile >= 256 then
    letters, index = BORDERS, math.floor(tile / 256)
  end
  return index >= 1 and index <= #letters and letters:sub(index, index) or "X"
end

local width, height
local types, players, units, tiles, forbidden = {}, {}, {}, {}, {}

local function whole(value, least, most, what)
  if type(value) ~= "number" or value % 1 ~= 0 or value < least or value > most then
    error(("%s must be a whole number from %d to %d"):format(what, least, most), 3)
  end
  return value
end

local function plays(slot)
  return slot < NEUTRAL and types[slot + 1] ~= nil and types[slot + 1] ~= "nobody"
end

local function nothing() end

local map = {
  assert = assert, ipairs = ipairs, next = next, pairs = pairs, tonumber = tonumber,
  tostring = tostring, type = type, unpack = unpack,
  math = { abs = math.abs, ceil = math.ceil, floor = math.floor, max = math.max, min = math.min },
  string = string, table = { getn = rawget(table, "getn"), insert = table.insert },
  _ = tostring, DefineMapSetup = nothing, GameDefinitionSetup = nothing, LoadTileModels = nothing,
  SetAiType = nothing, SetStartView = nothing,
}

-- Pattern matching can run for ever without counting as instructions.
for _, name in ipairs({ "find", "gfind", "gmatch", "gsub", "match", "rep" }) do
  rawset(string, name, nil)
end

function map.DefinePlayerTypes(...)
  types = { ... }
  for slot = 0, NEUTRAL - 1 do
    players[slot] = { slot = slot, race = "human", stock = { gold = 0 } }
  end
end

function map.PresentMap(_, _, columns, rows)
  width = whole(columns, 1, LARGEST_SIDE, "the width")
  height = whole(rows, 1, LARGEST_SIDE, "the height")
end

function map.SetPlayerData(slot, field, name, amount)
  if not plays(whole(slot, 0, NEUTRAL, "a player")) then
    return
  elseif field == "RaceName" then
    players[slot].race = name
  elseif field == "Resources" and (name == "gold" or name == "wood" or name == "oil") then
    players[slot].stock[name] = whole(amount, 0, 1e9, "an amount")
  end
end

function map.SetupPlayer(slot, race, _, gold, wood, oil)
  map.SetPlayerData(slot, "RaceName", race == "man" and "human" or race)
  for name, amount in pairs({ gold = gold, wood = wood, oil = oil }) do
    map.SetPlayerData(slot, "Resources", name, amount)
  end
end

function map.SetTile(tile, x, y)
  if x >= 0 and y >= 0 and x < width and y < height then
    tiles[y * width + x] = letter_of(tile)
  end
end

function map.CreateUnit(name, owner, place)
  if whole(owner, 0, NEUTRAL, "a player") ~= NEUTRAL and not plays(owner) then
    return nil
  end
  local x, y = whole(place[1], 0, width - 1, "x"), whole(place[2], 0, height - 1, "y")
  whole(#units + 1, 1, MOST_UNITS, "the number of units")
  table.insert(units, { type = tostring(name), player = owner, x = x, y = y })
  return #units
end

function map.SetResourcesHeld(unit, amount)
  if units[unit] then
    units[unit].resources = whole(amount, 0, 1e9, "an amount")
  end
end

-- Wargus's editor keeps a map's triggers in a string. They are noted, and never run.
local triggers = false
function map.AddTrigger()
  triggers = true
end
function map.loadstring()
  return map.AddTrigger
end

function map.DefineAllow(name, flags)
  forbidden[name] = flags
end

setfenv(compile("presentation"), map)()
if not (width and players[0]) then
  error("the .smp file must call DefinePlayerTypes and PresentMap", 0)
end
setfenv(compile("setup"), map)()

local result = { rows = {}, players = {}, units = units, triggers = triggers }
for y = 0, height - 1 do
  local row = {}
  for x = 0, width - 1 do
    row[x + 1] = tiles[y * width + x]
      or error(("setup: tile %d,%d is never set; the file may be cut short"):format(x, y), 0)
  end
  result.rows[y + 1] = table.concat(row)
end
for slot = 0, NEUTRAL - 1 do
  if plays(slot) then
    players[slot].forbidden = {}
    for name, flags in pairs(forbidden) do
      if flags:sub(slot + 1, slot + 1) == "F" then
        table.insert(players[slot].forbidden, name)
      end
    end
    table.sort(players[slot].forbidden)
    table.insert(result.players, players[slot])
  end
end
return result

-- Runs a map's files, as map_script.cpp asks. It returns a function that takes "read", and gives
-- what the files describe, or "triggers" and a slot, and runs those once.

local LARGEST_SIDE, MOST_UNITS, NEUTRAL, DEEPEST_LOAD = 256, 20000, 15, 8

local map, left_out, leave_out = compile("map_surroundings.lua")()
local triggers = compile("map_triggers.lua")(map, leave_out)

-- The ground of a tile's number. All of Wargus's tilesets share this layout: sixteen numbers for
-- each plain kind, and from 0x100 on, 256 for each border between two kinds.
local PLAIN, BORDERS, FIRST_RAMP = "X~~,,..T#WWWWXXX", "~c,#,.TWW", 0x1010
local TILESETS = { summer = true, winter = true, wasteland = true, swamp = true }

local function letter_of(tile)
  local letters, index = PLAIN, math.floor(tile / 16) + 1
  if tile >= 256 then
    letters, index = BORDERS, math.floor(tile / 256)
  end
  if tile >= FIRST_RAMP then
    leave_out("ramps and high ground")
  end
  return index >= 1 and index <= #letters and letters:sub(index, index) or "X"
end

local width, height
local types, players, units, tiles, allowed = {}, {}, {}, {}, {}
local changes_rules = false

local function whole(value, least, most, what)
  value = tonumber(value)
  if not (value and value >= least and value < most + 1) then
    error(("%s must be a whole number from %d to %d"):format(what, least, most), 3)
  end
  return math.floor(value)
end

local function plays(slot)
  return slot < NEUTRAL and types[slot + 1] ~= nil and types[slot + 1] ~= "nobody"
end

-- The calls that make the map. A trigger's use of them is left out.
local setup = {}

function setup.DefinePlayerTypes(...)
  types = { ... }
  for slot = 0, NEUTRAL - 1 do
    players[slot] = { slot = slot, race = "human", stock = { gold = 0 } }
    allowed[slot] = {}
  end
end

function setup.SetStartView(slot, x, y)
  slot, x, y = tonumber(slot), tonumber(x), tonumber(y)
  if players[slot] and x and y and x >= 0 and y >= 0 and x < LARGEST_SIDE and y < LARGEST_SIDE then
    players[slot].start = { x = math.floor(x), y = math.floor(y) }
  end
end

function setup.PresentMap(_, _, columns, rows)
  width = whole(columns, 1, LARGEST_SIDE, "the width")
  height = whole(rows, 1, LARGEST_SIDE, "the height")
end

function setup.LoadTileModels(file)
  local name = tostring(file):match("([^/\\]*)%.lua$")
  if not TILESETS[name] then
    error(("the tileset %s is not one of Wargus's (summer, winter, wasteland and swamp), so the "
      .. "ground cannot be told from its tiles"):format(tostring(file)), 2)
  end
end

function setup.SetPlayerData(slot, field, name, value)
  slot = whole(slot, 0, NEUTRAL, "a player")
  if not plays(slot) then
    return
  elseif field == "RaceName" then
    players[slot].race = name
  elseif field == "Resources" then
    if name == "gold" or name == "wood" or name == "oil" then
      players[slot].stock[name] = whole(value, 0, 1e9, "an amount")
    end
  elseif field == "Allow" then
    allowed[slot][name] = value
  elseif field ~= "Name" and field ~= "Score" then
    leave_out(("SetPlayerData(%s)"):format(tostring(field)))
  end
end

function setup.SetupPlayer(slot, race, _, gold, wood, oil)
  setup.SetPlayerData(slot, "RaceName", race == "man" and "human" or race)
  for name, amount in pairs({ gold = gold, wood = wood, oil = oil }) do
    setup.SetPlayerData(slot, "Resources", name, amount)
  end
end

function setup.DefineAllow(...)
  local pairs_given = { ... }
  for index = 1, #pairs_given - 1, 2 do
    for slot = 0, math.min(#pairs_given[index + 1], NEUTRAL) - 1 do
      allowed[slot][pairs_given[index]] = pairs_given[index + 1]:sub(slot + 1, slot + 1)
    end
  end
end

function setup.SetTile(tile, x, y)
  if x >= 0 and y >= 0 and x < width and y < height then
    tiles[y * width + x] = letter_of(tile)
  end
end

-- Units are numbered from 0, as in the engine.
function setup.CreateUnit(name, owner, place)
  owner = whole(owner == "this" and map.GetThisPlayer() or owner, 0, NEUTRAL, "a player")
  if owner ~= NEUTRAL and not plays(owner) then
    return nil
  end
  whole(#units + 1, 1, MOST_UNITS, "the number of units")
  table.insert(units, {
    type = tostring(name),
    player = owner,
    race = owner ~= NEUTRAL and players[owner].race or nil,
    x = whole(place[1], -LARGEST_SIDE, 2 * LARGEST_SIDE, "x"),
    y = whole(place[2], -LARGEST_SIDE, 2 * LARGEST_SIDE, "y"),
  })
  return #units - 1
end

function setup.SpawnUnits(owner, name, left, top, columns, rows)
  for x = left, left + columns - 1 do
    for y = top, top + rows - 1 do
      setup.CreateUnit(name, owner, { x, y })
    end
  end
end
setup.SpawnUnitSquare = setup.SpawnUnits

function setup.SetUnitVariable(number, name, value, part)
  local unit = number and units[number + 1]
  if not unit or name == "Active" then -- That is for stock AIs.
    return
  elseif name == "ResourcesHeld" then
    unit.resources = whole(value, 0, 1e9, "an amount")
  elseif name == "HitPoints" and (part == nil or part == "Value") then
    unit.hit_points = whole(value, 0, 1e9, "hit points")
  else
    leave_out(("SetUnitVariable(%s)"):format(tostring(name)))
  end
end

function setup.SetResourcesHeld(number, amount)
  setup.SetUnitVariable(number, "ResourcesHeld", amount)
end

for _, name in ipairs({ "SetMapStat", "DefineUnitType", "DefineModifier", "DefineDependency" }) do
  setup[name] = function()
    changes_rules = true
    leave_out(name)
  end
end

function map.GetThisPlayer()
  for index, kind in ipairs(types) do
    if kind == "person" then
      return index - 1
    end
  end
  return 0
end

local depth = 0

local function run(chunk, file)
  if depth == DEEPEST_LOAD then
    error(("files load one another more than %d deep"):format(DEEPEST_LOAD), 3)
  end
  local outer = map.__file__
  depth, map.__file__ = depth + 1, file
  setfenv(compile(chunk), map)()
  depth, map.__file__ = depth - 1, outer
end

function map.CanAccessFile(file)
  return ask("file", file) ~= nil
end

function map.Load(file)
  local chunk = ask("file", file)
  if chunk then
    run(chunk, file)
  else
    leave_out(("Load(%s)"):format(file))
  end
end

-- Wargus's editor keeps a map's triggers in a string.
function map.loadstring(text)
  local chunk = ask("text", text)
  return function()
    if not pcall(run, chunk, map.__file__) then
      leave_out("the triggers")
    end
  end
end

local function names_with(slot, flag)
  local found = {}
  for name, given in pairs(allowed[slot]) do
    found[#found + 1] = given == flag and name or nil
  end
  table.sort(found)
  return found
end

local function read(presentation_file, setup_file)
  for name, call in pairs(setup) do
    map[name] = call
  end
  run("presentation", presentation_file)
  if not (width and players[0]) then
    error("the .smp file must call DefinePlayerTypes and PresentMap", 0)
  end
  run("setup", setup_file)
  for name in pairs(setup) do
    map[name] = name ~= "SetStartView" and function() leave_out(name) end or map[name]
  end

  local result = {
    rows = {}, players = {}, units = units, left_out = left_out(), changes_rules = changes_rules,
    triggers = triggers.any(),
  }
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
      players[slot].forbidden, players[slot].granted = names_with(slot, "F"), names_with(slot, "R")
      table.insert(result.players, players[slot])
    end
  end
  return result
end

return function(job, ...)
  if job == "read" then
    return read(...)
  end
  return { verdict = triggers.run(...), left_out = left_out() }
end

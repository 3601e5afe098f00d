-- Lists the pictures that Wargus's scripts ask for, with the size of their frames and what they
-- show. It runs the scripts in the sandbox, where a stand-in answers for everything in the engine.

local tilesets = { ... }

local anything = {}
local function itself() return anything end
local function zero() return 0 end
setmetatable(anything, {
  __index = itself, __newindex = zero, __call = itself, __concat = function() return "" end,
  __add = zero, __sub = zero, __mul = zero, __div = zero, __unm = zero,
})

local engine = {
  _VERSION = _VERSION, assert = assert, error = error, ipairs = ipairs, math = math, next = next,
  pairs = pairs, setmetatable = setmetatable, string = string, table = table, tonumber = tonumber,
  tostring = tostring, type = type, unpack = unpack,
  PlayerMax = 16, Video = { Width = 640, Height = 480 },
}
setmetatable(engine, {
  -- The scripts test for "Old..." names to see whether they have wrapped a function yet.
  __index = function(_, name) return not name:match("^Old") and anything or nil end,
})

local pictures = {}
local units = {}
local tiles -- The ground of each frame in the tileset being loaded.

local function note(file, size, picture)
  if type(file) == "string" and type(size) == "table" and type(size[1]) == "number" then
    picture.file, picture.width, picture.height = file, size[1], size[2]
    table.insert(pictures, picture)
  end
end

local function after(list, key)
  for index, value in ipairs(type(list) == "table" and list or {}) do
    if value == key then
      return list[index + 1]
    end
  end
  return nil
end

local function figure_of(unit)
  if unit.Vanishes or unit.Revealer then
    return "remains"
  elseif unit.Building then
    return unit.Neutral and "source" or "building"
  elseif unit.Type == "fly" or unit.Type == "naval" then
    return unit.Type == "fly" and "flyer" or "ship"
  elseif unit.CanGatherResources or not unit.CanAttack then
    return "worker"
  elseif unit.GroundAttack then
    return "siege"
  elseif (unit.MaxAttackRange or 1) > 1 then
    return "ranged"
  end
  return (unit.Speed or 0) > 10 and "rider" or "melee"
end

function engine.DefineUnitType(name, fields)
  units[name] = units[name] or {}
  local unit = units[name]
  for key, value in pairs(fields) do
    unit[key] = value
  end
  unit.frame = after(fields.Image, "size") or unit.frame
  note(after(fields.Image, "file"), unit.frame, { subject = figure_of(unit), label = unit.Name })
  note(after(fields.Shadow, "file"), after(fields.Shadow, "size"), { subject = "nothing" })
  for _, way in ipairs(fields.CanGatherResources or {}) do
    local load = { subject = figure_of(unit), label = after(way, "resource-id") }
    note(after(way, "file-when-loaded"), unit.frame, load)
    note(after(way, "file-when-empty"), unit.frame, { subject = figure_of(unit) })
  end
end

-- Notes every table within a definition that has a File and a Size.
local function noting(subject)
  local function search(value)
    if type(value) == "table" and value ~= anything then
      note(value.File, value.Size, { subject = subject })
      for _, inner in pairs(value) do
        search(inner)
      end
    end
  end
  return function(...) search({ ... }) end
end

engine.DefineMissileType = noting("missile")
engine.DefineConstruction = noting("site")
engine.DefineCursor = noting("cursor")
engine.DefineSprites = noting("gauge")
engine.DefineButtonStyle = noting("nothing")

local function graphic(subject)
  return setmetatable({
    New = function(_, file, width, height)
      local font = type(file) == "string" and file:match("fonts/")
      note(file, { width, height }, { subject = font and "font" or subject })
      return anything
    end,
  }, { __index = anything })
end

engine.CGraphic = graphic("panel")
engine.CPlayerColorGraphic = graphic("panel")

local GROUNDS = {
  { "forest", "T" }, { "rock", "#" }, { "wall", "W" }, { "water", "~" }, { "coast", "c" },
  { "no-building", "," }, { "land", "." },
}

local function ground_of(slot)
  for _, pair in ipairs(GROUNDS) do
    if after(slot, pair[1]) then
      return pair[2]
    end
  end
  return "X"
end

local function read_slot(kind, slot)
  for index, value in ipairs(slot) do
    if kind == "special" and type(value) == "number" then
      local name = slot[index - 1]
      tiles[value] = name:match("removed") and "." or name:match("tree") and "T" or "#"
    elseif type(value) == "table" then
      for _, frame in ipairs(value) do
        tiles[frame] = tiles[frame] or ground_of(slot)
      end
    end
  end
end

function engine.DefineTileset(...)
  local slots = after({ ... }, "slots")
  tiles = {}
  for index = 1, #slots, 2 do
    read_slot(slots[index], slots[index + 1])
  end
  local letters = {}
  for frame = 0, table.maxn(tiles) do
    letters[frame + 1] = tiles[frame] or "X"
  end
  note(after({ ... }, "image"), { 32, 32 }, { subject = "tileset", label = table.concat(letters) })
end

function engine._(text) return text end
function engine.CanAccessFile() return true end

-- A script that trips over the stand-in has usually named its pictures by then.
function engine.Load(name)
  local script = compile(name)
  if script then
    pcall(setfenv(script, engine))
  end
end

engine.Load("scripts/stratagus.lua")
for _, name in ipairs({ "human/ui", "orc/ui", unpack(tilesets) }) do
  engine.Load("scripts/" .. name .. ".lua")
end
return pictures

-- Turns captured definitions into a rules file's spells and traits. game/magic.h has the terms.

local captured = ...

local LONGEST_RANGE = 256
local CHARMS = {
  Bloodlust = "bloodlust", Haste = "haste", Slow = "slow", Invisible = "invisible",
  UnholyArmor = "unholy_armor",
}
local TRAITS = {
  { "organic", "organic" }, { "undead", "isundead" }, { "cloaked", "PermanentCloak" },
  { "detector", "DetectCloak" }, { "has_mana", "Mana" },
}
-- The engine fixes these for a class of missile: its radius, and the cycles between two hits.
local CLASSES = {
  ["missile-class-point-to-point-bounce"] = { working = "bolt", radius = 1 },
  ["missile-class-death-coil"] = { working = "drain", radius = 2 },
  ["missile-class-land-mine"] = { working = "trap", radius = 1 },
  ["missile-class-whirlwind"] = { working = "whirl", radius = 2, period = 3 },
  ["missile-class-flame-shield"] = { working = "shield", radius = 1, period = 8 },
}
local STORM_RADIUS = 2
local PIXELS_PER_TILE = 32

-- Each word of a list such as {"range", 3, "damage", 400}, with what follows it.
local function keyed(list)
  local found = {}
  for index, value in ipairs(list or {}) do
    if type(value) == "string" and found[value] == nil then
      found[value] = list[index + 1] or true
    end
  end
  return found
end

-- For each kind of action, what it adds to a spell.
local actions = {}

actions["adjust-variable"] = function(spell, _, action)
  for variable, cycles in pairs(type(action[2]) == "table" and action[2] or {}) do
    if CHARMS[variable] and type(cycles) == "number" and cycles > 0 then
      spell.working, spell.charm, spell.duration = "charm", CHARMS[variable], cycles
    end
  end
end

actions["adjust-vitals"] = function(spell, given)
  if given["hit-points"] then
    spell.working, spell.damage = "vitals", -given["hit-points"]
  end
end

actions["area-bombardment"] = function(spell, given)
  local missile = captured.missiles[given.missile] or {}
  local speed = missile.BlizzardSpeed or missile.Speed or 0
  -- Shards that do not fly are spaced by their picture's frames, of which there is one until the
  -- engine has drawn it. Jalad's games are mostly not drawn.
  local pause = (missile.Sleep or 1) * (speed > 0 and 2 * PIXELS_PER_TILE / speed or 1)
  spell.working, spell.radius, spell.count = "storm", STORM_RADIUS, given.fields
  spell.period, spell.duration = math.floor(pause), math.floor(pause) * (given.shards or 1)
  spell.damage = captured.bounds[missile.Damage] or 2 * (given.damage or 0)
end

actions["spawn-missile"] = function(spell, given)
  local missile = captured.missiles[given.missile] or {}
  local class = CLASSES[missile.Class]
  if not class or not given.damage then
    return
  end
  spell.working, spell.radius, spell.period = class.working, class.radius, class.period
  spell.duration = spell.duration or given.ttl
  spell.count = missile.NumBounces or (spell.count or 0) + 1
  spell.damage = given.damage + (class.working == "shield" and spell.damage or 0)
end

function actions.demolish(spell, given)
  spell.working, spell.radius, spell.damage = "demolish", given.range, given.damage
end

function actions.polymorph(spell, given)
  spell.working, spell.makes = "polymorph", given["new-form"]
end

function actions.summon(spell, given)
  if given["require-corpse"] then
    spell.working, spell.makes, spell.duration = "raise", given["unit-type"], given["time-to-live"]
  end
end

-- A spell that is written in Lua is tried on a dummy of 100 hit points, with no engine behind it.
actions["lua-callback"] = function(spell, _, action)
  local damage
  local dummy = {
    math = math,
    GetUnitBoolFlag = function() return false end,
    GetUnitVariable = function() return 100 end,
    DamageUnit = function(_, _, points) damage = points end,
    SetUnitVariable = function(_, variable, cycles, part)
      if CHARMS[variable] and part == "Value" then
        spell.working, spell.charm, spell.duration = "charm", CHARMS[variable], cycles
        spell.damage = damage
      end
    end,
  }
  local callback = action[2]
  local surroundings = getfenv(callback)
  pcall(setfenv(callback, dummy), spell.name, 0, 0, 0, 1)
  setfenv(callback, surroundings)
end

local function describe_spell(name)
  local given = keyed(captured.spells[name])
  local condition = keyed(given.condition)
  local spell = {
    name = name,
    mana = given.manacost,
    range = math.min(tonumber(given.range or 0) or LONGEST_RANGE, LONGEST_RANGE),
    target = given.target,
    repeats = given["repeat-cast"] ~= nil,
    only = {},
    spares_buildings = condition.Building == "false",
    spares_flyers = condition.AirUnit == "false",
  }
  for _, trait in ipairs(TRAITS) do
    if condition[trait[2]] == "only" then
      table.insert(spell.only, trait[1])
    end
  end
  for _, action in ipairs(given.action or {}) do
    if actions[action[1]] then
      actions[action[1]](spell, keyed(action), action)
    end
  end
  return spell
end

local function bears(unit, field)
  local value = unit[field]
  if field == "Mana" then
    return type(value) == "table" and value.Enable or type(value) == "number" and value > 0
  end
  return value
end

-- Gives the spells and the traits of these types.
return function(types)
  local spells, traits = {}, {}
  for index, name in ipairs(captured.spells) do
    spells[index] = describe_spell(name)
  end
  for index, trait in ipairs(TRAITS) do
    traits[index] = { trait = trait[1], types = {} }
    for _, described in ipairs(types) do
      if bears(captured.units[described.name] or {}, trait[2]) then
        table.insert(traits[index].types, described.name)
      end
    end
  end
  return spells, traits
end

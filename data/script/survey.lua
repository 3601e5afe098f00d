-- Looks at the game once a second. `now` holds what was seen, and `now.state` all that is
-- remembered, as plain numbers under plain keys, which is what a saved game keeps.
local rules, ground = ...

local survey = {}

local NEUTRAL = 15
local GOLD, WOOD = 1, 2
local ROW = 1024 -- Wider than any map.
local GROUND_LASTS = 3600 -- Cycles, before the map is read again for felled trees.
local STRANGER = { id = 0, size = 1, domain = "land", is = {} } -- A type that the rules lack.

local kinds = {}
for id, kind in ipairs(rules.types) do
  kinds[kind[1]] = kind
  kind.id, kind.name, kind.size, kind.domain = id, kind[1], kind.size or 1, kind.domain or "land"
  local classes = kind.is or ""
  kind.is = { [kind.name] = true }
  for class in classes:gmatch("%S+") do
    kind.is[class] = true
  end
  kind.building = kind.is.building
end
survey.kinds = kinds

-- The number of tiles from one unit to the other, where 1 is beside it.
function survey.gap(a, b)
  local across, down = a.x - b.x, a.y - b.y
  across = across > 0 and across - b.kind.size or -across - a.kind.size
  down = down > 0 and down - b.kind.size or -down - a.kind.size
  across = across > down and across or down
  return across < 0 and 0 or across + 1
end

-- The nearest of some units that passes a test, and how far it is.
function survey.nearest(unit, others, test)
  local best, least, gap_of = nil, math.huge, survey.gap
  for index = 1, #others do
    local other = others[index]
    local gap = gap_of(unit, other)
    if gap < least and (not test or test(other)) then
      best, least = other, gap
    end
  end
  return best, least
end

function survey.only(units, test)
  local found = {}
  for index = 1, #units do
    if test(units[index]) then
      found[#found + 1] = units[index]
    end
  end
  return found
end

function survey.can_hit(unit, target)
  return unit.kind.hits ~= nil and unit.kind.hits:find(target.kind.domain, 1, true) ~= nil
end

function survey.key_of(x, y) return y * ROW + x end

-- Whether a worker is bound for a place that is neither its work, nor an enemy, nor one we named.
function survey.may_be_building(now, unit)
  local goal = { x = unit.target_x, y = unit.target_y, kind = unit.kind }
  return unit.kind.is.worker and not (unit.job or unit.idle or unit.inside)
    and now.state.sent_to[unit.number] ~= survey.key_of(goal.x, goal.y)
    and select(2, survey.nearest(goal, now.foes)) > 1
end

local function add_units(list, player)
  local get = GetUnitVariable
  for _, number in ipairs(GetUnits(player)) do
    local kind, health = kinds[get(number, "Ident")] or STRANGER, get(number, "HitPoints")
    if health > 0 or kind.is.patch then
      list[#list + 1] = {
        number = number, kind = kind, health = health,
        x = get(number, "PosX"), y = get(number, "PosY"),
        site = kind.building and get(number, "Build", "Max") > 0,
      }
    end
  end
  return list
end

-- What a worker is gathering, which shows in its load or its target. Within a hall, neither does.
local function job_of(now, unit, corners)
  local x = GetUnitVariable(unit.number, "TargetPosX")
  local y = GetUnitVariable(unit.number, "TargetPosY")
  unit.target_x, unit.target_y = x, y
  local place = unit.inside or corners[y * ROW + x]
  if unit.idle and unit.load == 0 or place and place.site then
    return nil
  elseif place and place.kind.is.mine then
    return GOLD
  elseif GetTileTerrainHasFlag(x, y, "forest") then
    return WOOD
  elseif unit.load > 0 and (place or unit.idle) then
    return GetUnitVariable(unit.number, "CurrentResource")
  end
  return (unit.inside or x < 0) and now.state.jobs[unit.number] or nil
end

local function describe_own(now)
  local corners, jobs = {}, {}
  for _, places in ipairs({ now.buildings, now.mines }) do
    for _, unit in ipairs(places) do
      corners[unit.y * ROW + unit.x] = unit
    end
  end
  for _, unit in ipairs(now.own) do
    unit.idle = GetUnitVariable(unit.number, "Idle")
    if unit.kind.is.worker or unit.kind.is.tanker then
      unit.inside = corners[unit.y * ROW + unit.x]
      unit.load = GetUnitVariable(unit.number, "ResourcesHeld")
      unit.job = unit.kind.is.worker and job_of(now, unit, corners) or nil
      jobs[unit.number] = unit.job
    end
  end
  now.state.jobs = jobs
end

local terrains = setmetatable({}, { __mode = "k" }) -- By state, so by game and player.

function survey.look(state)
  local me = AiPlayer()
  local now = { state = state, me = me, race = AiGetRace(), time = state.time, foes = {} }
  local all = add_units({}, me)
  now.own = survey.only(all, function(unit) return not unit.site end)
  now.sites = survey.only(all, function(unit) return unit.site end)
  now.buildings = survey.only(all, function(unit) return unit.kind.building end)
  for player = 0, NEUTRAL - 1 do
    if player ~= me and GetDiplomacy(me, player) == "enemy" then
      add_units(now.foes, player)
    end
  end
  local neutral = add_units({}, NEUTRAL)
  now.mines = survey.only(neutral, function(unit) return unit.kind.is.mine end)
  now.patches = survey.only(neutral, function(unit) return unit.kind.is.patch end)
  describe_own(now)

  now.halls = survey.only(now.buildings, function(unit) return unit.kind.is.hall end)
  now.home = now.halls[1] or now.buildings[1] or now.own[1]
  local era = math.floor(now.time / GROUND_LASTS)
  if not terrains[state] or terrains[state].era ~= era then
    terrains[state] = ground.read()
    terrains[state].era = era
  end
  now.ground = terrains[state]
  now.region = now.home and now.ground:region_of(now.home)

  local memory = {}
  function now.remembered(key, make)
    memory[key] = memory[key] or make()
    return memory[key]
  end
  -- The type that plays a role for our race.
  function now.kind(word)
    local role = rules.roles[word]
    return kinds[role and role[now.race == "orc" and 2 or 1] or word]
  end
  return now
end

return survey

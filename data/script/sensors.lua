-- What a plan's conditions can ask: `now.count("worker")` is `count(worker)`.
local survey = ...

local gap, nearest, only, can_hit = survey.gap, survey.nearest, survey.only, survey.can_hit

-- In tiles.
local THREAT_RANGE, GUARD_RANGE, BASE_RANGE, OWN_MINE_RANGE, ODDS_RANGE = 8, 20, 14, 10, 10
local HOPELESS = 1000 -- The best odds.
local JOBS = { gold = 1, wood = 2 }

local function sum(units, value)
  local total = 0
  for _, unit in ipairs(units) do
    total = total + value(unit)
  end
  return total
end

local function health_of(unit) return unit.health end
local function most_health(unit) return GetUnitVariable(unit.number, "HitPoints", "Max") end
local function armor_of(unit) return GetUnitVariable(unit.number, "Armor") end

local function fights(unit)
  return unit.kind.hits and not unit.site and not unit.kind.is.worker
end

-- Hit points times damage a cycle, which decides a fight between two crowds.
local function strength(side, other)
  local armor = sum(other, armor_of) / #other
  return sum(side, health_of) * sum(side, function(unit)
    local basic = math.max(GetUnitVariable(unit.number, "BasicDamage") - armor, 0)
    local damage = basic + GetUnitVariable(unit.number, "PiercingDamage")
    for _, foe in ipairs(other) do
      if can_hit(unit, foe) then
        return damage / unit.kind.period
      end
    end
    return 0
  end)
end

local function odds(ours, theirs)
  if #theirs == 0 or #ours == 0 then
    return #theirs == 0 and HOPELESS or 0
  end
  local against = strength(theirs, ours)
  return against == 0 and HOPELESS
    or math.min(HOPELESS, math.floor(100 * strength(ours, theirs) / against))
end

local function add_lists(now)
  local remembered = now.remembered
  now.odds_of = odds
  local function is_threat(foe)
    local building, distance = nearest(foe, now.buildings)
    return distance <= THREAT_RANGE and (foe.kind.domain == "air"
      or now.ground:touches(building, now.ground:region_of(foe), foe.kind.range or 1))
  end
  function now.ours(class)
    return remembered("our " .. class, function()
      return only(now.own, function(unit) return class == "all" or unit.kind.is[class] end)
    end)
  end
  function now.theirs(class)
    return remembered("their " .. class, function()
      if class == "threat" then
        return only(now.theirs("army"), is_threat)
      end
      local found = only(now.foes, function(unit)
        return unit.kind.is[class] or class == "all" and not unit.kind.is.wall
      end)
      return class == "all" and #found == 0 and now.foes or found
    end)
  end
  -- How some of our units would fare against the fighters around them, where 100 is even.
  function now.odds_around(members)
    local function near(unit)
      return fights(unit) and select(2, nearest(unit, members)) <= ODDS_RANGE
    end
    local theirs, ours = only(now.foes, near), {}
    for _, unit in ipairs(members) do
      ours[unit] = true
    end
    local function helps(unit) return ours[unit] or near(unit) end
    return theirs[1] and odds(only(now.own, helps), theirs) or HOPELESS
  end
end

local sensors = {}

function sensors.count(now, class)
  local kind = now.kind(class)
  if kind and kind.made == "research" then
    return GetPlayerData(now.me, "Allow", kind.name) == "R" and 1 or 0
  end
  return #now.ours(class)
end

function sensors.idle(now, class)
  return #only(now.ours(class), function(unit) return unit.idle end)
end

function sensors.damaged(now, class)
  return #only(now.ours(class), function(unit) return unit.health < most_health(unit) end)
end

function sensors.endangered(now, class)
  local fighters = only(now.foes, fights)
  return #only(now.ours(class), function(unit)
    return not unit.inside and nearest(unit, fighters, function(foe)
      local reach = foe.kind.range + (foe.kind.building and 0 or 2)
      return can_hit(foe, unit) and gap(foe, unit) <= reach
    end)
  end)
end

function sensors.enemies(now, class) return #now.theirs(class) end

function sensors.approaching(now, class)
  local theirs = now.theirs("hall")[1] or now.theirs("building")[1]
  return #only(now.theirs(class), function(foe)
    return theirs and gap(foe, now.home) < gap(foe, theirs)
  end)
end

function sensors.intruding(now, class)
  local threats = {}
  for _, foe in ipairs(now.theirs("threat")) do
    threats[foe] = true
  end
  return #only(now.theirs(class), function(foe)
    return threats[foe] or not foe.kind.is.army and gap(foe, now.home) <= BASE_RANGE
  end)
end

function sensors.stock(now, resource) return GetPlayerData(now.me, "Resources", resource) end

function sensors.gatherers(now, resource)
  return resource == "oil" and now.count("tanker") - now.idle("tanker")
    or #only(now.ours("worker"), function(unit) return unit.job == JOBS[resource] end)
end

function sensors.spare_food(now)
  return GetPlayerData(now.me, "Supply") - GetPlayerData(now.me, "Demand") + now.food_to_come
end

function sensors.peril(now)
  local raiders = now.theirs("threat")
  return math.max(0, sum(raiders, health_of) - sum(only(now.own, fights), function(unit)
    local _, distance = nearest(unit, raiders, function(foe) return can_hit(unit, foe) end)
    return distance <= (unit.kind.building and unit.kind.range or GUARD_RANGE) and unit.health or 0
  end))
end

function sensors.odds(now)
  return now.party and now.odds_around(now.party.members)
    or odds(now.ours("army"), now.theirs("army"))
end

function sensors.mine_gold(now)
  return sum(now.mines, function(mine)
    return select(2, nearest(mine, now.halls)) <= OWN_MINE_RANGE
      and GetUnitVariable(mine.number, "ResourcesHeld") or 0
  end)
end

function sensors.reachable(now)
  return now.remembered("reachable", function()
    local targets = now.theirs("building")[1] and now.theirs("building") or now.foes
    return nearest(now.home, targets, function(foe)
      return now.ground:touches(foe, now.region, 1)
    end) and 1 or 0
  end)
end

function sensors.cycle(now) return now.time end
function sensors.members(now) return now.party and #now.party.members or 0 end
function sensors.losses(now) return now.party and now.party.losses or 0 end
function sensors.kills(now) return now.party and now.party.kills or 0 end
function sensors.elapsed(now) return now.party and now.party.elapsed or 0 end

function sensors.health(now)
  local members = now.party and now.party.members or {}
  return math.floor(100 * sum(members, health_of) / math.max(1, sum(members, most_health)))
end

return function(now)
  add_lists(now)
  local readings
  for name, sensor in pairs(sensors) do
    now[name] = function(argument)
      local value = sensor(now, argument)
      if readings then
        readings[#readings + 1] = { sensor = name, argument = argument, value = value }
      end
      return value
    end
  end
  -- Whether a condition holds, and what it read to find that out.
  function now.ask(condition)
    readings = {}
    local holds, read = condition(now), readings
    readings = nil
    return holds, read
  end
  function now.divide(dividend, divisor)
    return divisor == 0 and 0 or (math.modf(dividend / divisor))
  end
end

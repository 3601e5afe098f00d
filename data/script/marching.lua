-- Gives single units their orders: which way to walk, and whom to strike.
local survey = ...

local marching = {}

local gap, nearest, can_hit = survey.gap, survey.nearest, survey.can_hit
marching.SIGHT = 7 -- With an enemy so many tiles away, a unit picks its own fights.
local LEG = 16 -- Steps to each waypoint, as the engine gives up on a long way round.
local ORDER_LASTS = 120 -- Cycles.

-- The engine would never build what a builder was sent for, if that got another order.
function marching.order(now, unit, verb, x, y)
  if not (now.builders > 0 and survey.may_be_building(now, unit)) then
    now.state.ordered_at[unit.number] = now.time
    now.state.sent_to[unit.number] = unit.kind.is.worker and survey.key_of(x, y) or nil
    -- Stratagus 3.3.2 finds only one unit on an area's first tile, where a flyer may be the second.
    local area = { unit.x, unit.y, unit.x + unit.kind.size - 1, unit.y + unit.kind.size - 1 }
    OrderUnit(now.me, unit.kind.name, area, { x, y }, verb)
  end
end

function marching.is_due(now, unit)
  local last = now.state.ordered_at[unit.number]
  return not last or now.time - last >= (unit.idle and ORDER_LASTS / 2 or ORDER_LASTS)
end

local function is_empty(x, y)
  return GetNumUnitsAt(-1, "any", { x, y }, { x, y }) == 0
end

-- Sends a unit toward a goal, at most a leg ahead of those who are `behind` steps from it. An order
-- to attack an empty tile has it fight whatever it meets on the way.
function marching.go(now, unit, goal, verb, behind)
  local region = unit.kind.domain ~= "air" and now.ground:region_of(unit)
  local way = region and now.ground:way_to(goal, region)
  local steps = way and way:steps(unit)
  local x, y
  if steps and math.max(steps, behind or 0) > LEG then
    x, y = way:ahead(unit, math.max(steps, behind or 0) - LEG, is_empty)
  else
    x, y = now.ground:tile_near(goal, math.max(3, unit.kind.range or 1), function(i, j, found)
      return (not region or found == region) and is_empty(i, j)
    end)
  end
  if x or verb == "attack" then
    marching.order(now, unit, verb, x or goal.x, y or goal.y)
  end
end

-- The enemies of a class that a unit can get at and hit.
local function targets_for(now, unit, class)
  local region = unit.kind.domain ~= "air" and now.ground:region_of(unit)
  return now.remembered(class .. " " .. unit.kind.id .. " " .. tostring(region), function()
    return survey.only(now.theirs(class), function(foe)
      return can_hit(unit, foe) and (not region or now.ground:touches(foe, region, unit.kind.range))
    end)
  end)
end

function marching.can_reach(now, unit, class)
  return targets_for(now, unit, class)[1] ~= nil
end

-- The target that is nearest to `from`, and whether it is of the preferred class.
function marching.target(now, unit, from, class, prefer)
  local preferred = prefer and nearest(from, targets_for(now, unit, prefer))
  return preferred or nearest(from, targets_for(now, unit, class)), preferred ~= nil
end

-- Has a unit fight, or march on with the squad that `front` leads.
function marching.drive(now, unit, class, prefer, front)
  if unit.inside or not (unit.idle or unit.job or marching.is_due(now, unit)) then
    return
  end
  if unit.job then
    now.state.ordered_at[unit.number] = nil -- The engine has put it back to work.
  end
  local fresh = not now.state.ordered_at[unit.number]
  local target, preferred = marching.target(now, unit, unit, class, prefer)
  if gap(unit, target) <= marching.SIGHT and not fresh
    and (unit.idle or preferred and not target.kind.building) then
    return marching.order(now, unit, "attack", target.x, target.y)
  end
  local _, distance = nearest(unit, targets_for(now, unit, "all"))
  if distance <= marching.SIGHT and not (unit.idle or fresh) then
    now.state.ordered_at[unit.number] = now.time - ORDER_LASTS / 2
  elseif marching.is_due(now, unit) then
    local goal, behind = target, nil
    if front and distance > marching.SIGHT and unit.kind.domain ~= "air" then
      goal = marching.target(now, unit, front, class, prefer)
      local way = now.ground:way_to(goal, now.ground:region_of(unit))
      behind = now.state.leading[unit.number] and way and way:steps(front) or nil
    end
    marching.go(now, unit, goal, "attack", behind)
  end
end

return marching

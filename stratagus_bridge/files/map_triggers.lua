-- A map's triggers on the built-in engine. They can ask about the game, and end it.
local map, leave_out = ...

local triggers, list = {}, {}
local this_player, verdict
local game -- The state, asked for once a beat and only if a trigger needs it.

local function state()
  game = game or ask("state")
  return game
end

local function count(test)
  local found = 0
  for _, unit in ipairs(state().units) do
    found = found + (test(unit) and 1 or 0)
  end
  return found
end

local function owns(player, unit)
  return player == "any" or unit.player == (player == "this" and this_player or player)
end

local function is_a(kind, unit)
  return kind == "any" or kind == "all" or kind == unit.type
    or kind == (unit.building and "buildings" or "units")
end

local function overlaps(unit, left, top, right, bottom)
  return unit.x <= right and unit.x + unit.size > left and unit.y <= bottom
    and unit.y + unit.size > top
end

local questions = {}

function questions.GetThisPlayer()
  return this_player
end

function questions.GetNumOpponents(player)
  local theirs = count(function(unit) return unit.player ~= player and unit.player ~= 15 end)
  return math.min(theirs, 1)
end

function questions.GetPlayerData(player, field, name)
  local tests = {
    TotalNumUnits = function() return true end,
    NumBuildings = function(unit) return unit.building end,
    UnitTypesCount = function(unit) return unit.type == name and unit.complete end,
  }
  if tests[field] then
    return count(function(unit) return owns(player, unit) and tests[field](unit) end)
  end
  local values = { Resources = 0, Supply = 0, Demand = 0, RaceName = "human" } -- Of a closed slot.
  for _, one in ipairs(state().players) do
    if one.slot == player then
      values = { Resources = one.stock[name], Supply = one.supply, Demand = one.demand,
        RaceName = one.race }
    end
  end
  return values[field] or error(("GetPlayerData(%s)"):format(tostring(field)), 0)
end

function questions.GetNumUnitsAt(player, kind, from, to)
  return count(function(unit)
    return owns(player, unit) and is_a(kind, unit) and unit.complete
      and overlaps(unit, from[1], from[2], to[1], to[2])
  end)
end

local COMPARISONS = {
  ["=="] = function(a, b) return a == b end, ["="] = function(a, b) return a == b end,
  ["!="] = function(a, b) return a ~= b end, ["<>"] = function(a, b) return a ~= b end,
  [">="] = function(a, b) return a >= b end, [">"] = function(a, b) return a > b end,
  ["<="] = function(a, b) return a <= b end, ["<"] = function(a, b) return a < b end,
}

function questions.IfNearUnit(player, comparison, amount, kind, center_kind)
  return count(function(center)
    local x, y, size = center.x, center.y, center.size
    return center.type == center_kind and COMPARISONS[comparison](count(function(unit)
      return unit ~= center and owns(player, unit) and is_a(kind, unit)
        and overlaps(unit, x - 1, y - 1, x + size, y + size)
    end), amount)
  end) > 0
end

for action, result in pairs({ Victory = "win", Defeat = "loss", Draw = "draw" }) do
  map["Game" .. action] = result
  map["Action" .. action] = function() verdict = verdict or result end
  map["OldAction" .. action] = map["Action" .. action]
end

function map.StopGame(result)
  verdict = verdict or result
end

function map.AddTrigger(condition, action)
  list[#list + 1] = { condition = condition, action = action }
end

function triggers.any()
  return #list > 0
end

-- As in Stratagus, a trigger is spent once its action has given anything but true.
local function try(trigger)
  trigger.spent = trigger.condition() and not trigger.action()
end

-- Gives "win", "loss" or "draw" for `slot`, if a trigger has ended the game.
function triggers.run(slot, cycle)
  for name, question in pairs(questions) do
    map[name] = question
  end
  this_player, map.GameCycle, game = slot, cycle, nil
  for index = 1, #list do
    local ran, cause = true, nil
    if not list[index].spent then
      ran, cause = pcall(try, list[index])
    end
    if not ran then
      list[index].spent = true
      cause = tostring(cause)
      leave_out("a trigger that uses " .. (cause:match("global '([%w_]+)'") or cause))
    end
  end
  return verdict
end

return triggers

-- Pays for what the plan's steps want, by priority and then by age. A want that cannot be paid for
-- saves up, and those behind it get what is left over. What a want lacks is bought in its place.
local rules, survey, requests = ...

local ledger = {}

local kinds, nearest, only = survey.kinds, survey.nearest, survey.only
local GOLD, WOOD, OIL = 1, 2, 3
ledger.GOLD = GOLD
local MINE_ROOM = 8 -- Tiles around a mine that a hall or an enemy makes it no longer free.

local function exists(now, kind)
  if kind.made == "research" then
    return now.count(kind.name) > 0
  end
  return only(now.own, function(unit) return unit.kind == kind end)[1] ~= nil
end

-- One that is on its way counts, though it may have taken the last of a resource.
local function obtainable(now, kind)
  return exists(now, kind) or requests.pending(now, kind) > 0 and not requests.stuck(now, kind)
    or ledger.possible(now, kind)
end

local function walkable(now, unit)
  return now.ground:touches(unit, now.region, 1)
end

local function has_free_mine(now)
  return only(now.mines, function(mine)
    return walkable(now, mine) and select(2, nearest(mine, now.halls)) > MINE_ROOM
      and select(2, nearest(mine, now.theirs("building"))) > MINE_ROOM
  end)[1] ~= nil
end

-- Whether more of a resource can come in.
function ledger.flows(now, resource)
  if resource == GOLD then
    return only(now.mines, function(mine) return walkable(now, mine) end)[1] ~= nil
  elseif resource == WOOD then
    return now.ground.wooded[now.region] == true
  end
  local platform = now.kind("platform")
  return platform ~= nil and obtainable(now, now.kind("tanker")) and obtainable(now, platform)
end

-- What is missing of the cheapest way to meet a kind's needs; nil if there is no way.
local function missing(now, kind)
  local best, least = not kind.needs and {} or nil, math.huge
  for _, choice in ipairs(kind.needs or {}) do
    local lacking, price = {}, 0
    for _, name in ipairs(choice) do
      if not exists(now, kinds[name]) then
        lacking[#lacking + 1] = kinds[name]
        price = price + (obtainable(now, kinds[name]) and requests.cost(kinds[name])[GOLD]
          or math.huge)
      end
    end
    if price < least then
      best, least = lacking, price
    end
  end
  return best
end

local function judge(now, kind)
  if not kind.made or (kind.race or now.race) ~= now.race or requests.stuck(now, kind)
    or GetPlayerData(now.me, "Allow", kind.name) == "F" then
    return false
  elseif kind.is.platform and not now.patches[1] then
    return false
  elseif kind.made == "build" and kind.is.hall and now.halls[1] and not has_free_mine(now) then
    return false
  end
  for resource, amount in ipairs(requests.cost(kind)) do
    if amount > now.stock(({ "gold", "wood", "oil" })[resource])
      and not ledger.flows(now, resource) then
      return false
    end
  end
  return (requests.makers(now, kind)[1] ~= nil or obtainable(now, kinds[kind.by[1]]))
    and missing(now, kind) ~= nil
end

-- Whether this game can give one more of a kind, now or later.
function ledger.possible(now, kind)
  if kind and now.possible[kind] == nil then
    now.possible[kind] = false -- Nothing can be a means to itself.
    now.possible[kind] = judge(now, kind)
  end
  return kind ~= nil and now.possible[kind]
end

local buy

-- Sees that one of a kind is on its way, for a want.
local function raise(now, kind, want)
  if ledger.possible(now, kind) and requests.pending(now, kind) == 0 then
    buy(now, kind, want)
  end
end

local function raise_oil(now, want)
  if now.count("tanker") < math.max(now.state.shares.oil or 0, rules.tankers) then
    raise(now, now.kind("tanker"), want)
  end
  if now.count("tanker") > 0 and now.count("platform") == 0 then
    raise(now, now.kind("platform"), want)
  end
end

-- Whether a kind has its maker, its prerequisites and its food. What it lacks is raised.
local function prepared(now, kind, want)
  local makers = requests.makers(now, kind)
  if not makers[1] then
    raise(now, kinds[kind.by[1]], want)
  end
  if not CheckDependency(now.me, kind.name) then
    for _, need in ipairs(missing(now, kind) or {}) do
      raise(now, need, want)
    end
    return false
  end
  local eats = -(kind.food or 0)
  if makers[1] and eats > 0 then
    -- A farm is raised only for a unit that could begin.
    if now.spare_food() < eats and requests.free_maker(now, kind) then
      local farm = now.kind(rules.farm)
      if ledger.possible(now, farm) then
        buy(now, farm, want)
      end
    end
    return GetPlayerData(now.me, "Supply") - GetPlayerData(now.me, "Demand") - now.training >= eats
  end
  return makers[1] ~= nil
end

-- Gives whether one was ordered.
function buy(now, kind, want)
  if now.saving[kind] or not prepared(now, kind, want) then
    return false
  end
  local maker, cost = requests.free_maker(now, kind), requests.cost(kind)
  if not maker and kind.made ~= "build" then
    return false
  elseif cost[OIL] > now.stock("oil") then
    now.saving[kind] = true
    raise_oil(now, want)
    return false
  end
  local affordable = true
  for resource, amount in ipairs(cost) do
    local held = not kind.is.hall and now.held[resource] or 0
    affordable = affordable and (amount == 0 or amount <= now.purse[resource] - held)
    now.purse[resource] = now.purse[resource] - amount
  end
  now.short = now.short or not affordable
  if not (affordable and maker) or now.closed then
    now.saving[kind] = true
    return false
  end
  requests.ask(now, kind, maker)
  want.at.served = now.time
  return true
end

-- Soldiers who wait for a building to train in get one more, while gold lies idle.
local function add_capacity(now, want, left)
  local makers = requests.makers(now, want.kind)
  if (want.kind.is.army or want.kind.is.warship) and now.halls[1] and makers[1] and left > #makers
    and now.purse[GOLD] >= rules.glut and not requests.free_maker(now, want.kind) then
    raise(now, kinds[want.kind.by[1]], want)
  end
end

local function serve(now, want)
  local function left()
    return want.up_to - now.count(want.class) - requests.pending(now, want.kind)
  end
  while left() > 0 and buy(now, want.kind, want) do
    now.state.moved_at = now.time
  end
  return left()
end

-- Without a hall no gold comes in. A plan that has its own step for the first one may buy other
-- things before it, as long as the hall can still be paid for.
local function hold_for_hall(now)
  local hall = now.kind("hall")
  now.state.had_hall = now.state.had_hall or now.halls[1] ~= nil
  if now.halls[1] or not ledger.possible(now, hall) or requests.pending(now, hall) > 0 then
    return
  elseif now.plan.late_hall and not now.state.had_hall and not now.state.hall_is_due then
    now.held = requests.cost(hall)
    return true
  end
  buy(now, hall, { at = {} })
end

function ledger.open(now)
  now.wants, now.possible, now.saving, now.held = {}, {}, {}, {}
end

-- Puts a step in line for `up_to` of a class. `at` is what is remembered of the step.
function ledger.want(now, class, up_to, at, priority)
  at.served = at.served or now.time
  now.wants[#now.wants + 1] = {
    class = class, kind = now.kind(class), up_to = up_to, at = at, priority = priority,
    age = at.served, place = #now.wants,
  }
end

function ledger.settle(now)
  table.sort(now.wants, function(a, b)
    if a.priority ~= b.priority then
      return a.priority > b.priority
    end
    return a.age < b.age or a.age == b.age and a.place < b.place
  end)
  local holding = hold_for_hall(now)
  if now.state.shares.oil and ledger.flows(now, OIL) then
    raise_oil(now, { at = {} })
  end
  local left = {}
  now.state.coming = {}
  for index, want in ipairs(now.wants) do
    left[index] = serve(now, want)
    now.state.coming[want.kind.id] = true
  end
  for index, want in ipairs(now.wants) do
    add_capacity(now, want, left[index])
  end
  -- The plan's own step for the hall will not be reached.
  if holding and now.short and not now.sites[1] and now.builders == 0 and not next(now.asked) then
    now.state.hall_is_due = true
  end
end

-- Whether a step is still at work on a kind of this class that passes a test.
function ledger.coming(now, class, test)
  for _, kind in ipairs(rules.types) do
    if now.state.coming[kind.id] and kind.is[class] and (not test or test(kind)) then
      return true
    end
  end
  return false
end

return ledger

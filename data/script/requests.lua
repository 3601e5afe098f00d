-- Has the engine's AI make things. Its requests stand for ever and cannot be taken back, so it is
-- asked only for what can begin at once, and is shown only the money for that.
local rules, survey = ...

local requests = {}

local kinds, only = survey.kinds, survey.only
local RESOURCES = { "gold", "wood", "oil" }
local SITE_PATIENCE = 1800 -- Cycles for a builder to begin, before the map seems to have no site.
local BUILDER_PATIENCE = 750 -- Cycles in which the engine has sought a site three times.
local MOST_LOST = 2
local CLOSED = -1e6 -- A reserve at which nothing can be bought.

-- Gold, wood and oil, as this map has them.
function requests.cost(kind)
  local cost = {}
  for index, resource in ipairs(RESOURCES) do
    cost[index] = kind.made == "research" and CUpgrade:Get(kind.name).Costs[index]
      or GetUnitTypeData(kind.name, "Costs", resource)
  end
  return cost
end

-- The engine trains a ranger when it is asked for an archer, and counts them together.
local function asked_as(kind)
  return kinds[kind.trained_as] or kind
end

local function of_kind(units, kind)
  return only(units, function(unit) return unit.kind == kind end)
end

local function makers_of(now, kind)
  return now.remembered(kind, function()
    return only(now.own, function(unit)
      for _, maker in ipairs(kind.by) do
        if unit.kind.name == maker then
          return true
        end
      end
    end)
  end)
end

-- Takes what has been finished off what is pending.
local function note_arrivals(now)
  local state, known = now.state, {}
  for _, unit in ipairs(now.own) do
    local id = asked_as(unit.kind).id
    known[unit.number] = id
    if state.known[unit.number] ~= id and state.pending[id] then
      state.pending[id] = state.pending[id] > 1 and state.pending[id] - 1 or nil
      state.moved_at = now.time
    end
  end
  state.known = known
end

-- How many of a kind's pending ones are under way. It marks the makers that they occupy.
local function under_way(now, kind, pending)
  if kind.made == "build" then
    return math.min(pending, #of_kind(now.sites, kind))
  end
  local begun = 0
  for _, maker in ipairs(makers_of(now, kind)) do
    if begun < pending and not maker.idle and not maker.taken then
      maker.taken, begun = true, begun + 1
    end
  end
  return begun
end

-- Whether the engine has long found no place for a building.
function requests.stuck(now, kind)
  local since = now.state.unbegun_since[kind.id]
  return since ~= nil and now.time - since > SITE_PATIENCE
end

function requests.pending(now, kind)
  return now.state.pending[asked_as(kind).id] or 0
end

local function add(total, cost, times)
  for index = 1, #RESOURCES do
    total[index] = total[index] + cost[index] * times
  end
end

-- A builder who is frightened away forgets its order, which the engine still counts. Such a request
-- is written off, a few times at most, since the map may only lack a site for now.
local function is_lost(now, kind)
  local state, since = now.state, now.state.unbegun_since[kind.id]
  if not since or now.time - since < BUILDER_PATIENCE or (state.lost[kind.id] or 0) >= MOST_LOST
    or only(now.own, function(unit) return survey.may_be_building(now, unit) end)[1]
    or not kinds[kind.by[1]].is.worker then
    return false
  end
  state.lost[kind.id], state.unbegun_since[kind.id] = (state.lost[kind.id] or 0) + 1, nil
  return true
end

local function review(now, kind)
  local state = now.state
  local pending = state.pending[kind.id] or 0
  if pending == 0 and kind.made ~= "build" then
    return
  end
  local queued = kind.made == "train" or kind.made == "build"
  if queued then
    -- The engine adds depots of its own accord, and tells only of a type's first request.
    local first = AiGetPendingBuilds(kind.name)
    pending = first > 0 and math.max(pending, first - (state.lost[kind.id] or 0)) or 0
  elseif kind.made == "research" and now.count(kind.name) > 0 then
    pending = 0
  end
  local begun = pending > 0 and under_way(now, kind, pending) or 0
  pending = not queued and begun or pending - (pending > begun and is_lost(now, kind) and 1 or 0)
  state.pending[kind.id] = pending > 0 and pending or nil
  state.unbegun_since[kind.id] = kind.made == "build" and pending > begun
    and (state.unbegun_since[kind.id] or now.time) or nil
  if pending == 0 then
    return
  end
  local cost, stuck = requests.cost(kind), requests.stuck(now, kind)
  now.food_to_come = now.food_to_come + (kind.food or 0) * (stuck and begun or pending)
  now.training = now.training + math.max(0, -(kind.food or 0)) * pending
  now.builders = now.builders + (kind.made == "build" and not stuck and pending - begun or 0)
  add(now.shown, cost, pending - begun)
  -- The engine holds a building's price back until it is finished, although it has been paid.
  add(now.paid, cost, kind.made == "build" and begun or 0)
  if not stuck and makers_of(now, kind)[1] then
    add(now.purse, cost, begun - pending)
  end
end

-- Works out what is pending, and `now.purse`, which is the money that is not promised.
function requests.open(now)
  note_arrivals(now)
  now.purse, now.shown, now.paid, now.asked = {}, { 0, 0, 0 }, { 0, 0, 0 }, {}
  now.food_to_come, now.training, now.builders = 0, 0, 0
  for index, resource in ipairs(RESOURCES) do
    now.purse[index] = now.stock(resource)
  end
  now.makeable = {}
  for _, kind in ipairs(rules.types) do
    if kind.made and not kind.trained_as and (kind.race or now.race) == now.race then
      now.makeable[#now.makeable + 1] = kind
      review(now, kind)
    end
  end
end

requests.makers = makers_of

-- A maker that the engine could set to work this second.
function requests.free_maker(now, kind)
  return only(makers_of(now, kind), function(unit)
    return not unit.taken and (unit.idle or unit.load == 0 and not unit.inside)
  end)[1 + (kind.made == "build" and now.builders or 0)]
end

function requests.ask(now, kind, maker)
  local state, id = now.state, asked_as(kind).id
  maker.taken, now.asked[id], state.moved_at = true, true, now.time
  state.pending[id] = (state.pending[id] or 0) + 1
  now.food_to_come = now.food_to_come + (kind.food or 0)
  now.training = now.training + math.max(0, -(kind.food or 0))
  add(now.shown, requests.cost(kind), 1)
end

local function standing(now, kind, request)
  if now.asked[kind.id] and not now.state.standing[kind.id] then
    now.state.standing[kind.id] = true
    request(kind.name)
  end
end

local function send(now, kind)
  local state, target = now.state, 0
  if kind.made == "research" then
    return standing(now, kind, AiResearch)
  elseif kind.made == "upgrade" then
    -- AiUpgradeTo would upgrade again and again, without prerequisites. A request to build the type
    -- holds it back, since the engine counts that but cannot fill it, until AiSet asks for as many.
    standing(now, kind, AiUpgradeTo)
    target = now.asked[kind.id] and math.max(1, AiGetPendingBuilds(kind.name)) or 0
  elseif now.asked[kind.id] then
    target = state.pending[kind.id] + (state.lost[kind.id] or 0)
  end
  if target > 0 then
    for _, unit in ipairs(now.own) do
      local counts = asked_as(unit.kind) == kind
        or unit.kind.is[kind.role or kind.name] and (unit.kind == kind or unit.kind.is.hall)
      target = target + (counts and GetUnitVariable(unit.number, "Active") and 1 or 0)
    end
  end
  if target > 0 or state.set[kind.id] then
    AiSet(kind.name, target)
    state.set[kind.id] = target > 0 or nil
  end
end

-- Hands the engine this second's requests. If `closed`, it can buy nothing.
function requests.close(now, closed)
  -- By the engine's costs: time, gold, wood, oil, and three that Wargus lacks.
  local reserve = { 0, 0, 0, 0, closed and CLOSED or 0, 0, 0 }
  for index, resource in ipairs(RESOURCES) do
    local stock = now.stock(resource)
    reserve[index + 1] = closed and CLOSED
      or math.min(now.shown[index], stock) + now.paid[index] - stock
  end
  AiSetReserve(reserve)
  for _, kind in ipairs(now.makeable) do
    send(now, kind)
  end
end

return requests

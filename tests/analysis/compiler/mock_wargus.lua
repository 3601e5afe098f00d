-- Stands in for Wargus, so that compiled scripts run under Lua 5.1 without it. It keeps to the
-- habits of the engine's AI: requests stand for ever, and research and upgrades skip prerequisites.
-- It offers nothing to cheat with. It prints what is made and who reaches the enemy, a line each.
-- usage: lua mock_wargus.lua SCENARIO SCRIPT...
-- The scenario gives `types`, `race` and `seconds`, and perhaps `forbidden`, `stock`, `barren`,
-- `events` by the second, `saved_at`, and the terrain of a `divide` between the bases. Script N
-- plays in slot N - 1, against slot 9.

local game = { forbidden = {}, stock = { 2000, 1000, 1000 }, events = {}, saved_at = 1e9 }
setfenv(assert(loadfile(arg[1])), game)()
local types, scripts = game.types, { select(2, ...) }

local ENEMY, NEUTRAL, INDEX = 9, 15, { gold = 1, wood = 2, oil = 3 }
local units, players, ais, clock, me = {}, {}, {}, 0, nil
local engine = { AIStrategyTypes = { "Map Default" }, Map = { Info = { MapWidth = 40 } } }
engine.Map.Info.MapHeight, engine.GameCycle = 24, 0
engine.stratagus = { gameData = { AIState = {} } }

local function say(...) print(table.concat({ ... }, " ")) end

local function add(name, owner, x, y)
  local unit = { Ident = name, owner = owner, PosX = x, PosY = y, HitPoints = 60 }
  units[#units + 1] = unit
  return unit
end

local function find(owner, test)
  local found = {}
  for _, unit in ipairs(units) do
    found[#found + 1] = unit.owner == owner and unit.HitPoints > 0 and test(unit) and unit or nil
  end
  return found
end

local function finished(name)
  return find(me, function(unit) return unit.Ident == name and not unit.site end)
end

local function total(field)
  local sum = 0
  for _, unit in ipairs(find(me, function(unit) return not unit.site end)) do
    sum = sum + types[unit.Ident][field]
  end
  return sum
end

local function request(list) return function(name) table.insert(players[me][list], name) end end
engine.AiResearch, engine.AiUpgradeTo = request("research"), request("upgrades")
engine.CUpgrade = { Get = function(_, name) return { Costs = types[name].cost } end }
function engine.AiPlayer() return me end
function engine.AiGetRace() return game.race end
function engine.AiSleep() end
function engine.AiSetCollect() end
function engine.AiSetReserve(reserve) players[me].reserve = reserve end
function engine.AiSet(name, count) players[me].set[name] = count end
function engine.AiGetPendingBuilds(name) return players[me].queue[name] or 0 end
function engine.GetUnitTypeData(name, _, resource) return types[name].cost[INDEX[resource]] end
function engine.GetDiplomacy(_, other) return other == ENEMY and "enemy" or "neutral" end
function engine.GetNumUnitsAt() return 0 end

function engine.DefineAi(name, _, _, think)
  ais[#ais + 1] = think
  table.insert(engine.AIStrategyTypes, name)
end

function engine.GetTileTerrainHasFlag(x, y, flag)
  if game.divide and x == 20 then
    return flag == game.divide or flag == "unpassable" and game.divide ~= "water"
  end
  return y == 23 and not game.barren and (flag == "forest" or flag == "unpassable")
end

function engine.GetUnits(owner)
  local numbers = {}
  for number, unit in ipairs(units) do
    numbers[#numbers + 1] = unit.owner == owner and unit.HitPoints > 0 and number or nil
  end
  return numbers
end

function engine.GetUnitVariable(number, name)
  local unit = units[number]
  local fixed = {
    Idle = not unit.job and not unit.goal, Active = true, Build = unit.site and 1 or 0,
    PiercingDamage = 5, TargetPosX = -1, TargetPosY = -1,
  }
  if fixed[name] ~= nil then
    return fixed[name]
  end
  return unit[name] or 0
end

function engine.GetPlayerData(_, field, name)
  if field == "Allow" then
    return game.forbidden[name] and "F" or players[me].researched[name] and "R" or "A"
  end
  return field == "Resources" and players[me].stock[INDEX[name]] or total(field:lower())
end

function engine.CheckDependency(_, name)
  local met = #types[name].needs == 0
  for _, choice in ipairs(types[name].needs) do
    local all = true
    for _, need in ipairs(choice) do
      all = all and (players[me].researched[need] or finished(need)[1] ~= nil)
    end
    met = met or all
  end
  return met and engine.GetPlayerData(me, "Allow", name) == "A"
end

function engine.OrderUnit(_, name, from, to, verb)
  for _, unit in ipairs(finished(name)) do
    if unit.PosX == from[1] and unit.PosY == from[2] then
      unit.goal = verb ~= "stop" and to or nil
    end
  end
end

local function start(name)
  local player, cost = players[me], types[name].cost
  local maker = find(me, function(unit)
    return types[name].makers[unit.Ident] and not unit.job and not unit.site
  end)[1]
  for index = 1, 3 do
    if not maker or player.stock[index] + math.min(0, player.reserve[index + 1]) < cost[index] then
      return false
    end
  end
  for index = 1, 3 do
    player.stock[index] = player.stock[index] - cost[index]
  end
  if not engine.CheckDependency(me, name) then
    say(me, "cheated", name)
  end
  maker.job, maker.done_at = name, clock + types[name].time
  if types[name].made == "build" then
    maker.building = add(name, me, #units % 8, 8 + #units % 12)
    maker.building.site = true
  end
  return true
end

local function finish(maker)
  local name, made, player = maker.job, types[maker.job].made, players[me]
  maker.job = nil
  if made == "research" then
    player.researched[name] = true
  elseif made == "upgrade" then
    maker.Ident = name
  else
    player.queue[name] = player.queue[name] - 1
    local unit = made == "build" and maker.building or add(name, me, 9 + #units % 4, #units % 20)
    unit.site = nil
  end
  say(me, "made", name)
end

local function at_work(name)
  return #find(me, function(unit) return unit.job == name end)
end

local function count(name)
  local own = find(me, function(unit) return not unit.site and types[unit.Ident].is[name] end)
  return types[name].hall and #own or #finished(name)
end

local function fill_requests(player)
  for name, wanted in pairs(player.set) do
    player.queue[name] = math.max(player.queue[name] or 0, wanted - count(name))
  end
  for _, name in ipairs(player.upgrades) do
    if 1 - count(name) - (player.queue[name] or 0) + (player.set[name] or 0) > 0 then
      start(name)
    end
  end
  for _, name in ipairs(player.research) do
    if not player.researched[name] and at_work(name) == 0 then
      start(name)
    end
  end
  for name, wanted in pairs(player.queue) do
    for _ = at_work(name) + 1, types[name].made == "upgrade" and 0 or wanted do
      start(name)
    end
  end
end

local function toward(from, to) return from + math.max(-2, math.min(2, to - from)) end

local function pass_a_second(player)
  for _, unit in ipairs(find(me, function() return true end)) do
    if unit.job and unit.done_at <= clock then
      finish(unit)
    elseif unit.goal then
      unit.PosX, unit.PosY = toward(unit.PosX, unit.goal[1]), toward(unit.PosY, unit.goal[2])
      unit.goal = (unit.PosX ~= unit.goal[1] or unit.PosY ~= unit.goal[2]) and unit.goal or nil
      if unit.PosX > 28 and not unit.arrived then
        unit.arrived = true
        say(me, "sent", unit.Ident)
      end
    elseif types[unit.Ident].worker and not unit.job then
      player.stock[1] = player.stock[1] + 30
      player.stock[2] = player.stock[2] + (game.barren and 0 or 15)
    end
  end
end

-- As in the engine, only names and numbers are keys, and none is kept twice in one path.
local function as_saved(value, path)
  if type(value) ~= "table" then
    return type(value) ~= "function" and value or nil
  end
  local copy = {}
  for key, item in pairs(value) do
    local kept = type(key) == "number" or type(key) == "string" and key:match("^[%w_]+$")
    if kept and not (type(item) == "table" and path:find("." .. key .. ".", 1, true)) then
      copy[key] = as_saved(item, path .. key .. ".")
    end
  end
  return copy
end

local function load_scripts()
  ais = {}
  for _, file in ipairs(scripts) do
    local globals = setmetatable({}, {
      __index = function(_, name) return engine[name] or _G[name] end,
      __newindex = function(_, name) error("it sets the global " .. name, 2) end,
    })
    setfenv(assert(loadfile(file)), globals)()
  end
end

local human = game.race == "human"
for slot = 0, #scripts - 1 do
  players[slot] = {
    stock = { unpack(game.stock) }, set = {}, queue = {}, research = {}, upgrades = {},
    researched = {},
  }
  add(human and "unit-town-hall" or "unit-great-hall", slot, 4, 0)
  add(human and "unit-peasant" or "unit-peon", slot, 9, 21)
end
add("unit-gold-mine", NEUTRAL, 0, 0)
add("unit-great-hall", ENEMY, 35, 10)
add("unit-peon", ENEMY, 39, 10)

load_scripts()
for second = 1, game.seconds do
  clock = 30 * second
  engine.GameCycle = clock - (second >= game.saved_at and 120 * math.floor(game.saved_at / 4) or 0)
  local event = game.events[second] or {}
  if event.enemy then
    add(event.enemy, ENEMY, event.x or 39, 2)
    say("enemy", event.enemy)
  elseif event.lose then
    find(0, function(unit) return unit.Ident == event.lose end)[1].HitPoints = 0
    say("lost", event.lose)
  elseif second == game.saved_at then
    engine.stratagus = as_saved(engine.stratagus, ".")
    load_scripts()
  end
  for slot, think in ipairs(ais) do
    me = slot - 1
    pass_a_second(players[me])
    think()
    fill_requests(players[me])
  end
end
say("menu", table.concat(engine.AIStrategyTypes, "|"))

-- Takes soldiers over water. Only the engine's forces can board and land, so each load is handed to
-- one, which then fights on by itself.
local rules, survey, ledger, marching = ...

local ferries = {}

local FORCE = 0
local BOARDING_TIME = 2700 -- Cycles, after which a load that is still ashore is given up.
local FARTHEST_PORT, IN_PORT = 64, 4 -- Tiles from home, and from the port.
local ENGINE = -1 -- In `wave_of`, for a unit that the engine commands.

local function at_home(now, unit)
  return now.ground:region_of(unit) == now.region
end

-- Gives whether a load is still boarding, and takes back one that has not managed to.
local function boarding(now)
  local state = now.state
  local ashore = survey.only(now.own, function(unit)
    return state.wave_of[unit.number] == ENGINE and unit.kind.domain == "land"
      and at_home(now, unit) and select(2, survey.nearest(unit, now.ours("transport"))) > 0
  end)
  if ashore[1] and now.time - state.boarded_at > BOARDING_TIME then
    AiReleaseForce(FORCE)
    for _, unit in ipairs(now.own) do
      if state.wave_of[unit.number] == ENGINE then
        state.wave_of[unit.number] = nil
      end
    end
    return false
  end
  return ashore[1] ~= nil
end

local function embark(now, walkers, seats)
  local counts, force = {}, {}
  for index = 1, math.min(seats, #walkers) do
    local name = walkers[index].kind.trained_as or walkers[index].kind.name
    counts[name] = (counts[name] or 0) + 1
  end
  -- A force takes the first units of each type that are in no other.
  for _, unit in ipairs(now.own) do
    local name = unit.kind.trained_as or unit.kind.name
    if (counts[name] or 0) > 0 and now.state.wave_of[unit.number] ~= ENGINE then
      counts[name], now.state.wave_of[unit.number] = counts[name] - 1, ENGINE
      if not counts[unit.kind] then
        force[#force + 1], force[#force + 2], counts[unit.kind] = name, 0, #force + 2
      end
      force[counts[unit.kind]] = force[counts[unit.kind]] + 1
    end
  end
  now.state.boarded_at = now.time
  -- Wargus's own AiForce changes the numbers by the difficulty.
  local define_force = OldAiForce or AiForce
  define_force(FORCE, force, true)
  AiAttackWithForce(FORCE)
end

-- Calls a ship to the water nearest to home, as the engine fetches a load only from nearby. Gives
-- whether it is there.
local function call_in(now, ship)
  local sea = now.ground:region_of(ship)
  local x, y = now.ground:tile_near(now.home, FARTHEST_PORT, function(_, _, region)
    return region == sea
  end)
  local port = { x = x, y = y, kind = ship.kind }
  if x and survey.gap(ship, port) > IN_PORT then
    if ship.idle or marching.is_due(now, ship) then
      marching.go(now, ship, port, "move")
    end
    return false
  end
  return x ~= nil
end

-- Sends walkers who have no way to the enemy. Gives false if this game has no transports for them.
function ferries.carry(now, walkers, ships, at, priority)
  local transport, fleet = now.kind("transport"), now.ours("transport")
  if not fleet[1] and not ledger.possible(now, transport) then
    return false
  end
  ships = ships or math.min(rules.ferries, math.ceil(#walkers / transport.seats))
  if #fleet < ships and ledger.possible(now, transport) then
    ledger.want(now, "transport", ships, at, priority)
  end
  -- The engine takes the first transport that has room.
  local ship = survey.only(fleet, function(unit)
    return GetUnitVariable(unit.number, "Transport") < transport.seats
  end)[1]
  walkers = survey.only(walkers, function(unit) return at_home(now, unit) end)
  local empty = ship and GetUnitVariable(ship.number, "Transport") == 0
  if not boarding(now) and walkers[1] and empty and call_in(now, ship) then
    -- The engine would fetch the load only after the ship's last order, which may never end.
    marching.order(now, ship, "stop", ship.x, ship.y)
    embark(now, walkers, transport.seats)
  end
  return true
end

return ferries

-- Whatever the plan, free soldiers answer an intruder, and workers join a fight that they can turn.
local survey, marching = ...

local guard = {}

local gap, nearest, only = survey.gap, survey.nearest, survey.only
local SOLDIERS_RANGE, WORKERS_RANGE = 20, 8 -- In tiles.
local EVEN, WINNING, AMPLE = 100, 130, 300 -- Odds.

local function answer(now, threats)
  for _, unit in ipairs(now.ours("army")) do
    if not now.state.wave_of[unit.number] and marching.can_reach(now, unit, "threat")
      and select(2, nearest(unit, threats)) <= SOLDIERS_RANGE then
      unit.on_guard = true
      marching.drive(now, unit, "threat")
    end
  end
end

-- The workers who turn the fight around an intruder, the nearest first; none if they cannot.
local function volunteers(now, intruder, workers)
  local function near(unit) return gap(unit, intruder) <= WORKERS_RANGE end
  local theirs, ours = only(now.theirs("army"), near), only(now.ours("army"), near)
  local called = {}
  if now.odds_of(ours, theirs) >= (now.state.rallied_at == now.time - 30 and AMPLE or EVEN) then
    return called
  end
  workers = only(workers, near)
  table.sort(workers, function(a, b)
    return gap(a, intruder) * 1e4 + a.number < gap(b, intruder) * 1e4 + b.number
  end)
  for _, worker in ipairs(workers) do
    if now.odds_of(ours, theirs) < AMPLE then
      ours[#ours + 1], called[#called + 1] = worker, worker
    end
  end
  return now.odds_of(ours, theirs) >= WINNING and called or {}
end

local function rally(now, threats)
  local workers = only(now.ours("worker"), function(unit)
    return not unit.inside and not now.state.wave_of[unit.number]
      and not (now.builders > 0 and survey.may_be_building(now, unit))
  end)
  local intruder = nearest(now.home, threats, function(foe)
    return foe.kind.domain == "land" and select(2, nearest(foe, workers)) <= foe.kind.range + 2
  end)
  local rallied = {}
  for _, worker in ipairs(intruder and volunteers(now, intruder, workers) or {}) do
    rallied[worker.number], now.state.rallied_at = intruder.number, now.time
    if now.state.rallied[worker.number] ~= intruder.number or worker.job or worker.idle then
      marching.order(now, worker, "attack", intruder.x, intruder.y)
    end
  end
  for _, worker in ipairs(workers) do
    if now.state.rallied[worker.number] and not rallied[worker.number] and not worker.job then
      marching.order(now, worker, "stop", worker.x, worker.y)
    end
  end
  now.state.rallied = rallied
end

function guard.watch(now)
  local threats = now.theirs("threat")
  if threats[1] or next(now.state.rallied) then
    answer(now, threats)
    rally(now, threats)
  end
end

return guard

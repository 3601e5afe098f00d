-- Carries the plan out. Each second, a step that has begun gives "done", "failed", "ordered" once
-- all that it asks for is under way, or nothing. `at` is what is remembered of it, and `scope` is
-- what it inherits from the steps around it.
local ledger, requests, waves = ...

local steps = {}

-- In cycles: how long something may come no closer before the plan goes on without it.
local CUE_PATIENCE, GOAL_PATIENCE, ORDER_PATIENCE = 900, 2700, 5400
local REST = 900 -- Before a reaction that has ended is raised again.

-- Numbers the steps, and lists the steps within each as `inner`.
function steps.prepare(step, id)
  step.id, step.inner = id, {}
  for _, part in ipairs(step) do
    if type(part) == "table" then
      step.inner[#step.inner + 1], id = part, steps.prepare(part, id + 1)
    end
  end
  step.last = id
  return id
end

local function restart_inner(now, step)
  for id = step.id + 1, step.last do
    now.state.steps[id] = nil
  end
end

local function within(scope, changes)
  return setmetatable(changes, { __index = scope })
end

-- Whether a condition holds, and for how long it has come no closer. The clock stands still while
-- there is no hall, or while it counts workers or soldiers whose building is yet to come.
local function watch(now, condition, at)
  local holds, readings = now.ask(condition)
  local level, awaited = 0, now.count("hall") == 0 and not now.stalled
  for index, reading in ipairs(readings) do
    level = level + ((index == 1 or reading.sensor ~= "stock") and reading.value or 0)
    awaited = awaited or reading.sensor == "count" and not now.stalled
      and ledger.coming(now, reading.argument, function(kind)
        return kind.is.worker or not requests.makers(now, kind)[1]
          or not CheckDependency(now.me, kind.name)
      end)
  end
  if awaited or level > (at.level or -math.huge) then
    at.level, at.closer_at = math.max(level, at.level or level), now.time
  end
  return holds, now.time - at.closer_at
end

local verbs = {}

local function run(step, now, scope)
  local at = now.state.steps[step.id] or {}
  now.state.steps[step.id] = at
  if at.over then
    return at.status
  end
  if step.cue and not at.begun then
    local holds, idle = watch(now, step.cue, at)
    if not holds and idle < CUE_PATIENCE then
      return nil
    end
    at.level, at.closer_at = nil, nil
  end
  at.begun = at.begun or now.time
  local party = now.party
  local ended = step.ends and step[1] ~= "attack" and step[1] ~= "group" and step.ends(now)
  local status = not ended and verbs[step[1]](step, at, now, scope) or nil
  -- These two have a party to ask about only once they have run.
  ended = ended or step.ends and (step[1] == "attack" or step[1] == "group") and step.ends(now)
  now.party = party
  at.over = at.over or ended or status == "failed" or nil
  if at.status ~= "done" or status == "failed" then
    at.status = ended and "done" or status
  end
  return at.status
end

-- Steps that are done are still run, for the maintained goals among them.
local function in_turn(list, now, scope, passed)
  local result = "done"
  for index, step in ipairs(list) do
    local status = run(step, now, index < #list and within(scope, { refill = false }) or scope)
    if status == "failed" or not (status == "done" or passed and status == passed) then
      return (index == #list or status == "failed") and status or nil
    end
    result = status == "done" and result or status
  end
  return result
end

function verbs.sequence(step, _, now, scope) return in_turn(step.inner, now, scope) end
function verbs.queue(step, _, now, scope) return in_turn(step.inner, now, scope, "ordered") end

function verbs.parallel(step, _, now, scope)
  local result, pending = "done", {}
  for _, part in ipairs(step.inner) do
    local ready = true
    for _, name in ipairs(part.after or {}) do
      ready = ready and not pending[name]
    end
    local status = ready and run(part, now, scope)
    if status == "failed" then
      return status
    elseif status ~= "done" then
      pending[part.as or part], result = true, result and status or nil
    end
  end
  return result
end

verbs["if"] = function(step, at, now, scope)
  at.branch = at.branch or (step.holds(now) and 1 or 2)
  return not step.inner[at.branch] and "done" or run(step.inner[at.branch], now, scope)
end

-- A behavior for as long as its `alive` holds, and otherwise the next, if there is one.
function verbs.either(step, _, now, scope)
  local chosen = step.inner[step.alive(now) and 1 or 2]
  return not chosen and "failed" or run(chosen, now, scope)
end

verbs["repeat"] = function(step, at, now, scope)
  at.round_began = at.round_began or now.time
  local round = {}
  local status = in_turn(step.inner, now, within(scope, { goal = round }))
  if status == "done" or status == "failed" then
    -- A round that the map denies at once would be repeated for ever.
    local futile = round.dropped and at.round_began == now.time
    restart_inner(now, step)
    at.rounds, at.round_began = (at.rounds or 0) + 1, nil
    at.over = step.times and at.rounds >= step.times or futile
    scope.goal.dropped = scope.goal.dropped or futile
  end
  return at.over and "done" or nil
end

function verbs.wait(step, _, now)
  return step.gives_up and now.stalled and "done" or nil
end

function verbs.harvest(step, at, now)
  local shares, resource = now.state.shares, step[2]
  if at.status ~= "done" or type(step.up_to) == "function" then
    at.target = step.up_to and now.number(step.up_to) or at.target or (shares[resource] or 0) + 1
    shares[resource] = at.target
  end
  if at.status == "done" then
    return "done"
  end
  local function enough() return now.gatherers(resource) >= at.target end
  local holds, idle = watch(now, enough, at)
  return (holds or idle >= CUE_PATIENCE) and "done" or "ordered"
end

local function make(step, at, now, scope)
  local class, kind = step[2], now.kind(step[2])
  if at.status == "done" and not (scope.refill and step.up_to or at.late) then
    return "done"
  end
  local have, pending = now.count(class), requests.pending(now, kind)
  at.target = step[1] == "research" and 1 or step.up_to and now.number(step.up_to) or at.target
    or have + pending + 1
  if have >= at.target then
    at.late = nil
    return "done"
  elseif requests.stuck(now, kind)
    or have + pending < at.target and not ledger.possible(now, kind) then
    scope.goal.dropped = true
    scope.goal.short = scope.goal.short or kind.is.army
    return "done"
  end
  ledger.want(now, class, at.target, at, scope.priority)
  -- It stays in line, but holds up no other step.
  at.late = at.late or now.time - at.served > ORDER_PATIENCE or nil
  return at.late and "done" or have + pending >= at.target and "ordered" or nil
end
verbs.build, verbs.train, verbs.upgrade, verbs.research = make, make, make, make

function verbs.attack(step, at, now, scope)
  local status = waves.attack(step, at, now, scope)
  at.over = status
  return status
end
verbs.cut, verbs.withdraw = waves.cut, waves.withdraw

function verbs.group(step, at, now, scope)
  local members = waves.form(now, step, at, scope)
  local status = not members and "failed"
    or members[1] and in_turn(step.inner, now, within(scope, { members = members })) or nil
  at.over = status
  return status
end

-- Where the game forbids one kind of soldier, another kind of the same goal makes up the number.
local function make_up(step, at, now, priority)
  for _, part in ipairs(step.inner) do
    local kind = part[1] == "train" and now.kind(part[2])
    if kind and kind.is.army and ledger.possible(now, kind) then
      ledger.want(now, part[2], now.count(part[2]) + #requests.makers(now, kind), at, priority)
      return true
    elseif make_up(part, at, now, priority) then
      return true
    end
  end
end

-- Runs a goal's behavior, and starts it anew when it has ended. Gives whether it has.
local function pursue(step, at, now, scope, refill)
  local priority = math.max(scope.priority, step.priority or 0)
  local status =
    in_turn(step.inner, now, within(scope, { goal = at, priority = priority, refill = refill }))
  if status ~= "done" and status ~= "failed" then
    return false, status
  elseif at.short and step.met then
    make_up(step, at, now, priority)
  end
  restart_inner(now, step)
  return true
end

-- Whether a goal is met or halted, and for how long it has come no closer.
local function settled(step, at, now)
  local holds, idle = false, math.huge
  if step.met then
    holds, idle = watch(now, step.met, at)
  end
  at.unmet_since = not holds and (at.unmet_since or now.time) or nil
  return holds or step.unless and step.unless(now)
    or step.within and now.time - at.unmet_since > step.within, idle
end

function verbs.achieve(step, at, now, scope)
  local holds, idle = settled(step, at, now)
  if not holds then
    local ended, status = pursue(step, at, now, scope, false)
    at.tried = at.tried or ended
    if not (at.tried and (at.dropped and not at.short or idle >= GOAL_PATIENCE)) then
      return status
    end
  end
  at.over = true
  return "done"
end

function verbs.maintain(step, at, now, scope)
  local holds, idle = settled(step, at, now)
  if holds then
    restart_inner(now, step)
    return "done"
  end
  local ended, status = pursue(step, at, now, scope, true)
  return (idle >= GOAL_PATIENCE or ended and at.dropped) and "done" or status
end

-- A reaction: a goal that is raised whenever its condition holds.
function verbs.when(step, at, now, scope)
  local halted = step.unless and step.unless(now) or step.met and step.met(now)
  at.raised = not halted
    and (at.raised or now.time >= (at.rests_until or 0) and step.holds(now) and now.time) or nil
  if at.raised then
    local ended = pursue(step, at, now, within(scope, { urgent = step.urgent }), false)
    if ended and not step.met or step.within and now.time - at.raised > step.within then
      at.raised, at.rests_until = nil, now.time + REST
    end
  end
  if not at.raised then
    restart_inner(now, step)
  end
end

-- The reactions go first. The plan starts again when it has ended, as long as the game has not.
function steps.run(win, now)
  local scope, body = { priority = 0, goal = {} }, win.inner[1]
  for index = 2, #win.inner do
    run(win.inner[index], now, scope)
  end
  local status = run(body, now, scope)
  if status == "done" or status == "failed" then
    restart_inner(now, { id = win.id, last = body.last })
  end
end

return steps

-- Wires the parts together, and defines the AI.
local parts, name, edition, plans, rules = ...

local survey = parts.survey(rules, parts.ground())
local add_sensors = parts.sensors(survey)
local requests = parts.requests(rules, survey)
local ledger = parts.ledger(rules, survey, requests)
local workforce = parts.workforce(survey, ledger)
local marching = parts.marching(survey)
local guard = parts.guard(survey, marching)
local waves = parts.waves(rules, survey, ledger, marching, parts.cutting(survey, marching),
  parts.ferries(rules, survey, ledger, marching))
local steps = parts.steps(ledger, requests, waves)

local STALL = 5400 -- Cycles in which nothing is made and no enemy falls, before waits are given up.
local SECOND = 30
local FOR_EVER = 2 ^ 30

for _, plan in ipairs(plans) do
  steps.prepare(plan, 1)
end

local function plan_for(now)
  local cut_off = now.foes[1] and now.reachable() == 0
    and not now.ground:first_tree(now.home, now.theirs("building")[1] or now.foes[1])
  local chosen = 1
  for index, plan in ipairs(plans) do
    if now.stock("gold") >= plan.least_gold
      and (not plan.across or cut_off and ledger.possible(now, now.kind(plan.across))) then
      chosen = index
    end
  end
  return chosen
end

-- Wargus clears AIState after each game, and a saved game keeps it.
local function state_of(player)
  local all, key = stratagus.gameData.AIState, "jalad" .. player
  if not all[key] or all[key].edition ~= edition then
    all[key] = {
      edition = edition, time = GameCycle - SECOND, moved_at = GameCycle,
      steps = {}, shares = {}, coming = {}, urgent = {},
      -- By type.
      pending = {}, unbegun_since = {}, lost = {}, standing = {}, set = {},
      -- By unit.
      known = {}, jobs = {}, wave_of = {}, leading = {}, rallied = {}, cutters = {},
      ordered_at = {}, sent_to = {},
    }
    -- An AI that sleeps builds no farms of its own accord. Wargus's own AiSleep scales the time.
    local sleep = OldAiSleep or AiSleep
    sleep(FOR_EVER)
  end
  -- GameCycle can start from 0 again in a game that has been loaded.
  all[key].time = all[key].time + SECOND
  return all[key]
end

local function think()
  local state = state_of(AiPlayer())
  local now = survey.look(state)
  if not now.home then
    return
  end
  add_sensors(now)
  function now.number(count)
    return type(count) == "function" and count(now) or count
  end
  if #now.foes < (state.foes or 0) then
    state.moved_at = now.time
  end
  state.foes = #now.foes
  now.stalled, now.waves = now.time - state.moved_at > STALL, {}
  now.closed = now.halls[1] ~= nil and workforce.is_due(now)

  requests.open(now)
  ledger.open(now)
  state.plan = state.plan or plan_for(now)
  now.plan = plans[state.plan]
  steps.run(now.plan, now)
  guard.watch(now)
  waves.close(now)
  ledger.settle(now)
  requests.close(now, now.closed)
  workforce.share(now)
end

-- A mod that is loaded twice is in the menu once.
for index = #(AIStrategyTypes or {}), 2, -1 do
  if AIStrategyTypes[index] == name then
    table.remove(AIStrategyTypes, index)
  end
end
DefineAi(name, "*", "wc2-skirmish", think)

-- Shares the workers between gold and wood as the plan says, bent toward what the ledger lacks.
local survey, ledger = ...

local workforce = {}

local GOLD, WOOD = 1, 2
local PERIOD = 4 -- The engine shares its workers out once in so many seconds.
local IMBALANCE = 700 -- Of the spare stocks, for each worker who changes to wood.
local CUTTER_YIELD = 200 -- The wood that one brings in, in 80 seconds.
local AMPLE_WOOD, AMPLE_GOLD = 800, 6000 -- More than this to spare calls for no more cutters.
local MOST_CUTTERS = 0.7

local function seconds_until_due(now)
  return (now.me - math.floor(GameCycle / 30)) % PERIOD
end

-- Whether the engine shares the workers out this second. It favors whatever it cannot pay for, so
-- it is then shown no money at all.
function workforce.is_due(now)
  return seconds_until_due(now) == 0
end

local function cutters_wanted(now, workers, present)
  if not ledger.flows(now, WOOD) or not ledger.flows(now, GOLD) then
    return ledger.flows(now, WOOD) and workers or 0
  end
  local gold, wood = now.state.shares.gold, now.state.shares.wood
  local usual = wood and workers * wood / math.max(1, wood + (gold or workers - wood)) or 0
  local spare_gold, spare_wood = math.min(now.purse[GOLD], AMPLE_GOLD), now.purse[WOOD]
  local bent = spare_wood > AMPLE_WOOD and usual - (spare_wood - AMPLE_WOOD) / CUTTER_YIELD
    or usual + (spare_gold - 2 * spare_wood) / IMBALANCE
  local least = spare_wood < 0 and (workers > 1 or spare_gold >= 0) and 1 or 0
  local wanted =
    math.max(least, math.min(math.floor(bent + 0.5), math.floor(workers * MOST_CUTTERS)))
  -- One who is taken off a tree loses its load.
  return (present == wanted + 1 and present < workers and spare_wood < AMPLE_WOOD) and present
    or wanted
end

-- The engine aims at one worker more than each percentage gives, and moves workers to the larger
-- aim for as long as that is no better met than the other. So only the aims' difference counts.
local function set_shares(now, miners, cutters)
  local lead = miners - cutters
  lead = lead > 0 and lead - 1 or lead < 0 and lead + 1 or 0
  local base = math.max(5, miners + cutters + now.count("tanker"))
  local percent = math.max(1, math.min(99, math.ceil(100 * math.abs(lead) / base)))
  local gold, wood = lead > 0 and percent or 1, lead < 0 and percent or 1
  if miners == 0 or cutters == 0 then
    gold, wood = miners > 0 and 100 or 0, miners > 0 and 0 or 100
  end
  -- The rest goes to a resource that Wargus lacks, since the sum must be 100.
  AiSetCollect({ 0, gold, wood, 0, 100 - gold - wood, 0, 0 })
end

-- The engine takes no worker from the larger share, but it does place one that has stopped.
local function stop_a_miner(now, workers)
  local miner = survey.only(workers, function(unit)
    return unit.job == GOLD and unit.load == 0 and not unit.inside
  end)[1]
  if miner then
    OrderUnit(now.me, miner.kind.name, { miner.x, miner.y }, { miner.x, miner.y }, "stop")
  end
end

function workforce.share(now)
  local wait = seconds_until_due(now)
  if wait > 1 then
    return
  end
  local workers = survey.only(now.ours("worker"), function(unit) return unit.job or unit.idle end)
  local present = now.gatherers("wood")
  local cutters = cutters_wanted(now, #workers, present)
  -- The engine would take the workers who are opening a way off their trees.
  cutters = math.max(cutters, now.cutting and math.min(present, math.floor(#workers / 3)) or 0)
  if wait == 0 then
    cutters = now.all_to_wood and math.max(cutters, present + now.idle("worker")) or cutters
    set_shares(now, #workers - cutters, cutters)
  elseif present + now.idle("worker") < cutters and not next(now.asked) then
    stop_a_miner(now, workers)
  end
end

return workforce

-- Gathers the units that an attack names, and leads them to their targets.
local rules, survey, ledger, marching, cutting, ferries = ...

local waves = {}

local gap, nearest, only, SIGHT = survey.gap, survey.nearest, survey.only, marching.SIGHT
local TOGETHER = 6 -- A reinforcement so many tiles from the leading squad has joined it.
local AT_HOME = 10 -- Tiles from the nearest of our buildings.
local GROWTH_PATIENCE = 900 -- Cycles.

function waves.members(now, id)
  now.waves[id] = true
  return only(now.own, function(unit) return now.state.wave_of[unit.number] == id end)
end

local function enlist(now, units, id, leading)
  for _, unit in ipairs(units) do
    local state, number = now.state, unit.number
    state.wave_of[number], state.leading[number], state.ordered_at[number] = id, leading, nil
  end
end

-- An urgent attack also takes those of other attacks who are nearer to home than to the enemy's.
local function free_units(now, class, scope, id)
  return only(now.ours(class), function(unit)
    local wave = now.state.wave_of[unit.number]
    return unit.kind.hits and not unit.kind.building and (not wave
      or scope.urgent and wave > 0 and wave ~= id and not now.state.urgent[wave]
        and gap(unit, now.home) < select(2, nearest(unit, now.theirs("hall"))))
  end)
end

local function is_fighter(unit)
  return unit.kind.is.army or unit.kind.is.warship or unit.kind.is.defense
end

-- The free units of a step's group, whether each kind has its number, and whether more are coming.
local function muster(now, step, scope)
  local found, taken, complete, growing = {}, {}, true, false
  local function take(class)
    local units = free_units(now, class, scope, step.id)
    for _, unit in ipairs(units) do
      found[#found + 1], taken[unit] = not taken[unit] and unit or nil, true
    end
    return #units
  end
  local least, group = 0, step.with or { 1, "army" }
  for index = 1, #group, 2 do
    local count, class = now.number(group[index]), group[index + 1]
    if take(class) < count + (step.keep or 0) then
      complete, growing = false, growing or ledger.coming(now, class)
    end
    least = least + count
  end
  local mopping_up = step[2] == "all" and not only(now.foes, is_fighter)[1]
    and not now.theirs("worker")[1]
  if mopping_up or now.stalled and step[2] == "all" then
    take("army")
    if #found == 0 and now.stalled and not ledger.flows(now, ledger.GOLD) then
      take("worker")
    end
    return found, #found > 0, false, least
  end
  return found, complete and #found > 0, growing, least
end

local function sails(now, step)
  local class = step.with and step.with[2] or "army"
  return class == "warship" or now.kind(class) and now.kind(class).is.warship
end

local function walks(now, step)
  local group = step.with or { 1, "army" }
  for index = 2, #group, 2 do
    local kind = now.kind(group[index])
    if group[index] ~= "warship" and (not kind or kind.domain == "land") then
      return true
    end
  end
  return false
end

-- The units that set out, once the group is there or has stopped growing.
local function gather(now, step, at, scope)
  local found, complete, growing, least = muster(now, step, scope)
  if growing or #found > (at.most or 0) or not at.grew_at then
    at.most, at.grew_at = #found, now.time
  end
  if not complete then
    if now.time - at.grew_at < GROWTH_PATIENCE or ledger.coming(now, "army") and #found == 0 then
      return nil
    elseif #found == 0 and step[2] == "all" and not sails(now, step) then
      found = free_units(now, "army", scope, step.id)
    end
  end
  local share = step.share or (step[1] == "group" and 0 or 100)
  local size = math.max(least, math.ceil((#found - (step.keep or 0)) * share / 100), 1)
  for index = #found, size + 1, -1 do
    found[index] = nil
  end
  return found[1] and found
end

-- Lets the sensors of a group speak of these members.
local function describe_party(now, at, members)
  local foes = #now.foes
  local _, distance = nearest(members[1], now.foes)
  at.met_at = at.met_at or distance <= SIGHT and now.time or nil
  at.kills = (at.kills or 0) + (distance <= 2 * SIGHT and math.max(0, (at.foes or 0) - foes) or 0)
  at.foes, at.size = foes, math.max(at.size or 0, #members)
  now.party = {
    members = members, losses = at.size - #members, kills = at.kills,
    elapsed = now.time - (at.met_at or now.time),
  }
end

-- Gives a group's or an attack's members; none while it gathers, and nil once they are lost.
function waves.form(now, step, at, scope)
  now.state.urgent[step.id] = scope.urgent
  if not at.out then
    local wave = gather(now, step, at, scope)
    if not wave then
      return {}
    end
    enlist(now, wave, step.id, true)
    at.out, now.state.moved_at = true, now.time
  end
  local members = waves.members(now, step.id)
  if members[1] then
    describe_party(now, at, members)
    return members
  end
end

-- Gives the leading squad, with the reinforcements that have reached it.
local function leaders(now, members)
  local leading = now.state.leading
  local squad = only(members, function(unit) return leading[unit.number] end)
  return only(members, function(unit)
    if not leading[unit.number] and select(2, nearest(unit, squad)) <= TOGETHER then
      leading[unit.number] = true
    end
    return leading[unit.number]
  end)
end

-- The unit that is nearest to the middle of some.
local function middle_of(units)
  local middle = { x = 0, y = 0, kind = units[1].kind }
  for _, unit in ipairs(units) do
    middle.x, middle.y = middle.x + unit.x / #units, middle.y + unit.y / #units
  end
  return (nearest(middle, units))
end

local function reinforce(now, step, at, scope)
  local found, _, growing = muster(now, step, scope)
  for _ = 1, step.keep or 0 do
    found[#found] = nil
  end
  if growing or #found ~= at.most then
    at.most, at.grew_at = #found, now.time
  end
  if #found >= step.reinforce or now.stalled or now.time - at.grew_at > 2 * GROWTH_PATIENCE then
    enlist(now, found, step.id)
  end
end

local function away(now, unit)
  return select(2, nearest(unit, now.buildings)) > AT_HOME
end

function waves.attack(step, at, now, scope)
  if not now.theirs(step[2])[1] then
    return "done"
  end
  local blocked = step[2] ~= "threat" and walks(now, step) and now.reachable() == 0
  local opening = blocked and not (step.ferry and now.count("transport") > 0) and cutting.open(now)
  local members = scope.members or waves.form(now, step, at, scope)
  if not members or not members[1] then
    return not members and "failed" or nil
  end
  local squad = scope.members or leaders(now, members)
  local front = squad[1] and middle_of(squad)
  if not scope.members then
    if not front or not now.stalled and away(now, front)
      and now.odds_around(squad) < rules.retreat_odds then
      return "failed"
    elseif step.reinforce then
      reinforce(now, step, at, scope)
    end
  end
  local stranded = {}
  for _, unit in ipairs(members) do
    if marching.can_reach(now, unit, step[2]) then
      marching.drive(now, unit, step[2], step.prefer, step[2] ~= "threat" and front)
    else
      stranded[#stranded + 1] = unit
    end
  end
  local walkers = only(stranded, function(unit) return unit.kind.domain == "land" end)
  if opening or blocked and walkers[1]
    and ferries.carry(now, walkers, step.ferry, at, scope.priority) then
    return nil
  end
  return #stranded == #members and "failed" or nil
end

function waves.cut(step, _, now)
  return not (now.reachable() == 0 and cutting.open(now, step.with and now.number(step.with[1])))
    and "done" or nil
end

function waves.withdraw(_, _, now, scope)
  local out = only(scope.members or {}, function(unit) return away(now, unit) end)
  for _, unit in ipairs(out) do
    if marching.is_due(now, unit) then
      marching.go(now, unit, now.home, "move")
    end
  end
  return (not out[1] or now.stalled) and "done" or nil
end

-- Frees the units of attacks that have ended, and brings them home.
function waves.close(now)
  local state, wave_of, leading, ordered_at = now.state, {}, {}, {}
  for _, unit in ipairs(now.own) do
    local number, wave = unit.number, state.wave_of[unit.number]
    ordered_at[number] = state.ordered_at[number]
    if wave and (wave < 0 or now.waves[wave]) then
      wave_of[number], leading[number] = wave, state.leading[number]
    elseif unit.kind.is.army and not unit.on_guard and (wave or marching.is_due(now, unit))
      and now.buildings[1] and away(now, unit)
      and (unit.kind.domain == "air" or now.ground:region_of(unit) == now.region) then
      marching.go(now, unit, now.home, "move")
      ordered_at[number] = now.time
    end
  end
  state.wave_of, state.leading, state.ordered_at = wave_of, leading, ordered_at
end

return waves

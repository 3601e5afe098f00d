-- Turns captured definitions into the types of a rules file.

local captured = ...

local CYCLES_PER_TIME = 6 -- Costs give time in steps of this many cycles.
local DOMAINS = { land = "land", fly = "air", naval = "sea" }
local MAKING = {
  build = "build", research = "research", ["train-unit"] = "train", ["upgrade-to"] = "upgrade",
}
local COMMANDS = {
  attack = true, ["attack-ground"] = true, explore = true, harvest = true, move = true,
  patrol = true, repair = true, ["return-goods"] = true, ["stand-ground"] = true, stop = true,
  unload = true,
}

local function add_once(list, value)
  for _, present in ipairs(list) do
    if present == value then
      return
    end
  end
  table.insert(list, value)
end

-- The value after key in a list such as {"time", 45, "gold", 400}.
local function after(list, key)
  for index, value in ipairs(list or {}) do
    if value == key then
      return list[index + 1]
    end
  end
  return nil
end

local function resources(list)
  return { gold = after(list, "gold") or 0, wood = after(list, "wood"), oil = after(list, "oil") }
end

-- The cycles that an animation takes, those before its attack, and the pixels that it moves.
local function timing(animation)
  local total, windup, pixels = 0, nil, 0
  for _, frame in ipairs(animation or {}) do
    total = total + (tonumber(frame:match("^wait (%d+)")) or 0)
    pixels = pixels + (tonumber(frame:match("^move (%d+)")) or 0)
    if frame == "attack" then
      windup = windup or total
    end
  end
  return total, windup, pixels
end

local function weapon(unit, animations)
  if not unit.CanAttack then
    return nil
  end
  local targets = {}
  for _, pair in ipairs({ { "Land", "land" }, { "Air", "air" }, { "Sea", "sea" } }) do
    if unit["CanTarget" .. pair[1]] then
      table.insert(targets, pair[2])
    end
  end
  local period, windup = timing(animations.Attack)
  local missile = captured.missiles[unit.Missile] or {}
  local flies = missile.Class and missile.Class ~= "missile-class-none"
  return {
    basic_damage = unit.BasicDamage or 0,
    piercing_damage = unit.PiercingDamage,
    min_range = unit.MinAttackRange,
    range = unit.MaxAttackRange,
    targets = targets,
    period = period,
    windup = windup,
    missile_speed = flies and missile.Speed or nil,
    splash_range = flies and missile.Range or nil,
    splash_divisor = missile.SplashFactor,
    bounces = missile.NumBounces,
  }
end

local function harvests(unit)
  local list = {}
  for index, way in ipairs(unit.CanGatherResources or {}) do
    list[index] = {
      resource = after(way, "resource-id"),
      capacity = after(way, "resource-capacity"),
      step = after(way, "resource-step"),
      wait_at_source = after(way, "wait-at-resource"),
      wait_at_depot = after(way, "wait-at-depot"),
    }
  end
  return list
end

local function add_building_rules(result, unit)
  result.keeps_from = {}
  for _, rules in ipairs(unit.BuildingRules or {}) do
    for index, rule in ipairs(rules) do
      local detail = rules[index + 1]
      if rule == "ontop" then
        result.built_on = detail.Type
      elseif rule == "distance" and detail.DistanceType == ">" and detail.Type then
        table.insert(result.keeps_from, { name = detail.Type, amount = detail.Distance })
      end
    end
  end
end

local function describe_unit(name, unit)
  local animations = captured.animations[unit.Animations] or {}
  local walk, _, pixels = timing(animations.Move)
  local result = {
    name = name,
    kind = unit.Building and "building" or "unit",
    cost = resources(unit.Costs),
    time = (after(unit.Costs, "time") or 0) * CYCLES_PER_TIME,
    size = unit.TileSize[1],
    domain = DOMAINS[unit.Type],
    hit_points = unit.HitPoints,
    armor = unit.Armor,
    sight = unit.SightRange,
    reaction_range = unit.PersonReactionRange,
    priority = unit.Priority,
    step_time = pixels > 0 and math.floor(walk * 32 / pixels + 0.5) or nil,
    weapon = weapon(unit, animations),
    coward = unit.Coward,
    wall = unit.Wall or name:match("%-wall$") ~= nil,
    shore = unit.ShoreBuilding,
    supply = unit.Supply,
    demand = unit.Demand,
    seats = unit.MaxOnBoard,
    harvests = harvests(unit),
    stores = unit.CanStore,
    gives = unit.GivesResource,
    income_bonus = resources(unit.ImproveProduction),
    repair_points = unit.RepairHp,
    repair_cost = resources(unit.RepairCosts),
    buttons = {},
    spells = {},
  }
  add_building_rules(result, unit)
  return result
end

local function describe_upgrade(name)
  local costs = CUpgrade:Get(name).Costs
  local effects = {}
  for index, modifier in ipairs(captured.modifiers[name] or {}) do
    local effect = { applies_to = {}, changes = {} }
    for _, part in ipairs(modifier) do
      if part[1] == "apply-to" then
        add_once(effect.applies_to, part[2])
      elseif part[1] == "convert-to" then
        effect.converts_to = part[2]
      elseif type(part[2]) == "number" and part[1] ~= "Level" then
        table.insert(effect.changes, { name = part[1], amount = part[2] })
      end
    end
    effects[index] = effect
  end
  return {
    name = name,
    kind = "upgrade",
    cost = { gold = costs[1], wood = costs[2], oil = costs[3] },
    time = costs[0] * CYCLES_PER_TIME,
    effects = effects,
  }
end

-- The buttons say what a person can order, and so who makes what.
local function apply_button(button, types)
  if button.Allowed == "check-debug" or button.Allowed == "check-network" then
    return
  end
  local product = MAKING[button.Action] and types[button.Value]
  for _, name in ipairs(button.ForUnit or {}) do
    local unit = types[name]
    if unit and product and captured.allowed[product.name] ~= "F" then
      product.made_with, product.makers = MAKING[button.Action], product.makers or {}
      add_once(product.makers, name)
    elseif unit and COMMANDS[button.Action] then
      add_once(unit.buttons, (button.Action:gsub("%-", "_")))
    elseif unit and button.Action == "cast-spell" then
      local needs = button.Allowed == "check-upgrade" and button.AllowArg or nil
      table.insert(unit.spells, { name = button.Value, needs = needs })
    end
  end
end

local list, by_name = {}, {}

local function add(described)
  table.insert(list, described)
  by_name[described.name] = described
  described.needs = captured.dependencies[described.name]
end

for _, name in ipairs(captured.order) do
  local unit = captured.units[name]
  if unit.TileSize and unit.TileSize[1] > 0 and not unit.Vanishes and not unit.Revealer then
    add(describe_unit(name, unit))
  end
end
local upgrades = {}
for name in pairs(captured.allowed) do
  if name:match("^upgrade%-") and CUpgrade:Get(name) then
    table.insert(upgrades, name)
  end
end
table.sort(upgrades)
for _, name in ipairs(upgrades) do
  add(describe_upgrade(name))
end
for _, button in ipairs(captured.buttons) do
  apply_button(button, by_name)
end
return list

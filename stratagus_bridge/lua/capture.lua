-- Records what Wargus's scripts define, by wrapping the engine's functions before they load. The
-- engine's getters lack attack periods, speeds, harvest times, producers and dependencies.

local captured = {
  order = {}, -- Names of units, as first defined.
  units = {},
  animations = {},
  missiles = {},
  buttons = {},
  dependencies = {},
  modifiers = {},
  allowed = {},
  bounds = {}, -- Of each random number in a formula.
  spells = {}, -- The arguments of each, and in order, the names, as the engine numbers them.
}

local function record(name, recorder)
  local original = _G[name]
  _G[name] = function(...)
    recorder(...)
    return original(...)
  end
end

local function append(lists, key, value)
  lists[key] = lists[key] or {}
  table.insert(lists[key], value)
end

record("DefineUnitType", function(name, fields)
  if not captured.units[name] then
    captured.units[name] = {}
    table.insert(captured.order, name)
  end
  for key, value in pairs(fields) do
    captured.units[name][key] = value
  end
end)
record("DefineSpell", function(name, ...)
  if not captured.spells[name] then
    table.insert(captured.spells, name)
  end
  captured.spells[name] = { ... }
end)
-- The engine's own result does not show its bound.
local rand = Rand
function Rand(bound)
  local formula = rand(bound)
  captured.bounds[formula] = bound
  return formula
end
record("DefineAnimations", function(name, animations) captured.animations[name] = animations end)
record("DefineMissileType", function(name, fields) captured.missiles[name] = fields end)
record("DefineButton", function(button) table.insert(captured.buttons, button) end)
record("DefineModifier", function(name, ...) append(captured.modifiers, name, { ... }) end)
record("DefineAllow", function(name, flags) captured.allowed[name] = flags:sub(1, 1) end)
record("DefineDependency", function(name, ...)
  for _, choice in ipairs({ ... }) do
    if type(choice) == "table" then
      append(captured.dependencies, name, choice)
    end
  end
end)

return captured

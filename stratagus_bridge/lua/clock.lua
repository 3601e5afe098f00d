-- Calls a function every cycle, without changing when a map's triggers run. The engine tries one
-- trigger a cycle, in turn. So it is given only ours, which takes the same turns among the rest.
local add_trigger = AddTrigger
local triggers = {}
local turn = 0

function AddTrigger(condition, action)
  triggers[#triggers + 1] = { condition = condition, action = action }
end

local function take_turn()
  turn = turn < #triggers and turn or 0
  while turn < #triggers do
    turn = turn + 1
    local trigger = triggers[turn]
    if not trigger.spent then
      trigger.spent = trigger.condition() and not trigger.action()
      return
    end
  end
end

return function(tick)
  add_trigger(function()
    tick()
    take_turn()
    return false
  end, function() end)
end

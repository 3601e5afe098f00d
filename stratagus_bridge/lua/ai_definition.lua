-- Runs an AI script with globals of its own, and gives the engine one of its AIs under the name of
-- the script's player. Replays of such games begin with a copy of this file.

-- `guarded` wraps each function of the script, and `refuse` takes the cause of a fault. Gives the
-- names of the AIs that could have been meant, if the player's name left that open.
return function(script, globals, guarded, refuse)
  local names, races_of, seen, distinct = {}, {}, {}, {}
  function globals.DefineAi(name, race, _, think)
    if type(name) ~= "string" or type(race) ~= "string" or type(think) ~= "function" then
      error("DefineAi takes a name, a race, a class and a function", 2)
    end
    if not races_of[name] then
      names[#names + 1], races_of[name] = name, {}
      distinct[#distinct + 1] = not seen[think] and name or nil
    end
    seen[think], races_of[name][race] = true, guarded(think)
  end
  globals.OldDefineAi = globals.DefineAi

  local chunk, cause = loadstring(script.text, "=<script>")
  if not chunk then
    return refuse(cause)
  end
  guarded(setfenv(chunk, globals))()
  local name = script.ai or names[1]
  local races = races_of[name]
  if not names[1] then
    return refuse('it defines no AI; end it with DefineAi("NAME", "*", "wc2-skirmish", FUNCTION)')
  elseif not races then
    return refuse("it defines no AI '" .. name .. "', only " .. table.concat(names, ", "))
  end
  DefineAi(script.player, "*", "script", function()
    local think = races[AiGetRace()] or races["*"]
    if not think then
      return refuse("its AI '" .. name .. "' is not defined for the race " .. AiGetRace())
    end
    think()
  end)
  return script.ai and {} or distinct
end

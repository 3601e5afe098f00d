-- Notes how a trigger ends the game, where Wargus would open a dialog and wait.

local verdict = {} -- `result` is "win", "loss" or "draw", for the local player.

local function noting(result)
  return function()
    verdict.result = verdict.result or result
  end
end

-- To be called once Wargus's scripts have loaded. A person leaves through the menu, which needs
-- the other ways of ending a game to stay as they are.
function verdict.listen(person)
  JaladShowVictory, JaladShowDefeat = ActionVictory, ActionDefeat
  ActionVictory, ActionDefeat = noting("win"), noting("loss")
  if person then
    return
  end
  ActionDraw, OldActionVictory, OldActionDefeat = noting("draw"), ActionVictory, ActionDefeat
  function StopGame(result)
    noting(result == GameVictory and "win" or result == GameDefeat and "loss" or "draw")()
  end
end

return verdict

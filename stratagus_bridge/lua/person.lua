-- Takes the goals that a person marks in the chat line.
local report = ...
local person = {}

-- In place of the cheats, which a recording could not repeat. The engine logs an accepted line.
function person.listen()
  function HandleCheats(line)
    local goal = line:match("^%s*[Gg][Oo][Aa][Ll]%s+(.*%S)")
    if goal then
      report.send({ mark = goal })
    end
    return goal ~= nil
  end
end

return person

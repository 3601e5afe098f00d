-- Plays a replay back, and reports the state every so often and before each run of its entries.
local settings, load_part = ...
local report = load_part("report")
local startup = load_part("startup", settings, report, load_part)
local verdict = load_part("verdict")
local observe = load_part("observe", settings, report, load_part, verdict)
local each_cycle = load_part("clock")

-- Jalad puts this before the entries of one cycle, with their seed, so it runs if they do. It says
-- what the units that they name are.
JaladLook = report.guarded(function(numbers)
  local exists, types = {}, {}
  for _, number in ipairs(GetUnits("any")) do
    exists[number] = true
  end
  for index, number in ipairs(numbers) do
    types[index] = exists[number] and GetUnitVariable(number, "Ident") or ""
  end
  report.send_json(string.format('{%s,"look":%s}', observe(), report.encode(types)))
end)

local function tick()
  if GameCycle % settings.stride == 0 then
    report.send_json("{" .. observe() .. "}")
  end
end

function CustomStartup()
  startup()
  verdict.listen()
  local set_teams = GameStarting
  GameStarting = report.guarded(function()
    set_teams()
    FastForwardCycle = 2 ^ 31 - 1
    each_cycle(report.guarded(tick))
    tick()
  end)
  StartReplay("~start.log", false)
  report.send({ error = "the game was ended in the engine" })
end

Load("scripts/stratagus.lua")

-- Starts a game that Jalad commands.
local settings, load_part = ...
local report = load_part("report")
local person = settings.person and load_part("person", report)

-- A person's order to explore draws random numbers, which just before a beat would lose it.
if person then
  local define_button = DefineButton
  function DefineButton(button)
    if button.Action ~= "explore" then
      define_button(button)
    end
  end
end

local startup = load_part("startup", settings, report, load_part)
local verdict = load_part("verdict")
local observe = load_part("observe", settings, report, load_part, verdict)
local beat = load_part("beat", settings, report, observe)

JaladBeat = report.guarded(beat.run)

function CustomStartup()
  startup(beat.define_timers)
  verdict.listen(person)
  -- Jalad judges the game. Wargus's own triggers would open a dialog and wait.
  function SinglePlayerTriggers() end
  local set_teams = GameStarting
  GameStarting = report.guarded(function()
    if settings.everyone then
      set_teams()
    end
    if person then
      GameObserve = false
    elseif not settings.watch then
      FastForwardCycle = 2 ^ 31 - 1
    end
    beat.start()
  end)
  if person then
    person.listen()
  end
  StartReplay("~start.log", false)
  report.send(person and { left = true } or { error = "the game was ended in the engine" })
end

Load("scripts/stratagus.lua")

-- The beat: a replay entry that reports the state, appends Jalad's orders to the replay that is
-- playing, and then appends the next beat. docs/wargus.md explains why it takes this shape.

local settings, report, observe = ...

local beat = {}

local TIMERS = { "missile-jalad-1", "missile-jalad-2", "missile-jalad-3" }

local draws -- Three random numbers, from which Jalad works out the true seed.
local due = 1

-- An entry runs only if it carries the engine's seed, which cannot be known ahead. So the seed is
-- set to an agreed one as the last thing before a beat, and Jalad's answer restores it.
local function borrow_seed()
  draws = { SyncRand(65536), SyncRand(65536), SyncRand(65536) }
  SavedGameInfo({ SyncRandSeed = settings.beat_seed })
end

local function start_timer(index)
  CreateMissile(TIMERS[index], { 0, 0 }, { 0, 0 }, -1, -1, false, true)
end

-- A missile that goes nowhere is the only clock that rings after the units have acted. Each of the
-- three starts the next, so that the last comes after the missiles that other missiles make.
function beat.define_timers()
  for index, name in ipairs(TIMERS) do
    DefineMissileType(name, {
      Class = "missile-class-point-to-point",
      Size = { 0, 0 },
      Sleep = 1,
      Speed = 1,
      Delay = index == 1 and settings.stride - 1 or 0,
      ImpactParticle = report.guarded(function()
        if index < #TIMERS then
          start_timer(index + 1)
        else
          borrow_seed()
        end
      end),
    })
  end
end

function beat.run()
  report.send_json(string.format('{%s,"draws":[%d,%d,%d]}', observe(), unpack(draws)))
  -- Reading the FIFO blocks until Jalad has written its orders and closed it.
  assert(loadfile(settings.fifo))()
  due = GameCycle + settings.stride
  Log({
    GameCycle = due,
    Action = "input",
    Value = "-JaladBeat()",
    SyncRandSeed = settings.beat_seed,
  })
  start_timer(1)
end

-- One entry with a wrong seed stops the replay silently, while the game goes on.
local function beat_is_lost()
  return GameCycle >= due
end

function beat.start()
  borrow_seed()
  AddTrigger(beat_is_lost, function()
    report.send({ error = "the beat due at cycle " .. due .. " was lost: the replay stopped" })
    return false
  end)
end

return beat

-- Loads the AI scripts that play in a game. A fault in one ends the game, with its file and line.
local report, captured, load_part = ...

local define = load_part("ai_definition")
local make_globals = load_part("ai_globals", report, captured)

local SOURCE = "<script>" -- Lua would cut a long path short.
local MOST_SECONDS = 5 -- Of the processor's time, in one call.
local MOST_MEGABYTES = 1024
local INSTRUCTIONS_BETWEEN_CHECKS = 1000

-- The cause, with the script's innermost line unless it has one already.
local function located(cause)
  cause = tostring(cause)
  for level = 2, cause:sub(1, #SOURCE) == SOURCE and 0 or 200 do
    local frame = debug.getinfo(level, "Sl")
    if frame and frame.short_src == SOURCE then
      return SOURCE .. ":" .. frame.currentline .. ": " .. cause
    end
  end
  return cause
end

local function load_script(script)
  local function refuse(cause)
    local place = cause:sub(1, #SOURCE) == SOURCE and cause:sub(#SOURCE + 1) or ": " .. cause
    local time = GameCycle > 0 and " (at cycle " .. GameCycle .. ")" or ""
    report.send({ refused = script.file .. place .. time })
  end

  local deadline
  local function check_limits()
    local cause = os.clock() > deadline
        and "it is still running after " .. MOST_SECONDS .. " seconds; is this an endless loop?"
      or collectgarbage("count") > MOST_MEGABYTES * 1024
        and "it takes more than " .. MOST_MEGABYTES .. " MiB of memory"
    if cause then
      -- The script could catch the error, so Jalad is told first.
      refuse(located(cause))
      error(cause)
    end
  end
  local function watch()
    debug.sethook(check_limits, "", INSTRUCTIONS_BETWEEN_CHECKS)
  end
  local function guarded(action)
    return function()
      deadline = os.clock() + MOST_SECONDS
      watch()
      local ok, result = xpcall(action, located)
      debug.sethook()
      if not ok then
        return refuse(tostring(result))
      end
      return result
    end
  end

  if script.text:byte() == 27 then
    return refuse("it is compiled Lua; give the script's text")
  end
  local names = define(script, make_globals(guarded, watch), guarded, refuse) or {}
  if #names > 1 then
    report.send({
      warning = string.format("%s defines several AIs, and %s plays. To choose, add #NAME after "
        .. "the file: %s", script.file, names[1], table.concat(names, ", ")),
    })
  end
end

return function(scripts)
  for _, script in ipairs(scripts) do
    load_script(script)
  end
end

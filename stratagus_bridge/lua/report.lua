-- Messages to Jalad: lines of JSON on standard output, marked to stand out from the engine's own.

local report = {}

local encode

local function encode_table(value)
  local parts = {}
  if #value > 0 or next(value) == nil then
    for i, item in ipairs(value) do
      parts[i] = type(item) == "number" and item or encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = encode(key) .. ":" .. encode(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local function escape(character)
  return string.format("\\u%04x", character:byte())
end

-- An empty table becomes a list.
function encode(value)
  if type(value) == "table" then
    return encode_table(value)
  elseif type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', escape) .. '"'
  end
  return tostring(value)
end

report.encode = encode

function report.send_json(json)
  print("@jalad " .. json)
end

function report.send(message)
  report.send_json(encode(message))
end

-- Wraps a function that the engine calls, because the engine would go on after an error in it.
function report.guarded(action)
  return function(...)
    local ok, cause = pcall(action, ...)
    if not ok then
      report.send({ error = "Lua error: " .. tostring(cause) })
    end
  end
end

return report

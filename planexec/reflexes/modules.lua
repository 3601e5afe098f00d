-- Runs an author's senses and acts. The author's file is run anew for each call, so that nothing
-- lasts but `memory`, which checkpoints hold.

local chunk

local function copy(library)
  local made = {}
  for name, value in pairs(library) do made[name] = value end
  return made
end

-- In a form that JSON holds whole: a table as a list of its keys and values.
local function packed(value, depth)
  local kind = type(value)
  if kind == "number" then
    if value ~= value then error("a number is NaN", 0) end
    return math.max(-1e300, math.min(1e300, value))
  end
  if kind ~= "table" then
    if kind == "function" or kind == "userdata" then error("memory cannot hold a function", 0) end
    return value
  end
  if depth > 8 then error("memory nests too deeply", 0) end
  local keys = {}
  for key in pairs(value) do
    if type(key) ~= "number" and type(key) ~= "string" then
      error("a key in memory must be a number or a string", 0)
    end
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) == type(b) then return a < b end
    return type(a) == "number"
  end)
  local list = {}
  for i, key in ipairs(keys) do
    list[2 * i - 1], list[2 * i] = key, packed(value[key], depth + 1)
  end
  return list
end

local function unpacked(value)
  if type(value) ~= "table" then return value end
  local made = {}
  for i = 1, #value, 2 do made[value[i]] = unpacked(value[i + 1]) end
  return made
end

local function load_module(file)
  chunk = chunk or compile(file)
  local module = {
    senses = {}, acts = {}, math = copy(math), string = copy(string), table = copy(table),
    assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, select = select,
    tonumber = tonumber, tostring = tostring, type = type, unpack = unpack,
  }
  -- The seed alone must decide a game.
  module.math.random, module.math.randomseed = nil, nil
  for _, name in ipairs({"sensor", "own", "enemies", "mines", "order", "borrow"}) do
    module[name] = function(...)
      local ok, answer = pcall(ask, name, ...)
      if not ok then error(answer, 2) end
      return answer
    end
  end
  setfenv(chunk, module)()
  return module
end

local function names(functions, what)
  local list = {}
  for name, value in pairs(functions) do
    if type(name) ~= "string" or type(value) ~= "function" then
      error(what .. "." .. tostring(name) .. " must be a function", 0)
    end
    list[#list + 1] = name
  end
  table.sort(list)
  return list
end

-- Without `kind`, it lists what the file defines.
return function(file, kind, name, memory, arguments)
  local module = load_module(file)
  if not kind then
    return {senses = names(module.senses, "senses"), acts = names(module.acts, "acts")}
  end
  memory = unpacked(memory)
  local value = module[kind][name](memory, unpacked(arguments))
  if type(value) ~= "number" and type(value) ~= "string" then value = value and 1 or 0 end
  return {value = packed(value, 0), memory = packed(memory, 0)}
end

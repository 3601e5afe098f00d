-- Runs a map's .smp file only to learn which file it names as its setup, if it names one.
local named

local function nothing() end

local globals = setmetatable({
  _ = tostring,
  string = string,
  __file__ = ...,
  DefineMapSetup = function(name) named = tostring(name) end,
}, { __index = function() return nothing end })

setfenv(compile("presentation"), globals)()
return named

-- Makes the header's settings hold on any map. Wargus applies a slot's AI, race and resources only
-- as the map sets its own, which a map need not do.
local report, stock_ais = ...

local presets = {}

local NEUTRAL, ORC = 15, 1
local RESOURCES = { "gold", "wood", "oil" }
local USUAL_AI = "wc2-land-attack"

local function is_defined(ai)
  for _, name in ipairs(stock_ais) do
    if name == ai then
      return true
    end
  end
  return false
end

-- To be called once Wargus's scripts have loaded.
function presets.watch_map()
  local load_tiles = LoadTileModels
  -- A map calls this before it makes a unit.
  function LoadTileModels(tileset)
    if not CanAccessFile(tileset) then
      report.send({ refused = "the map's tileset, " .. tileset .. ", is not in Wargus's data" })
    end
    for slot = 0, NEUTRAL - 1 do
      if Players[slot].Type == PlayerPerson and GameSettings.Presets[slot].Race == ORC then
        OldSetPlayerData(slot, "RaceName", "orc")
      end
    end
    return load_tiles(tileset)
  end
end

-- To be called when the map has loaded.
function presets.apply()
  for slot = 0, NEUTRAL - 1 do
    local player, wanted = Players[slot], GameSettings.Presets[slot].AIScript
    if player.Type == PlayerComputer and is_defined(wanted) then
      OldSetAiType(slot, wanted)
    elseif player.Type == PlayerComputer and not is_defined(player.AiName) then
      OldSetAiType(slot, USUAL_AI) -- A log of another version can name an AI that is gone.
    end
    if player.Type ~= PlayerNobody and GameSettings.Resources > 0 then
      for _, resource in ipairs(RESOURCES) do
        SetPlayerData(slot, "Resources", resource, 0) -- Wargus puts in the level's amount.
      end
    end
  end
end

return presets

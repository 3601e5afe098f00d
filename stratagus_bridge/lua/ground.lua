-- Follows the terrain. Asking about every tile each beat would cost more than the game itself.

local ground = {}

local TILES_SWEPT_PER_BEAT = 16
local BREAKABLE = { T = "forest", ["#"] = "rock", W = "wall" }
local LETTERS = {
  { "forest", "T" }, { "rock", "#" }, { "wall", "W" }, { "water", "~" }, { "coast", "c" },
  { "unpassable", "X" }, { "no-building", "," }, { "land", "." },
}

local width, height
local flags = {} -- The flag of each tile that can still be cleared, by index.
local sweep = {}
local swept = 0

local function letter_at(x, y)
  for _, pair in ipairs(LETTERS) do
    if GetTileTerrainHasFlag(x, y, pair[1]) then
      return pair[2]
    end
  end
  return "X"
end

-- The whole map, as rows of letters.
function ground.rows()
  width, height = Map.Info.MapWidth, Map.Info.MapHeight
  local rows = {}
  for y = 0, height - 1 do
    local row = {}
    for x = 0, width - 1 do
      row[x + 1] = letter_at(x, y)
      flags[y * width + x] = BREAKABLE[row[x + 1]]
      if flags[y * width + x] then
        sweep[#sweep + 1] = y * width + x
      end
    end
    rows[y + 1] = table.concat(row)
  end
  return rows
end

-- Adds {x, y, letter} to changes for each cleared tile within radius of a tile. A falling tree can
-- take lone neighbors with it, so the search spreads from each.
function ground.check_around(center_x, center_y, radius, changes)
  for y = math.max(center_y - radius, 0), math.min(center_y + radius, height - 1) do
    for x = math.max(center_x - radius, 0), math.min(center_x + radius, width - 1) do
      local flag = flags[y * width + x]
      if flag and not GetTileTerrainHasFlag(x, y, flag) then
        flags[y * width + x] = nil
        changes[#changes + 1] = { x, y, letter_at(x, y) }
        ground.check_around(x, y, 1, changes)
      end
    end
  end
end

-- As check_around, for a tile that a unit has stopped heading for, if that was a wall.
function ground.check_wall(x, y, changes)
  if flags[y * width + x] == "wall" then
    ground.check_around(x, y, 1, changes)
  end
end

-- Finds, in time, what was cleared in any other way, as by a stray shot.
function ground.check_some(changes)
  for _ = 1, math.min(TILES_SWEPT_PER_BEAT, #sweep) do
    swept = swept % #sweep + 1
    ground.check_around(sweep[swept] % width, math.floor(sweep[swept] / width), 0, changes)
  end
end

return ground

-- Which tiles can be walked or sailed between, whatever stands on them.

local ground = {}
ground.__index = ground

local STRIDE = 1024 -- Between the keys of two rows; wider than any map.
local NEIGHBORS = { -STRIDE, -1, 1, STRIDE, -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1 }
local TILE = { size = 1 }
local DISTRICT = 12 -- Goals within a square of this side share their way.

local function surface_at(x, y)
  local has = GetTileTerrainHasFlag
  if has(x, y, "unpassable") then
    return has(x, y, "forest") and "forest"
  end
  return has(x, y, "water") and "sea" or not has(x, y, "coast") and "land"
end

-- Reads the map as it is now.
function ground.read()
  local surfaces, regions, wooded, count = {}, {}, {}, 0
  local width, height = Map.Info.MapWidth, Map.Info.MapHeight
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      surfaces[y * STRIDE + x] = surface_at(x, y)
    end
  end
  local function flood(start, surface)
    count = count + 1
    local stack, top = { start }, 1
    regions[start] = count
    while top > 0 do
      local tile = stack[top]
      top = top - 1
      for index = 1, #NEIGHBORS do
        local near = tile + NEIGHBORS[index]
        if surfaces[near] == surface and not regions[near] then
          regions[near], top = count, top + 1
          stack[top] = near
        elseif surfaces[near] == "forest" then
          wooded[count] = true
        end
      end
    end
  end
  for y = 0, height - 1 do
    for tile = y * STRIDE, y * STRIDE + width - 1 do
      local surface = surfaces[tile]
      if surface and surface ~= "forest" and not regions[tile] then
        flood(tile, surface)
      end
    end
  end
  local read = { regions = regions, wooded = wooded, surfaces = surfaces, ways = {} }
  return setmetatable(read, ground)
end

-- The first tile within `reach` of a unit for which `test(x, y, region)` holds, the nearest first.
function ground:tile_near(unit, reach, test)
  for ring = 0, reach do
    local left, top = unit.x - ring, unit.y - ring
    local right, bottom = unit.x + unit.kind.size - 1 + ring, unit.y + unit.kind.size - 1 + ring
    for y = top, bottom do
      for x = left, right, (ring == 0 or y == top or y == bottom) and 1 or right - left do
        local region = self.regions[y * STRIDE + x]
        if region and test(x, y, region) then
          return x, y
        end
      end
    end
  end
end

-- Whether one can come within `reach` of a unit from a region.
function ground:touches(unit, region, reach)
  return self.regions[unit.y * STRIDE + unit.x] == region
    or self:tile_near(unit, reach, function(_, _, found) return found == region end) ~= nil
end

-- The sea of a ship, or the land of anything else. Trees may have stood there when it was read.
function ground:region_of(unit)
  local surface = unit.kind.domain == "sea" and not unit.kind.building and "sea" or "land"
  if self.surfaces[unit.y * STRIDE + unit.x] == surface then
    return self.regions[unit.y * STRIDE + unit.x]
  end
  local x, y = self:tile_near(unit, 3, function(x, y)
    return self.surfaces[y * STRIDE + x] == surface
  end)
  return x and self.regions[y * STRIDE + x]
end

-- The steps from each tile of a region to one tile.
local way = {}
way.__index = way

function way:steps(unit)
  return self[unit.y * STRIDE + unit.x]
end

-- The first tile on a unit's way that is at most `left` steps from the end, and passes a test.
function way:ahead(unit, left, test)
  local tile = unit.y * STRIDE + unit.x
  while self[tile] > 0
    and (self[tile] > left or not test(tile % STRIDE, math.floor(tile / STRIDE))) do
    for _, offset in ipairs(NEIGHBORS) do
      if self[tile + offset] == self[tile] - 1 then
        tile = tile + offset
        break
      end
    end
  end
  return tile % STRIDE, math.floor(tile / STRIDE)
end

-- Nil if the region does not come near the goal.
function ground:way_to(goal, region)
  local x, y = self:tile_near(goal, 8, function(_, _, found) return found == region end)
  local key = x and region .. " " .. math.floor(x / DISTRICT) .. " " .. math.floor(y / DISTRICT)
  if key and not self.ways[key] then
    local regions, queue, last = self.regions, { y * STRIDE + x }, 1
    local steps = { [queue[1]] = 0 }
    for _, tile in ipairs(queue) do
      local further = steps[tile] + 1
      for index = 1, #NEIGHBORS do
        local near = tile + NEIGHBORS[index]
        if regions[near] == region and not steps[near] then
          last, steps[near] = last + 1, further
          queue[last] = near
        end
      end
    end
    self.ways[key] = setmetatable(steps, way)
  end
  return self.ways[key or ""]
end

local function find_first_tree(self, from, goal)
  local x, y = self:tile_near(from, 3, function() return true end)
  local layer, first = { y * STRIDE + x }, {} -- For each tile reached, its way's first tree.
  first[layer[1]] = false
  while layer[1] do
    local deeper = {}
    for _, tile in ipairs(layer) do
      if self.regions[tile] == goal then
        return first[tile]
      end
      for index = 1, #NEIGHBORS do
        local near = tile + NEIGHBORS[index]
        local surface = first[near] == nil and self.surfaces[near]
        if surface == "land" then
          first[near], layer[#layer + 1] = first[tile], near
        elseif surface == "forest" then
          first[near], deeper[#deeper + 1] = first[tile] or near, near
        end
      end
    end
    layer = deeper
  end
  return false
end

-- The first tree on the way between two units that has the fewest; nil if there is no such way.
function ground:first_tree(from, to)
  if self.tree == nil then
    local goal = self:region_of(to)
    self.tree = goal and self:region_of(from) and find_first_tree(self, from, goal) or false
  end
  return self.tree and { x = self.tree % STRIDE, y = math.floor(self.tree / STRIDE), kind = TILE }
    or nil
end

return ground

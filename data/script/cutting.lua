-- Opens a way through trees. A script cannot name a tree, so it walks workers to the first one on
-- the way, where the engine sets them to cut the nearest.
local survey, marching = ...

local cutting = {}

local USUAL_CUTTERS = 3
local NEAR = 2 -- Tiles from the tree.

local function enlist(now, count, tree)
  local cutters, kept = now.state.cutters, {}
  local workers = survey.only(now.ours("worker"), function(unit)
    return not now.state.wave_of[unit.number]
  end)
  local crew = survey.only(workers, function(unit) return cutters[unit.number] end)
  if #crew < math.min(count, math.floor(#workers / 3)) then
    crew[#crew + 1] = survey.nearest(tree, workers, function(unit)
      return not cutters[unit.number] and unit.job and unit.load == 0 and not unit.inside
    end)
  end
  for _, unit in ipairs(crew) do
    kept[unit.number] = true
  end
  now.state.cutters = kept
  return crew
end

-- Gives false if felling trees would not lead to the enemy.
function cutting.open(now, count)
  local enemy = now.theirs("building")[1]
  local tree = enemy and now.ground:first_tree(now.home, enemy)
  if not tree or now.cutting then
    return tree ~= nil
  end
  now.cutting = true
  if not GetTileTerrainHasFlag(tree.x, tree.y, "forest") then
    now.ground.era, now.state.moved_at = nil, now.time
  end
  for _, unit in ipairs(enlist(now, count or USUAL_CUTTERS, tree)) do
    local target = { x = unit.target_x, y = unit.target_y, kind = tree.kind }
    local at_work = unit.job and survey.gap(target, tree) <= NEAR
    if unit.idle and survey.gap(unit, tree) <= NEAR then
      now.all_to_wood = true
    elseif unit.load == 0 and not unit.inside and not at_work
      and (unit.job or marching.is_due(now, unit)) then
      marching.go(now, unit, tree, "move")
    end
  end
  return true
end

return cutting

import type { Ide } from "./ide";

/**
 * Open land, on which each slot has a hall, a worker and a mine. Slot 0 also has a flyer at 14, 6,
 * slot 1 a farm at 27, 6 with a worker at 27, 8, and slot 2 a farm at 12, 12.
 */
export function writeMap(ide: Ide, slots: number) {
  ide.write(
    "meadow.smp",
    `DefinePlayerTypes(${Array(slots).fill('"person"').join()})\nPresentMap("m", ${slots}, 64, 64, 1)`,
  );
  ide.write(
    "meadow.sms",
    `LoadTileModels("scripts/tilesets/summer.lua")
for y = 0, 63 do for x = 0, 63 do SetTile(0x50, x, y, 0) end end
local homes = {{8, 4}, {52, 4}, {8, 54}, {52, 54}, {8, 22}, {52, 22}, {8, 38}, {52, 38}}
for slot = 0, ${slots - 1} do
  local x, y = homes[slot + 1][1], homes[slot + 1][2]
  SetStartView(slot, x, y)
  SetPlayerData(slot, "RaceName", "human")
  for _, resource in ipairs({"gold", "wood"}) do SetPlayerData(slot, "Resources", resource, 3000) end
  CreateUnit("unit-town-hall", slot, {x, y})
  CreateUnit("unit-peasant", slot, {x, y + 5})
  SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {x < 32 and 1 or 60, y}), 50000)
end
CreateUnit("unit-balloon", 0, {14, 6})
CreateUnit("unit-farm", 1, {27, 6})
CreateUnit("unit-peasant", 1, {27, 8})
CreateUnit("unit-farm", 2, {12, 12})`,
  );
}

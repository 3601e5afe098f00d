// Where a building can stand, for the preview. The server has the last word.

import type { UnitType } from "../api/rules";
import type { Tile } from "../api/trace";
import { groundAt, isWet, type Frame } from "./frame";
import { distance } from "./presence";
import { rules } from "./rules";

/** The top left corner of a building whose middle is at `point`. A platform snaps to its patch. */
export function cornerAt(building: UnitType, point: Tile, frame: Frame): Tile {
  const half = building.size / 2;
  const corner = { x: Math.round(point.x - half), y: Math.round(point.y - half) };
  const { x, y } =
    [...frame.units.values()].find(
      (unit) => unit.type === building.built_on && distance(unit, corner, building.size) === 0,
    ) ?? corner;
  return { x, y };
}

function groundAllows({ size, shore }: UnitType, corner: Tile, frame: Frame): boolean {
  const letters = Array.from({ length: size * size }, (_, index) =>
    groundAt(frame, { x: corner.x + (index % size), y: corner.y + Math.floor(index / size) }),
  );
  return shore
    ? letters.every(isWet) && letters.includes("c")
    : letters.every((letter) => letter === ".");
}

/** Whether a building could stand with its top left corner there. */
export function fits(building: UnitType, corner: Tile, frame: Frame): boolean {
  const units = [...frame.units.values()];
  if (building.built_on)
    return units.some(
      ({ type, x, y }) => type === building.built_on && x === corner.x && y === corner.y,
    );
  return (
    groundAllows(building, corner, frame) &&
    units.every(
      (unit) =>
        rules.type(unit.type).kind !== "building" ||
        distance(unit, corner, building.size) >
          (building.keeps_from?.find((rule) => rule.name === unit.type)?.amount ?? 0),
    )
  );
}

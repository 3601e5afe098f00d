// Which units are out in the open, and which are indoors, aboard or hidden. A frame does not say so:
// it follows from their tiles, by the rules of game/view.cpp.

import type { Tile, Unit } from "../api/trace";
import { alliesOf, groundAt, isWet, neutral, type Frame } from "./frame";
import { rules } from "./rules";

interface Shelters {
  /** Those within a mine, platform, depot, building site or ship. */
  inside: Set<number>;
  /** By their ship. */
  passengers: Map<number, Unit[]>;
}

const known = new WeakMap<Frame, Shelters>();

/** A unit that is inside something has that thing's tile. */
function sheltersOf(frame: Frame): Shelters {
  const earlier = known.get(frame);
  if (earlier) return earlier;
  const corners = new Set<string>();
  const ships = new Map<string, number>();
  for (const { id, type: name, owner, x, y } of frame.units.values()) {
    const type = rules.type(name);
    if (type.kind === "building" && !rules.isOilPatch(name)) corners.add(`${x},${y}`);
    if (type.seats > 0) ships.set(`${x},${y} ${owner}`, id);
  }
  const shelters: Shelters = { inside: new Set(), passengers: new Map() };
  for (const unit of frame.units.values()) {
    const ship =
      rules.walks(unit.type) && isWet(groundAt(frame, unit))
        ? ships.get(`${unit.x},${unit.y} ${unit.owner}`)
        : undefined;
    if (ship !== undefined)
      shelters.passengers.set(ship, [...(shelters.passengers.get(ship) ?? []), unit]);
    if (
      ship !== undefined ||
      (rules.type(unit.type).harvests && corners.has(`${unit.x},${unit.y}`))
    )
      shelters.inside.add(unit.id);
  }
  known.set(frame, shelters);
  return shelters;
}

export function isInside(unit: Unit, frame: Frame): boolean {
  return sheltersOf(frame).inside.has(unit.id);
}

export function isAboard(unit: Unit, frame: Frame): boolean {
  return [...sheltersOf(frame).passengers.values()].some((some) => some.includes(unit));
}

export function passengersOf(ship: Unit, frame: Frame): Unit[] {
  return sheltersOf(frame).passengers.get(ship.id) ?? [];
}

/** In tiles, between the nearest tiles of a unit and of a square. */
export function distance(unit: Unit, corner: Tile, side: number): number {
  const { size } = rules.type(unit.type);
  const gap = (ours: number, theirs: number): number =>
    Math.max(0, ours - theirs - size + 1, theirs - ours - side + 1);
  return Math.floor(Math.hypot(gap(corner.x, unit.x), gap(corner.y, unit.y)));
}

/** Whether a unit is hidden from `slot`, or if it is of that slot's team, from everybody else. */
export function isHidden(unit: Unit, frame: Frame, slot: number): boolean {
  if (unit.charms?.invisible) return true;
  if (!rules.has(unit.type, "cloaked")) return false;
  const team = [slot, ...alliesOf(slot, frame)];
  const watches = ({ owner }: Unit): boolean =>
    team.includes(unit.owner) ? !team.includes(owner) && owner !== neutral : owner === slot;
  return ![...frame.units.values()].some(
    (other) =>
      watches(other) &&
      rules.has(other.type, "detector") &&
      other.activity !== "constructing" &&
      distance(other, unit, rules.type(unit.type).size) <= rules.type(other.type).sight,
  );
}

/** The frame without other teams' hidden units and their passengers. A player's sight has none. */
export function seenBy(slot: number, frame: Frame): Frame {
  if (frame.fog) return frame;
  const team = [slot, ...alliesOf(slot, frame)];
  const units = new Map(frame.units);
  for (const unit of frame.units.values()) {
    if (team.includes(unit.owner) || !isHidden(unit, frame, slot)) continue;
    for (const { id } of [unit, ...passengersOf(unit, frame)]) units.delete(id);
  }
  return { ...frame, units };
}

import type { UnitType } from "../api/rules";
import type { Order, Participant, Tile, Unit } from "../api/trace";
import type { Moment } from "../model/game";
import { isInside } from "../model/presence";
import { rules } from "../model/rules";
import type { Sketch } from "./sketch";

/** All that a map shows. Places are in tiles. */
export interface Scene extends Moment {
  /** The slot that is drawn as ours. */
  slot: number;
  /** With them, each player has a color of its own. */
  players?: readonly Participant[];
  selected?: ReadonlySet<number>;
  /** Drawn as lines from their actors to their targets. */
  orders?: Order[];
  ghost?: { type: UnitType; corner: Tile; fits: boolean };
  box?: [Tile, Tile];
  sketch?: Sketch;
}

export interface Figure extends Tile {
  unit: Unit;
  type: UnitType;
}

/** A unit that is farther from its next place has come out of something, and does not glide. */
const longestStep = 3;

/** The units that are in the open, where they are drawn, and from the lowest to the highest. */
export function figuresOf({ frame, next, blend }: Moment): Figure[] {
  const figures: Figure[] = [];
  for (const unit of frame.units.values()) {
    if (isInside(unit, frame)) continue;
    const to = (next && !isInside(unit, next) && next.units.get(unit.id)) || unit;
    const share =
      Math.abs(to.x - unit.x) > longestStep || Math.abs(to.y - unit.y) > longestStep ? 0 : blend;
    figures.push({
      unit,
      type: rules.type(unit.type),
      x: unit.x + (to.x - unit.x) * share,
      y: unit.y + (to.y - unit.y) * share,
    });
  }
  const height = ({ type }: Figure): number =>
    type.kind === "building" ? 0 : type.domain === "air" ? 2 : 1;
  return figures.sort((a, b) => height(a) - height(b));
}

export function unitAt(moment: Moment, point: Tile): Unit | undefined {
  return figuresOf(moment).findLast(
    ({ x, y, type }) =>
      point.x >= x && point.x < x + type.size && point.y >= y && point.y < y + type.size,
  )?.unit;
}

export function unitsWithin(moment: Moment, [a, b]: [Tile, Tile]): Unit[] {
  return figuresOf(moment)
    .filter(
      ({ x, y, type }) =>
        x + type.size > Math.min(a.x, b.x) &&
        x < Math.max(a.x, b.x) &&
        y + type.size > Math.min(a.y, b.y) &&
        y < Math.max(a.y, b.y),
    )
    .map((figure) => figure.unit);
}

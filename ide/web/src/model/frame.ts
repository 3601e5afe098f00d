import type { FrameLine, Player, Tile, Unit } from "../api/trace";
import { fogFrom } from "./sight";

export const neutral = 15;

/** The state at one beat. Frames share what has not changed, so none may be modified. */
export interface Frame {
  cycle: number;
  rows: string[];
  players: Player[];
  units: Map<number, Unit>;
  /** The rest is only in a player's sight. See sight.ts. */
  fog?: Uint8Array;
  /** The buildings and mines that are out of sight, and are as they were last seen. */
  remembered?: ReadonlySet<number>;
}

const blankUnit: Unit = {
  id: 0,
  type: "",
  owner: neutral,
  x: 0,
  y: 0,
  hp: 0,
  activity: "idle",
  progress: 0,
  amount: 0,
};

/** `previous` is needed unless the line is a key frame. */
export function readFrame(line: FrameLine, previous?: Frame): Frame {
  const base = line.rows ? undefined : previous;
  let rows = line.rows ?? base?.rows ?? [];
  if (line.ground) rows = [...rows];
  for (const [x, y, letter] of line.ground ?? []) {
    const row = rows[y] ?? "";
    rows[y] = row.slice(0, x) + letter + row.slice(x + 1);
  }
  const changed = line.players ?? [];
  const players =
    base?.players.map((old) => changed.find((one) => one.slot === old.slot) ?? old) ?? changed;
  const units = new Map(base?.units);
  for (const id of line.gone ?? []) units.delete(id);
  for (const unit of line.units ?? [])
    units.set(unit.id, { ...(units.get(unit.id) ?? blankUnit), ...unit });
  const frame = { cycle: line.cycle, rows, players, units };
  const fog = line.fog ? fogFrom(line.fog) : base?.fog;
  return fog ? { ...frame, fog, remembered: new Set(line.remembered) } : frame;
}

export function alliesOf(slot: number, frame: Frame): number[] {
  return frame.players.find((one) => one.slot === slot)?.allies ?? [];
}

export function fights(slot: number, other: number, frame: Frame): boolean {
  const { allies = [], at_peace = [] } = frame.players.find((one) => one.slot === slot) ?? {};
  return ![slot, neutral, ...allies, ...at_peace].includes(other);
}

/** The slots that have units. */
export function slotsOf(line?: FrameLine): number[] {
  return [...new Set(line?.units?.map((unit) => unit.owner ?? neutral))]
    .filter((slot) => slot !== neutral)
    .sort((a, b) => a - b);
}

/** The letter of a tile, or none beyond the map. */
export function groundAt(frame: Frame, { x, y }: Tile): string | undefined {
  return frame.rows[y]?.[x];
}

/** Water or coast. */
export function isWet(letter?: string): boolean {
  return letter === "~" || letter === "c";
}

export function sizeOf(frame: Frame): { width: number; height: number } {
  return { width: frame.rows[0]?.length ?? 1, height: frame.rows.length };
}

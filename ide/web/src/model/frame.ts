import type { FrameLine, Player, Tile, Unit } from "../api/trace";

export const neutral = 15;

/** The state at one beat. Frames share what has not changed, so none may be modified. */
export interface Frame {
  cycle: number;
  rows: string[];
  players: Player[];
  units: Map<number, Unit>;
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
  return { cycle: line.cycle, rows, players, units };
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

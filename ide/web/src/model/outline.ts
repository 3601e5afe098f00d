// Finding one's way in a behavior's tree. The server reads and edits it.

import type { Path, Step } from "../api/behaviors";

/** A step as it was seen. Its text finds it again if other edits have moved it. */
export interface Seen {
  path: Path;
  text: string;
}

export interface Row {
  step: Step;
  path: Path;
  /** An `else` stands level with its `if`. */
  depth: number;
}

/** Each step, a block before those in it. */
export function walk(steps: Step[], above: Path = [], depth = 1): Row[] {
  return steps.flatMap((step, index) => {
    const row = { step, path: [...above, index], depth: step.kind === "else" ? depth - 1 : depth };
    return [row, ...walk(step.steps ?? [], row.path, row.depth + 1)];
  });
}

export function seen({ step, path }: Row): Seen {
  return { path, text: step.text };
}

export function locate(rows: Row[], wanted?: Seen): Row | undefined {
  const alike = rows.filter(({ step }) => step.text === wanted?.text);
  return alike.length === 1
    ? alike[0]
    : alike.find(({ path }) => path.join() === wanted?.path.join());
}

export type Side = "before" | "into" | "after";

export function beside(path: Path, side: Side): Path {
  return side === "into" ? [...path, 0] : shifted(path, side === "after" ? 1 : 0);
}

export function shifted(path: Path, by: number): Path {
  return [...path.slice(0, -1), Math.max(0, (path.at(-1) ?? 0) + by)];
}

/** What `to` becomes once the step at `from` is taken out. Nothing if it is within that step. */
export function without(from: Path, to: Path): Path | undefined {
  const last = from.length - 1;
  if (to.length <= last || from.slice(0, last).some((index, at) => to[at] !== index)) return to;
  if (to.length > from.length && to[last] === from[last]) return undefined;
  return to.map((index, at) => (at === last && index > (from[last] ?? 0) ? index - 1 : index));
}

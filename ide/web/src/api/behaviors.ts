// Behaviors and goals, as a case base holds them.

import type { Feature, NodeKind } from "./trace";
import type { Ancestor } from "./training";

export interface Goal {
  name: string;
  parameters: string[];
  text: string;
}

export interface GameRecord {
  games: number;
  wins: number;
}
export interface BehaviorEntry {
  name: string;
  goal: string;
  version: number;
  enabled: boolean;
  episodes: number;
  record: GameRecord;
}
export interface Behavior {
  name: string;
  enabled: boolean;
  version: number;
  revision: string;
  text: string;
  undoable: boolean;
  versions: { version: number; text: string; diff: string; record: GameRecord }[];
  episodes: { goal: string; outcome: number; situation: Feature[] }[];
  descent: Ancestor[];
}

/** A step of a behavior. `head` is its text without its name, predecessors, cue and end. */
export interface Step {
  kind: Exclude<NodeKind, "behavior"> | "else";
  text: string;
  head: string;
  comments: string[];
  /** Only a block has them. The last of an `if` can be its `else`. */
  steps?: Step[];
}
/** A step's index in the body, then in that block, and so on. */
export type Path = number[];
export type StepEdit = { path: Path } & (
  | { edit: "insert" | "reword"; line: string }
  | { edit: "remove" }
  /** `to` is counted as if the step were already taken out. */
  | { edit: "move"; to: Path }
);

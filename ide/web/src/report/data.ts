// What Jalad writes into a report. Times are in cycles, and places in tiles.

import type { Finding, Fix, Suspect } from "../api/diagnosis";
import type { Estimate, Run, RunGame, Standings } from "../api/jobs";
import type { RulesData } from "../api/rules";
import type { Ending, Header, Result, Retrieval, Tile } from "../api/trace";

export type Report = (GameReport | RunReport) & {
  name: string;
  version: string;
  /** Only the types that the report names. */
  rules: RulesData;
  /** Between two samples of a figure. */
  period: number;
};

/** A unit or building for as long as it had one type: until it `fell`, or `changed` into another. */
export interface Life extends Tile {
  type: string;
  /** A place in the header's players. Mines and oil patches have none. */
  seat?: number;
  from: number;
  fell?: number;
  changed?: number;
}

export type Figure =
  "gold" | "wood" | "oil" | "workers" | "army_value" | "total_value" | "lost_value";

/** A step of a plan, with all the times that it was taken. */
export interface Step {
  text: string;
  kind: string;
  /** Those that were chosen for it, if it is a goal. */
  behaviors: string[];
  stretches: { from: number; to: number; status: string; reason?: string }[];
}

export interface Chapter {
  plan: string;
  from: number;
  to: number;
  /** Several if it was started anew. */
  endings: { cycle: number; status: string; reason: string }[];
  text?: string;
  demonstration?: string | null;
  steps: Step[];
}

export interface Story {
  chapters: Chapter[];
  /** Goals that arose by themselves, such as a defense. */
  raised: Step[];
  rehearsals: (Pick<Retrieval, "chosen" | "rehearsal"> & { cycle: number })[];
}

export interface GameReport {
  kind: "game";
  header: Header & { casebase?: string; difficulty?: number; resources?: string };
  ending: Ending | null;
  casebase?: string;
  cycles: number;
  strongest: number;
  /** Under fog, when the player first saw an enemy. */
  contact?: number;
  summary: string;
  /** For each of the header's players. */
  series: Record<Figure, number[]>[];
  rows: string[];
  lives: Life[];
  story: Story;
  blamed: Suspect[];
  findings: (Omit<Finding, "spans" | "fixes"> & {
    cause?: number;
    fixes: Pick<Fix, "description" | "behavior" | "diff">[];
  })[];
}

export interface Rated extends Standings {
  pairings?: (Standings & { map: string; opponent: string })[];
  maps?: (Standings & { map: string })[];
  opponents?: (Standings & { opponent: string })[];
}

export interface Difference {
  configuration: string;
  baseline: string;
  pairs: number;
  gained: number;
  lost: number;
  difference: Estimate;
}

export interface RunResults extends Omit<Run, "folder" | "kind" | "standings"> {
  standings?: { differences: Difference[] };
  name: string;
  /** "traces" stands for those that lie in no run. */
  kind: "tournament" | "league" | "traces";
  played: number;
  configurations?: (Rated & { name: string })[];
  /** Of a league: the win rate of each player, and of each against each. */
  rates?: (Standings & { player: string; opponent?: string })[];
}

/** The mean over some games, and the range that the middle half of them lie in. */
export interface Spread {
  mean: number[];
  low: number[];
  high: number[];
}

export interface Course {
  games: number;
  playing: number[];
  figures: Record<"army_value" | "enemy_army_value" | "workers" | "gold" | "lost_value", Spread>;
}

/** What the finished games of one player or configuration show in their traces. */
export interface Cohort {
  name: string;
  courses: Partial<Record<Result, Course>>;
  openings: ({ plan: string; changed: number } & Record<Result, number>)[];
  /** How many games had no change of plan, one, and so on. */
  changes: number[];
  /** In the games that were not won. */
  blame: { behavior: string; blame: number; games: number }[];
  patterns: { pattern: string; description: string; in_wins: number; in_losses: number }[];
}

/** A map as it was played from one slot. */
export interface Ground {
  map: string;
  slot: number;
  games: number;
  rows: string[];
  /** A site has a `type`, and the others are deaths. */
  marks: (Tile & { type?: string; side?: "own" | "ally" | "enemy"; count: number })[];
}

export interface RunReport {
  kind: "run";
  runs: RunResults[];
  games: (RunGame & { run?: string; opening?: string; blamed?: string })[];
  /** How many traces were named one by one from a run's folder. */
  picked: number;
  /** Of several, the first holds all the games. */
  cohorts: Cohort[];
  grounds: Ground[];
  errors: string[];
}

// The work that the server does in the background, and its results.

import type { Result } from "./trace";
import type { Curve, Trained } from "./training";

export interface Estimate {
  value: number;
  low: number;
  high: number;
}
export interface Tally {
  games: number;
  wins: number;
  losses: number;
  draws: number;
}
export interface Standings extends Tally {
  errors: number;
  win_rate: Estimate;
  pairings?: (Tally & { map: string; opponent: string })[];
}
export interface LeagueStandings {
  games: number;
  errors: number;
  /** The best first. */
  players: (Tally & { name: string; elo: Estimate })[];
  pairs: (Tally & { player: string; opponent: string })[];
}

/** A tournament or league, as its folder holds it. */
export interface Run {
  folder: string;
  error?: string;
  kind?: "tournament" | "league";
  engine?: string;
  casebase?: string;
  /** The games that it has when it is whole. */
  total?: number;
  standings?: Standings;
  league?: LeagueStandings;
}
export interface RunGame {
  player: string;
  map: string;
  opponent: string;
  slot: number;
  seed: number;
  result: Result | "error";
  cycles?: number;
  error?: string;
  trace?: string;
}
/** Of the `pairs` of games that two runs share, those that only one of them won have `changed`. */
export interface RunComparison {
  pairs: number;
  gained: number;
  lost: number;
  difference: Estimate;
  baseline: Omit<Run, "folder">;
  changed: (RunGame & { other: RunGame })[];
}

export interface TriedFix {
  name: string;
  behavior: string;
  diff: string;
  outcome: Tally;
  change: Estimate;
}
export interface Job {
  id: number;
  kind: "game" | "demonstration" | "tournament" | "league" | "training" | "what-if" | "import";
  title: string;
  state: "running" | "done" | "cancelled" | "failed";
  error?: string;
  trace?: string;
  cycle?: number;
  result?: Result | "stopped";
  done?: number;
  total?: number;
  folder?: string;
  standings?: Standings;
  league?: LeagueStandings;
  casebase?: string;
  stage?: string;
  curves?: Curve[];
  training?: Trained;
  remarks?: string[];
  /** Of a what-if, as its diagnosis names the game. */
  game?: string;
  pattern?: string;
  finding_from?: number;
  from?: number;
  unchanged?: Tally;
  fixes?: TriedFix[];
}

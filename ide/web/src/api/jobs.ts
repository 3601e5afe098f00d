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

export interface TriedFix {
  name: string;
  behavior: string;
  diff: string;
  outcome: Tally;
  change: Estimate;
}
export interface Job {
  id: number;
  kind: "game" | "demonstration" | "tournament" | "league" | "training" | "what-if";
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
  pattern?: string;
  finding_from?: number;
  from?: number;
  unchanged?: Tally;
  fixes?: TriedFix[];
}

// What the server is told of a training, and tells of it.

export interface Regimen {
  casebase: string;
  /** Without any, Jalad's own, and the usual league. */
  maps: string[];
  opponents: string[];
  difficulty?: number;
  budget: number;
  seed: number;
  /** Where it is confirmed. The search is always on the built-in engine. */
  engine: string;
  from: string[];
  likeness?: number;
}

/** The games that a line has played, and its mean score by then. */
export type Curve = [number, number][];

/** Wins in the same games, without the trained plans and with them. */
export interface Comparison {
  games: number;
  before: number;
  after: number;
  passed: boolean;
}

export interface Trained {
  kept: string[];
  gate: Comparison;
  confirmation: Comparison | null;
}

export interface Ancestor {
  behavior: string;
  note: string;
  /** Absent if the case base does not have it. */
  diff?: string;
}

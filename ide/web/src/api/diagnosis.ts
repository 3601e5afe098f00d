// What went wrong in a game, and what could be done about it.

export type Span = [from: number, to: number];
export interface Fix {
  fix: number;
  name: string;
  description: string;
  behavior: string;
  diff: string;
  /** It adds a drive to the reflexes, and changes no behavior. */
  drive: boolean;
  state: "ready" | "applied" | "unfit";
  /** Why it can be neither applied nor undone. */
  obstacle?: string;
  /** The behavior's present version, and the one that this fix made. */
  version?: number;
  made_in?: number;
}
/** A fix for a finding's pattern that is not offered. */
export interface Withheld {
  name: string;
  description: string;
  reason: string;
  /** It is not a bundled one. */
  own: boolean;
}
export interface Diagnosis {
  findings: Finding[];
  /** The workspace's fixes that cannot be read with this case base's goals. */
  left_out: { name: string; error: string }[];
  /** Tells this game from any other of the same name. */
  game: string;
}
export interface Finding {
  finding: number;
  pattern: string;
  description: string;
  /** What the plan waited for, or how the game ended. */
  account?: string | null;
  from: number;
  to: number;
  times: number;
  weight: number;
  spans: Span[];
  fixes: Fix[];
  withheld: Withheld[];
  blamed: Suspect[];
}
export interface Suspect {
  behavior: string;
  version: number;
  share: number;
  evidence: string;
}
export interface Match {
  pattern: string;
  description: string;
  times: number;
  spans: Span[];
}

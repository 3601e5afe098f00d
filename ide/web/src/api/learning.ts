// What a game's labels teach.

export interface Heading {
  goal: string;
  depth: number;
  from: number;
  to: number;
  orders: number;
}
/** A label that the learner took off an order. `now` is the order's labels afterwards. */
export interface Overruling {
  order: number;
  cycle: number;
  description: string;
  label: string;
  reason: string;
  now?: string[];
}
/** What forgetting a game changed, or learning it again. */
export interface Revision {
  demonstration: string;
  remarks: string[];
  lost_edits: { behavior: string; text: string; diff: string }[];
}
export interface PlanRecord {
  name: string;
  enabled: boolean;
  sound: boolean;
  summary: string;
}
export interface Learned {
  demonstration: string;
  orders: number;
  /** The share of the orders that went into the lesson. */
  kept: number;
  /** What the learner took for answers to the enemy. */
  answers: { remark: string }[];
  /** The behaviors for answers that this game had no cause for, and did not make. */
  confirms: string[];
  duplicate: boolean;
  behaviors: number;
  merged: number;
  /** Such as "the game was lost". Empty for a game that was won. */
  ending: string;
  overruled: Overruling[];
  revision?: Revision;
  /** Its plan for `win`, and how that fared in its trials. */
  plan?: PlanRecord;
}
export interface Preview {
  outline: Heading[];
  cases: { name: string; text: string }[];
  mended?: number;
  orders?: number;
  kept?: number;
  overruled?: Overruling[];
  shortcomings?: string[];
}

// What each of the server's calls takes and gives.

import type { Job } from "./jobs";
import type { Lineup, Pairing, Schedule } from "./setup";
import type { Ancestor, Regimen } from "./training";
import type {
  Ending,
  Feature,
  FrameLine,
  Header,
  Order,
  Participant,
  Stock,
  Tile,
  TraceEvent,
} from "./trace";

export interface TraceEntry {
  name: string;
  modified: number;
  agent: boolean;
  live: boolean;
  header: Header | null;
  ending: Ending | null;
  error: string | null;
}
export interface CaseBaseEntry {
  name: string;
  behaviors?: number;
  shortcomings?: string[];
  error?: string;
}
export interface Workspace {
  folder: string;
  traces: TraceEntry[];
  casebases: CaseBaseEntry[];
  maps: string[];
  wargus_maps: string[];
  players: string[];
  /** The stock AIs that have one. */
  models: string[];
  /** Those that are installed, with whether they have AIs of their own. */
  engines: { name: string; title: string; stock_ais: boolean }[];
  stratagus: boolean;
}

export interface UnitType {
  name: string;
  kind: "unit" | "building" | "upgrade";
  cost: Stock;
  time: number;
  made_with?: string;
  makers?: string[];
  needs?: string[][];
  size: number;
  domain: "land" | "air" | "sea";
  hit_points: number;
  sight: number;
  weapon?: { range: number };
  wall: boolean;
  shore: boolean;
  demand: number;
  seats: number;
  harvests?: { resource: string }[];
  stores?: string[];
  gives?: string;
  built_on?: string;
  keeps_from?: { name: string; amount: number }[];
  buttons?: string[];
  spells?: { name: string; needs?: string[] }[];
  effects?: { applies_to?: string[]; converts_to?: string }[];
}
export interface Spell {
  name: string;
  mana: number;
  range: number;
  target: "self" | "unit" | "position";
  /** What it does, such as "charm" or "demolish". With "none", it only shows things. */
  working: string;
}
export type Trait = "organic" | "undead" | "cloaked" | "detector" | "has_mana";
export interface RulesData {
  roles?: { name: string; human: string; orc: string }[];
  types: UnitType[];
  spells?: Spell[];
  traits?: { trait: Trait; types?: string[] }[];
}

export interface Words {
  goals: { name: string; parameters: string[]; text: string }[];
  sensors: { name: string; argument: string }[];
  patterns: { name: string; description: string }[];
  /** The kinds of failure. */
  failures: string[];
  units: string[];
  /** What a place is counted from. */
  anchors: string[];
}

export interface Terrain {
  /** Each row as pairs of a region, or -1 where nobody can walk, and its number of tiles. */
  region_rows: number[][];
  regions: { center: Tile }[];
  /** `ends` are the obstacles on its two sides. */
  chokes: { center: Tile; ends: Tile[]; width: number }[];
  bases: { slot: number; way: Tile[]; anchors: (Tile & { place: string })[] }[];
}
/** Where a step takes place on a map. */
export interface StepPlace extends Tile {
  step: string;
  verb: string;
  route?: Tile[];
  /** The tiles that a wall would have to close. */
  wall?: Tile[];
}

export interface Breakpoint {
  kind: "goal" | "failure" | "pattern" | "cycle";
  text: string;
}
export interface Live {
  job: number;
  paused: boolean;
  speed: number;
  breakpoints?: Breakpoint[];
  hit?: { cycle: number; reason: string; node?: number } | null;
}
export interface Series {
  gold: number[];
  wood: number[];
  oil: number[];
  workers: number[];
  army: number[];
  fleet: number[];
}
export interface Log {
  header: Header;
  ending: Ending | null;
  cycles: number[];
  /** In the order of the header's players. */
  series: Series[];
  /** A person's slot, while they play under fog. Only their series and sight are given then. */
  confined_to?: number;
  events: TraceEvent[];
  live: Live | null;
}
export interface Origin {
  casebase?: string;
  resumed_from?: string;
  resumed_at?: number;
  changed?: string[];
}

/** An error at a place in text that is being typed. The column counts bytes. */
export interface Problem {
  line: number;
  column: number;
  message: string;
}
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

/** How alike two games were played. All are from 0 to 1. */
export interface Likeness {
  likeness: number;
  parts: Record<"made" | "when" | "where" | "fought", number>;
}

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
  blamed: { behavior: string; version: number; share: number; evidence: string }[];
}
export interface Match {
  pattern: string;
  description: string;
  times: number;
  spans: Span[];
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
  text: string;
  versions: { version: number; text: string; diff: string; record: GameRecord }[];
  episodes: { goal: string; outcome: number; situation: Feature[] }[];
  descent: Ancestor[];
}
/** A drive, or an element of a competence. `limit` is its frequency or its tries. */
export interface PlanElement {
  name: string;
  trigger: string;
  action: string;
  limit: string;
  comment: string;
  /** It has the priority of the one before it. */
  tied: boolean;
}
/** The drive collection, a competence ("C"), an action pattern ("AP") or an adoption ("AD"). */
export interface PlanPart {
  kind: string;
  name: string;
  /** What stands in its `vars(...)`. */
  variables: string;
  time: string;
  /** Its goal, or its steps. */
  senses: string;
  /** Of an adoption. */
  action: string;
  comment: string;
  elements: PlanElement[];
}
export interface PlanOutline {
  documentation: string[];
  parts: PlanPart[];
}

export interface Draft {
  time: number;
  value: unknown;
}

interface OfTrace {
  trace: string;
}
interface OfCases {
  casebase: string;
}
interface Pacing {
  speed?: number;
  paused?: boolean;
  breakpoints?: Breakpoint[];
}
interface Labeled extends OfTrace {
  goals: string;
  labels: string[][];
}
interface OfFinding extends OfTrace, OfCases {
  finding: number;
  pattern: string;
}
type Nothing = Record<string, never>;

export interface Calls {
  workspace: [Nothing, Workspace];
  "workspace/example": [Nothing, OfCases];
  rules: [Nothing, RulesData];
  "stock-ais": [{ engine?: string }, { names: string[] }];
  words: [OfCases, Words];
  map: [{ map: string }, FrameLine & { slots: number[]; warnings: string[] }];
  "map/terrain": [{ map: string }, Terrain];
  "map/places": [OfCases & { text: string; map: string; slot: number }, { places: StepPlace[] }];
  "traces/log": [OfTrace & { from: number }, Log];
  "traces/origin": [OfTrace, Origin];
  "traces/frames": [OfTrace & { from: number; count: number; sight?: number }, FrameLine[]];
  "traces/remove": [OfTrace, { kept: string }];
  "games/start": [OfCases & Pairing & Pacing & { engine?: string; think?: number }, OfTrace];
  "games/resume": [OfTrace & OfCases & Pacing & { cycle: number }, OfTrace];
  "games/demonstrate": [Pairing & Pacing & { name: string }, OfTrace];
  "games/control": [OfTrace & Pacing & { step?: boolean }, Live];
  "games/look": [
    OfTrace & { seen: number },
    {
      live: Live | null;
      frame?: FrameLine | null;
      players?: Participant[];
      goal?: string;
      waiting?: number;
    },
  ];
  "games/order": [OfTrace & { order: Order }, Nothing];
  "games/mark": [OfTrace & { text: string; note: boolean }, Nothing];
  "tournaments/start": [OfCases & Schedule & ({ opponents: string[] } | Lineup), { job: number }];
  "leagues/start": [Schedule & { players: string[] }, { job: number }];
  "training/start": [Regimen, { job: number }];
  jobs: [Nothing, Job[]];
  "jobs/cancel": [{ job: number }, Nothing];
  "jobs/dismiss": [{ job: number }, Nothing];
  "annotation/open": [OfTrace, { revision: string; goals: string; labels: string[][] }];
  "annotation/suggest": [
    OfTrace & { goals: string },
    { labels: string[][]; effective: number[]; unused_marks: string[] },
  ];
  "annotation/check": [
    { goals: string; labels?: string[] },
    { problem?: Problem; labels?: string[] },
  ];
  "annotation/preview": [Labeled, Preview];
  "annotation/save": [Labeled & { revision: string; overwrite: boolean }, { revision: string }];
  "annotation/learn": [OfTrace & OfCases, Learned];
  likeness: [OfTrace & { demonstration: string }, Likeness];
  diagnosis: [OfTrace & OfCases, { findings: Finding[] }];
  "fixes/apply": [OfFinding & { fix: number; keep?: string[] }, { version?: number }];
  "fixes/what-if": [OfFinding & { seeds: number }, { job: number }];
  "patterns/open": [Nothing, { text: string; revision: string; bundled: string }];
  "patterns/try": [
    OfCases & { trace?: string; text: string },
    { problem?: Problem; matches: Match[] },
  ];
  "patterns/save": [
    OfCases & { text: string; revision: string; overwrite: boolean },
    { revision: string },
  ];
  "casebases/create": [OfCases & { copy_of: string }, Nothing];
  "casebases/fill": [OfCases, { added: number }];
  behaviors: [
    OfCases,
    { behaviors: BehaviorEntry[]; plans: PlanRecord[]; missing: string[]; shortcomings: string[] },
  ];
  "behaviors/open": [OfCases & { name: string }, Behavior];
  "behaviors/check": [OfCases & { text: string }, { problem?: Problem; warnings: string[] }];
  "behaviors/save": [
    OfCases & { text: string; name: string; version: number; overwrite: boolean },
    { saved: string[] },
  ];
  "behaviors/keep": [OfCases & OfTrace & { node: number }, { kept: string[] }];
  "behaviors/try": [OfCases & { name: string }, { summary: string }];
  "behaviors/undo": [OfCases & { name: string }, Nothing];
  "behaviors/enable": [OfCases & { name: string; enabled: boolean }, Nothing];
  demonstrations: [OfCases, { demonstrations: { name: string; behaviors: number }[] }];
  "demonstrations/forget": [OfCases & { name: string }, Revision];
  "reflexes/open": [Nothing, { text: string; revision: string; senses: string[]; acts: string[] }];
  "reflexes/check": [
    { text: string },
    { outline?: PlanOutline; printed?: string; problem?: Problem; warnings?: string[] },
  ];
  "reflexes/save": [{ text: string; revision: string; overwrite: boolean }, { revision: string }];
  drafts: [Nothing, Record<string, Draft>];
  "drafts/keep": [Draft & { key: string }, Nothing];
}

export type CallName = keyof Calls;
export type Given<Name extends CallName> = Calls[Name][0];
export type Answer<Name extends CallName> = Calls[Name][1];

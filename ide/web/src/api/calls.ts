// What each of the server's calls takes and gives.

import type { Behavior, BehaviorEntry, Goal, Path, Step, StepEdit } from "./behaviors";
import type { Diagnosis, Match } from "./diagnosis";
import type { Job, Run, RunComparison, RunGame } from "./jobs";
import type { Learned, PlanRecord, Preview, Revision } from "./learning";
import type { PlanOutline } from "./reflexes";
import type { RulesData } from "./rules";
import type { Lineup, Pairing, Schedule } from "./setup";
import type { Regimen } from "./training";
import type { Ending, FrameLine, Header, Order, Participant, Tile, TraceEvent } from "./trace";

export interface TraceEntry {
  name: string;
  modified: number;
  agent: boolean;
  /** That the IDE had the agent play it with, or "". */
  casebase: string;
  /** The folder of its tournament or league. */
  run: string | null;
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
  /** When the server was started, in milliseconds since 1970. */
  started: number;
  traces: TraceEntry[];
  /** Wargus's logs and saved games. */
  replays: string[];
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

export interface Words {
  goals: Goal[];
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
/** How alike two games were played. All are from 0 to 1. */
export interface Likeness {
  likeness: number;
  parts: Record<"made" | "when" | "where" | "fought", number>;
}

/** A file, or one behavior of the case base `name`. */
export interface Discarded {
  name: string;
  behavior?: string;
  kept: string;
  time: number;
}
/** `data` is in base64. */
export interface SentFile {
  name: string;
  data: string;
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
interface OfFix extends OfFinding {
  fix: number;
  /** With these, the call is refused if the fix or its behavior is not the one that was shown. */
  diff?: string;
  version?: number;
}
interface Named extends OfCases {
  name: string;
}
interface Revised {
  text: string;
  revision: string;
  overwrite: boolean;
}
type Nothing = Record<string, never>;

export interface Calls {
  workspace: [Nothing, Workspace];
  "workspace/example": [Nothing, OfCases];
  "workspace/tour": [Nothing, OfCases & { kept?: string }];
  "files/add": [{ files: SentFile[] }, { added: string[]; replays: string[] }];
  "replays/logs": [Nothing, { folder: string; logs: { name: string; modified: number }[] }];
  "replays/import": [
    ({ replay: string } | { log: string }) & { map?: string; slot?: number },
    { job: number },
  ];
  trash: [Nothing, { items: Discarded[] }];
  "trash/restore": [{ kept: string }, { name: string }];
  rules: [Nothing, RulesData];
  "stock-ais": [{ engine?: string }, { names: string[] }];
  words: [OfCases, Words];
  map: [{ map: string }, FrameLine & { slots: number[]; warnings: string[] }];
  "map/terrain": [{ map: string }, Terrain];
  "map/places": [OfCases & { text: string; map: string; slot: number }, { places: StepPlace[] }];
  "traces/log": [OfTrace & { from: number }, Log];
  "traces/origin": [OfTrace, Origin];
  "traces/frames": [OfTrace & { from: number; count: number; sight?: number }, FrameLine[]];
  "traces/remove": [OfTrace & { modified?: number }, { kept: string }];
  "games/start": [OfCases & Pairing & Pacing & { engine?: string; think?: number }, OfTrace];
  "games/resume": [OfTrace & OfCases & Pacing & { cycle: number }, OfTrace];
  "games/demonstrate": [Pairing & Pacing & { name: string }, OfTrace];
  "games/control": [OfTrace & Pacing & { step?: boolean }, Live];
  "games/edits": [OfTrace, { casebase?: string; edited: string[] }];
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
  "games/mark": [OfTrace & { text: string; note: boolean; casebase?: string }, Nothing];
  "tournaments/start": [OfCases & Schedule & ({ opponents: string[] } | Lineup), { job: number }];
  "leagues/start": [Schedule & { players: string[] }, { job: number }];
  "training/start": [Regimen, { job: number }];
  runs: [Nothing, { runs: (Run & { begun: number })[]; trainings: Job[] }];
  "runs/open": [{ folder: string }, Run & { games: RunGame[] }];
  "runs/compare": [{ folder: string; baseline: string }, RunComparison];
  "reports/game": [{ trace: string }, { html: string }];
  "reports/run": [{ folder: string }, { html: string }];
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
    { problem?: Problem; labels?: string[]; goals?: Goal[] },
  ];
  "annotation/preview": [Labeled, Preview];
  "annotation/save": [Labeled & { revision: string; overwrite: boolean }, { revision: string }];
  "annotation/learn": [OfTrace & OfCases, Learned];
  likeness: [OfTrace & { demonstration: string }, Likeness];
  diagnosis: [OfTrace & OfCases, Diagnosis];
  "fixes/apply": [OfFix & { keep?: string[] }, { version?: number }];
  /** If later versions would be `lost`, it changes nothing unless it is to do so `anyway`. */
  "fixes/undo": [OfFix & { anyway: boolean }, { version?: number; lost: number[] }];
  "fixes/what-if": [OfFinding & { seeds: number }, { job: number }];
  "patterns/open": [Nothing, { text: string; revision: string; bundled: string }];
  "patterns/try": [
    OfCases & { trace?: string; text: string },
    { problem?: Problem; matches: Match[]; fixes?: { name: string; fate: string }[] },
  ];
  "patterns/save": [OfCases & Revised & { trace?: string }, { revision: string }];
  "casebases/create": [OfCases & { copy_of: string }, Nothing];
  "casebases/fill": [OfCases, { added: number }];
  "casebases/remove": [OfCases, { kept: string }];
  "casebases/export": [OfCases, { text: string }];
  /** Without a `plan`, the evidence chooses. */
  "casebases/compile": [
    OfCases & { name: string; plan: string },
    { text: string; plans: string; left_out: string[] },
  ];
  /** What would take something away has to be `confirmed`. Until then nothing is `changed`. */
  "casebases/import": [
    OfCases & SentFile & { confirmed: boolean },
    { reworded: string[]; remarks: string[]; changed?: number; goals?: number },
  ];
  "casebases/salvage": [
    OfCases,
    OfCases & { behaviors: number; losses?: string[]; remains?: string[] },
  ];
  goals: [OfCases, { goals: Goal[] }];
  /** The text is empty if there is no such goal. */
  "goals/open": [Named, { text: string; revision: string; users: string[] }];
  "goals/check": [Named & { text: string }, { problem?: Problem }];
  "goals/save": [Named & Revised, { saved: string[]; replaced: string }];
  "goals/remove": [Named & { revision: string }, Nothing];
  behaviors: [
    OfCases,
    {
      behaviors: BehaviorEntry[];
      goals: Goal[];
      plans: PlanRecord[];
      missing: string[];
      shortcomings: string[];
    },
  ];
  "behaviors/open": [Named & { trace?: string }, Behavior];
  "behaviors/check": [OfCases & { text: string }, { problem?: Problem; warnings: string[] }];
  "behaviors/save": [
    Named & { text: string; overwrite: boolean; rename?: boolean } & (
        { version: number } | { revision: string }
      ),
    { saved: string[]; name: string },
  ];
  "behaviors/keep": [OfCases & OfTrace & { node: number }, { kept: string[] }];
  "behaviors/try": [Named, { summary: string }];
  "behaviors/tree": [Named & { text: string }, { steps?: Step[]; problem?: Problem }];
  "behaviors/edit": [
    Named & StepEdit & { text: string },
    { text: string; steps: Step[]; path: Path; losses: string[] },
  ];
  "behaviors/rename": [Named & { to: string }, Nothing];
  "behaviors/remove": [Named & { version?: number }, { kept: string }];
  "behaviors/undo": [Named & { version?: number }, Nothing];
  "behaviors/enable": [OfCases & { name: string; enabled: boolean }, Nothing];
  demonstrations: [OfCases, { demonstrations: { name: string; behaviors: number }[] }];
  "demonstrations/forget": [Named, Revision];
  "reflexes/open": [
    Nothing,
    {
      text: string;
      revision: string;
      lua: string;
      lua_revision: string;
      senses: string[];
      acts: string[];
    },
  ];
  "reflexes/check": [
    { text: string; lua?: string; renamed?: [from: string, to: string] },
    {
      outline?: PlanOutline;
      printed?: string;
      problem?: Problem;
      lua_problem?: Problem;
      warnings?: string[];
    },
  ];
  "reflexes/save": [Revised, { revision: string }];
  "reflexes/save-lua": [Revised & { plan?: string; plan_revision?: string }, { revision: string }];
  drafts: [Nothing, Record<string, Draft>];
  "drafts/keep": [Draft & { key: string }, Nothing];
}

export type CallName = keyof Calls;
export type Given<Name extends CallName> = Calls[Name][0];
export type Answer<Name extends CallName> = Calls[Name][1];

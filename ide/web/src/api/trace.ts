// The lines of a trace, as docs/traces.md describes them. Empty lists are left out.

export interface Tile {
  x: number;
  y: number;
}
export interface Stock {
  gold: number;
  wood: number;
  oil: number;
}

export interface Participant {
  slot: number;
  player: string;
  /** Of the first player. */
  ally?: boolean;
  /** Under fog, unless it has its team's sight. */
  eyes?: "own" | "all";
}

export interface Header {
  engine: string;
  map: string;
  seed: number;
  players: Participant[];
  fog?: boolean;
  note?: string;
  config?: object;
  annotated?: boolean;
  exact?: boolean;
}

export type Result = "win" | "loss" | "draw";
export interface Ending {
  result?: Result;
  cycles: number;
  error?: string;
  abandoned?: boolean;
}

export interface Player {
  slot: number;
  race: string;
  stock: Stock;
  supply: number;
  demand: number;
  researched?: string[];
  forbidden?: string[];
  allies?: number[];
  at_peace?: number[];
}

export type Charm = "bloodlust" | "haste" | "slow" | "invisible" | "unholy_armor";

export interface Unit {
  id: number;
  type: string;
  owner: number;
  x: number;
  y: number;
  hp: number;
  activity: "idle" | "busy" | "constructing" | "training" | "researching" | "upgrading";
  progress: number;
  target?: Tile | null;
  cargo?: keyof Stock | null;
  amount: number;
  mana?: number;
  charms?: Partial<Record<Charm, boolean>>;
}

export interface FrameLine {
  cycle: number;
  rows?: string[];
  ground?: [number, number, string][];
  players?: Player[];
  units?: (Partial<Unit> & { id: number })[];
  gone?: number[];
  /** These two are only in a player's sight, as ide/player_sight.h describes it. */
  fog?: number[];
  remembered?: number[];
}

export interface Order {
  kind: string;
  actors?: number[];
  product?: string;
  tile?: Tile;
  target?: number;
  spell?: string;
  /** For auto_cast and auto_repair. True unless given. */
  on?: boolean;
  queued?: boolean;
}

export type NodeKind =
  "goal" | "behavior" | "sequence" | "parallel" | "repeat" | "order" | "queue" | "if" | "group";
export type Status =
  | "waiting"
  | "open"
  | "issued"
  | "running"
  | "holding"
  | "planning"
  | "suspended"
  | "done"
  | "failed"
  | "cancelled";
export interface Feature {
  name: string;
  value: number;
}

export interface RehearsedGame {
  against: string;
  result: "win" | "loss" | "draw";
  cycle: number;
  score: number;
}

export interface RehearsedPlan {
  behavior: string;
  value: number;
  games?: RehearsedGame[];
}

export interface Retrieval {
  t: "retrieval";
  node: number;
  goal: string;
  situation?: Feature[];
  chosen?: string;
  candidates?: { behavior: string; score: number; relevance: number; excluded?: string }[];
  omitted?: number;
  rehearsal?: { from: number; cause: string; plans?: RehearsedPlan[] };
}

export interface BehaviorUsed {
  t: "behavior";
  name: string;
  version: number;
  derived: boolean;
  demonstration?: string;
  demonstrated_at: number;
  text: string;
}

export interface OrderGiven extends Order {
  t: "order";
  layer: string;
  origin?: string;
  node?: number;
  refused?: string;
}
export interface Mark {
  t: "mark";
  text: string;
  note?: boolean;
}

export interface DriveFired {
  t: "drive";
  drive: string;
  act: string;
  succeeded: boolean;
}
export interface SquadChanged {
  t: "squad";
  squad: number;
  node: number;
  state: string;
  units: number;
}

export interface Thought {
  t: "thought";
  node: number;
  steps: number;
  abstractness: number;
  duration: number;
}

export interface Interrupt {
  t: "interrupt";
  node: number;
  effect: "halt" | "suspend" | "resume" | "execute";
  cause: string;
}

export type TraceEvent = { cycle: number } & (
  | {
      t: "node";
      node: number;
      parent: number;
      kind: NodeKind;
      text: string;
      head: string;
      status: Status;
    }
  | { t: "status"; node: number; status: Status; reason?: string; failure?: string }
  | { t: "removed"; node: number }
  | { t: "adaptation"; node: number; changes?: string[]; astray?: number }
  | { t: "constraint"; node: number; condition: string }
  | Retrieval
  | BehaviorUsed
  | OrderGiven
  | Mark
  | DriveFired
  | SquadChanged
  | Thought
  | Interrupt
);

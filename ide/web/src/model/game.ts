import { batch, computed, signal } from "@preact/signals";
import { bisectRight, group, sum } from "d3-array";
import type { Live, Log, Series } from "../api/calls";
import { call, messageOf } from "../api/client";
import type { DriveFired, Ending, Header, Mark, OrderGiven, SquadChanged } from "../api/trace";
import type { AimedOrder } from "./format";
import { groundAt, readFrame, type Frame } from "./frame";
import { History } from "./history";
import { rules } from "./rules";
import { sideAt, type Side } from "./sides";

/** One of the trace's own player's, numbered from 1. */
export type NumberedOrder = OrderGiven & AimedOrder & { cycle: number; number: number };

/** What the map shows: a frame, and how far the units are on their way to the next. */
export interface Moment {
  frame: Frame;
  next?: Frame;
  blend: number;
  /** The slot whose sight it is, unless it is the truth. */
  seer?: number;
}

const livePoll = 120;
const mostFrames = 400;

/** Mines and walls are there from a game's `start`. Any other source is a platform. */
function aimOf({ kind, target, tile }: OrderGiven, start?: Frame): AimedOrder["aim"] {
  if (!start) return undefined;
  if (target === undefined)
    return kind === "attack" && tile && groundAt(start, tile) === "W" ? "wall" : undefined;
  const mine = rules.type(start.units.get(target)?.type ?? "").gives === "gold";
  return kind === "harvest" && !mine ? "platform" : undefined;
}

/** A trace, finished or growing. It holds all but the states, which it fetches as they are needed. */
export class Game {
  header?: Header;
  ending: Ending | null = null;
  readonly cycles: number[] = [];
  /** Summed over each side's players. */
  series: Partial<Record<Side, Series>> = {};
  readonly orders: NumberedOrder[] = [];
  readonly marks: (Mark & { cycle: number })[] = [];
  readonly firings: (DriveFired & { cycle: number })[] = [];
  readonly squadChanges: (SquadChanged & { cycle: number })[] = [];
  readonly history = new History();

  /** The last cycle. Reading it makes a component follow the members above as they grow. */
  readonly length = signal(0);
  readonly live = signal<Live | null>(null);
  readonly error = signal("");
  /** The playhead, which can be between two beats. */
  readonly position = signal(0);
  /** The slot whose sight the map shows, or none for the truth. */
  readonly sight = signal<number | undefined>(undefined);
  /** A person is playing it under fog, so the server gives nothing but their sight. */
  readonly confined = signal(false);
  /** How many frames to fetch at once. */
  readAhead = 2;

  /** By sight and index. */
  private readonly frames = new Map<string, Frame>();
  private readonly arrivals = signal(0);
  private start?: Frame;
  private fetching = false;
  private shown?: Moment;
  private closed = false;

  readonly index = computed(() =>
    this.length.value ? Math.max(0, bisectRight(this.cycles, this.position.value) - 1) : 0,
  );
  /** That of the last beat which is not after the playhead. */
  readonly cycle = computed(() => (this.length.value ? (this.cycles[this.index.value] ?? 0) : 0));

  /** While a frame is on its way, the last moment stays. */
  readonly moment = computed((): Moment | undefined => {
    void this.arrivals.value;
    if (!this.length.value) return undefined;
    const index = this.index.value;
    const sight = this.sight.value;
    const frame = this.frames.get(`${sight} ${index}`);
    const next = this.frames.get(`${sight} ${index + 1}`);
    const lacking = [index, index + 1, index + Math.floor(this.readAhead / 2)].find(
      (at) => at < this.cycles.length && !this.frames.has(`${sight} ${at}`),
    );
    if (lacking !== undefined) void this.fetchFrames(lacking, sight);
    if (frame)
      this.shown = {
        frame,
        next,
        seer: frame.fog && sight,
        blend: next
          ? Math.max(0, this.position.value - frame.cycle) / (next.cycle - frame.cycle)
          : 0,
      };
    return this.shown;
  });

  /** @param followed keeps the playhead at the end, even if the game is over before it is read. */
  constructor(
    readonly name: string,
    private readonly followed = false,
  ) {
    void this.poll();
  }

  get slot(): number {
    return this.header?.players[0]?.slot ?? 0;
  }

  close(why: string): void {
    this.error.value = why;
    this.closed = true;
  }

  seek(cycle: number): void {
    this.position.value = Math.max(this.cycles[0] ?? 0, Math.min(this.length.peek(), cycle));
  }

  private async poll(): Promise<void> {
    try {
      const log = await call("traces/log", { trace: this.name, from: this.cycles.length });
      if (!this.start && log.cycles.length > 0) {
        const [line] = await call("traces/frames", {
          trace: this.name,
          from: 0,
          count: 1,
          sight: log.confined_to,
        });
        this.start = line && readFrame(line);
      }
      const released = this.confined.peek() && log.confined_to === undefined;
      const whole = released ? await call("traces/log", { trace: this.name, from: 0 }) : undefined;
      batch(() => {
        if (whole) this.series = {};
        this.extendSeries(whole ?? log);
        this.extend(log);
      });
      if (log.live && !this.closed) setTimeout(() => void this.poll(), livePoll);
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  private extendSeries({ header, series }: Log): void {
    for (const [side, members] of group(series, (_, index) => sideAt(index, header.players))) {
      const [first] = members;
      const all = { ...first } as Series;
      for (const figure of Object.keys(all) as (keyof Series)[]) {
        const sums = all[figure].map((_, frame) => sum(members, (one) => one[figure][frame]));
        all[figure] = (this.series[side]?.[figure] ?? []).concat(sums);
      }
      this.series[side] = all;
    }
  }

  private extend(log: Log): void {
    const atEnd =
      (this.followed || log.live !== null || this.live.peek() !== null) &&
      this.position.peek() >= this.length.peek();
    this.header = log.header;
    this.ending = log.ending;
    for (const cycle of log.cycles) this.cycles.push(cycle);
    this.confined.value = log.confined_to !== undefined;
    if (log.confined_to !== undefined) this.sight.value = log.confined_to;
    for (const event of log.events) {
      if (event.t === "order")
        this.orders.push({
          ...event,
          number: this.orders.length + 1,
          aim: aimOf(event, this.start),
        });
      else if (event.t === "mark") this.marks.push(event);
      else if (event.t === "drive") this.firings.push(event);
      else if (event.t === "squad") this.squadChanges.push(event);
      else this.history.apply(event);
    }
    this.length.value = this.cycles.at(-1) ?? 0;
    if (JSON.stringify(log.live) !== JSON.stringify(this.live.peek())) this.live.value = log.live;
    this.seek(atEnd ? Infinity : this.position.peek());
  }

  private async fetchFrames(from: number, sight?: number): Promise<void> {
    if (this.fetching) return;
    this.fetching = true;
    try {
      const lines = await call("traces/frames", {
        trace: this.name,
        from,
        count: this.readAhead,
        sight,
      });
      if (lines.length === 0) throw new Error(`${this.name} has changed; reload the page`);
      let frame: Frame | undefined;
      lines.forEach((line, offset) =>
        this.frames.set(`${sight} ${from + offset}`, (frame = readFrame(line, frame))),
      );
      for (const key of this.frames.keys()) {
        if (this.frames.size <= mostFrames) break;
        this.frames.delete(key);
      }
      this.fetching = false;
      this.arrivals.value++;
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }
}

const opened = new Map<string, Game>();
const mostOpened = 4;

/** The views share one of these for each trace, and so its playhead. */
export function openGame(name: string): Game {
  const known = opened.get(name);
  const game = known && !known.error.peek() ? known : new Game(name);
  opened.delete(name);
  opened.set(name, game);
  for (const old of [...opened.keys()].slice(0, -mostOpened)) forgetGame(old);
  return game;
}

/** Opens a game that has just been started. */
export function followGame(name: string): void {
  forgetGame(name);
  opened.set(name, new Game(name, true));
}

/** With `why`, a view that shows it says that instead. */
export function forgetGame(name: string, why = ""): void {
  opened.get(name)?.close(why);
  opened.delete(name);
}

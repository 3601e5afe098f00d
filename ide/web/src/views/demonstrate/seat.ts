import { computed, signal } from "@preact/signals";
import type { Live } from "../../api/calls";
import type { Spell } from "../../api/rules";
import { call, messageOf } from "../../api/client";
import type { Order, Participant, Player, Tile, Unit } from "../../api/trace";
import { announceChange } from "../../api/useCall";
import { Camera } from "../../map/camera";
import { unitAt, unitsWithin, type Scene } from "../../map/scene";
import { ordersForClick } from "../../model/clicks";
import { buildMenu, castersOf, commandsFor, orderFor, type Command } from "../../model/commands";
import { beat, cyclesPerSecond } from "../../model/format";
import { readFrame, type Frame } from "../../model/frame";
import type { Moment } from "../../model/game";
import { cornerAt, fits } from "../../model/placement";
import { isAboard, seenBy } from "../../model/presence";
import { rules } from "../../model/rules";
import { takingTurns } from "../../state/turns";
import { caseBase } from "../../state/workspace";

/** How many tiles fit across the window at first. */
const tilesInView = 46;
/** Milliseconds for which an order's lines and a refusal show. */
const echoTime = 900;
const refusalTime = 3000;

/** By a game's job and a key. They outlast the view. */
const groups = new Map<string, ReadonlySet<number>>();
/** By a game's job, a caster and a spell. Frames do not show it, so this is what was ordered. */
const autoCasts = signal<Readonly<Record<string, boolean>>>({});

function tileOf({ x, y }: Tile): Tile {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** A person's side of a live game: what they see, what they have selected, and their orders. */
export class Seat {
  readonly camera = new Camera();
  /** The newest state. The map glides to it from the one before. */
  readonly frame = signal<Frame | undefined>(undefined);
  /** Null once the game is over. */
  readonly live = signal<Live | null | undefined>(undefined);
  /** The person comes first. */
  readonly players = signal<Participant[]>([]);
  readonly goal = signal("");
  /** How many orders wait for the next beat. */
  readonly waiting = signal(0);
  readonly refusal = signal("");
  readonly error = signal("");

  readonly selected = signal<ReadonlySet<number>>(new Set());
  /** The command that waits for a click on the map, or the build menu while it is open. */
  readonly pending = signal<Command | undefined>(undefined);
  readonly pointer = signal<Tile | undefined>(undefined);
  private readonly box = signal<[Tile, Tile] | undefined>(undefined);
  private readonly echoes = signal<Order[]>([]);
  private readonly moment = signal<Moment | undefined>(undefined);
  private lastClick = { id: NaN, time: 0 };
  /** Calls go one after another, so that the game gets them in the order that they were given. */
  private readonly send = takingTurns();
  private closed = false;

  /** The server shows a person only their own stock. */
  readonly me = computed((): Player | undefined => this.frame.value?.players[0]);
  readonly units = computed(() => this.withoutPassengers(this.selected.value));
  private readonly ours = computed(() =>
    this.units.value.filter((unit) => unit.owner === this.me.value?.slot),
  );
  readonly commands = computed(() => {
    const [frame, me, pending] = [this.frame.value, this.me.value, this.pending.value];
    return frame && me
      ? commandsFor(this.ours.value, frame, me, pending === buildMenu || pending?.kind === "build")
      : [];
  });
  readonly idleWorkers = computed(() =>
    this.withoutPassengers(this.frame.value?.units.keys() ?? []).filter(
      (unit) =>
        unit.owner === this.me.value?.slot &&
        unit.activity === "idle" &&
        rules.type(unit.type).harvests,
    ),
  );

  readonly scene = computed((): Scene | undefined => {
    const [moment, type, pointer] = [
      this.moment.value,
      this.pending.value?.product,
      this.pointer.value,
    ];
    if (!moment) return undefined;
    const latest = moment.next ?? moment.frame;
    const corner = type && pointer && cornerAt(type, pointer, latest);
    return {
      ...moment,
      slot: this.me.value?.slot ?? 0,
      players: this.players.value,
      selected: this.selected.value,
      orders: this.echoes.value,
      box: this.box.value,
      ghost: type && corner && { type, corner, fits: fits(type, corner, latest) },
    };
  });

  constructor(readonly trace: string) {
    void this.follow();
  }

  close(): void {
    this.closed = true;
    if (this.live.peek()) this.control({ paused: true });
  }

  /** Those of some units that are alive, seen and not passengers. */
  private withoutPassengers(ids: Iterable<number>): Unit[] {
    const frame = this.frame.value;
    if (!frame) return [];
    return [...ids]
      .flatMap((id) => frame.units.get(id) ?? [])
      .filter((one) => !isAboard(one, frame));
  }

  private async follow(): Promise<void> {
    try {
      while (!this.closed && this.live.peek() !== null) {
        const {
          live,
          frame,
          players,
          goal = "",
          waiting = 0,
        } = await call("games/look", { trace: this.trace, seen: this.frame.peek()?.cycle ?? 0 });
        this.live.value = live;
        if (players && this.players.peek().length === 0) this.players.value = players;
        this.goal.value = goal;
        this.waiting.value = waiting;
        if (frame && live)
          this.show(seenBy(frame.players?.[0]?.slot ?? 0, readFrame(frame)), live.speed);
      }
      announceChange();
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  private show(next: Frame, percent: number): void {
    const frame = this.frame.peek();
    this.frame.value = next;
    if (!frame) {
      this.moment.value = { frame: next, blend: 0 };
      const home = [...next.units.values()].find((unit) => unit.owner === this.me.peek()?.slot);
      if (home) this.camera.lookAt(home, innerWidth / tilesInView);
      return;
    }
    const start = performance.now();
    const duration = percent > 0 ? (100_000 * beat) / cyclesPerSecond / percent : 0;
    const glide = (): void => {
      if (this.frame.peek() !== next) return;
      const blend = (performance.now() - start) / duration;
      this.moment.value = blend < 1 ? { frame, next, blend } : { frame: next, blend: 0 };
      if (blend < 1) requestAnimationFrame(glide);
    };
    glide();
  }

  private refuse(error: unknown): void {
    const reason = messageOf(error).replace(/\b(unit|upgrade|spell)-[\w-]+/g, (name) =>
      rules.label(name).toLowerCase(),
    );
    this.refusal.value = reason;
    setTimeout(() => this.refusal.peek() === reason && (this.refusal.value = ""), refusalTime);
  }

  private give(order: Order, queued = false, onTaken?: () => void): void {
    this.send(async () => {
      await call("games/order", { trace: this.trace, order: { queued, ...order } });
      onTaken?.();
      this.refusal.value = "";
      this.echoes.value = [...this.echoes.peek(), order];
      setTimeout(
        () => (this.echoes.value = this.echoes.peek().filter((other) => other !== order)),
        echoTime,
      );
    }).catch((error: unknown) => this.refuse(error));
  }

  async mark(text: string, note: boolean): Promise<void> {
    const casebase = caseBase.peek();
    await this.send(() => call("games/mark", { trace: this.trace, text, note, casebase }));
  }

  control(setting: { paused?: boolean; speed?: number }): void {
    this.send(async () => {
      const live = await call("games/control", { trace: this.trace, ...setting });
      if (this.live.peek() !== null) this.live.value = live;
    }).catch((error: unknown) => this.refuse(error));
  }

  async finish(): Promise<void> {
    await this.send(() => call("jobs/cancel", { job: this.live.peek()?.job ?? 0 }));
  }

  select(units: Unit[], adding = false): void {
    this.selected.value = new Set(
      [...(adding ? this.ours.peek() : []), ...units].map((unit) => unit.id),
    );
    this.pending.value = undefined;
  }

  /** Also looks at them. */
  private visit(units: Unit[]): void {
    this.select(units);
    if (units[0]) this.camera.lookAt(units[0]);
  }

  nextIdleWorker(): void {
    const idle = this.idleWorkers.peek();
    const after = Math.max(-1, ...this.selected.peek());
    const worker = idle.find((unit) => unit.id > after) ?? idle[0];
    if (worker) this.visit([worker]);
  }

  storeGroup(key: string): void {
    groups.set(`${this.live.peek()?.job} ${key}`, this.selected.peek());
  }

  recallGroup(key: string): void {
    const units = this.withoutPassengers(groups.get(`${this.live.peek()?.job} ${key}`) ?? []);
    if (units.length > 0 && units.every((unit) => this.selected.peek().has(unit.id)))
      this.visit(units);
    else if (units.length > 0) this.select(units);
  }

  choose(command: Command, queued = false): void {
    if (command.obstacle) this.refuse(command.obstacle);
    else if (command.aimed || command === buildMenu) this.pending.value = command;
    else this.give(orderFor(command, this.ours.peek()), queued);
  }

  private autoCastKeys(spell: Spell): string[] {
    const job = this.live.peek()?.job;
    return castersOf(spell, this.ours.value).map(({ id }) => `${job} ${id} ${spell.name}`);
  }

  /** Whether all the selected casters of a spell have been told to cast it unasked. */
  autoCasts(spell: Spell): boolean {
    return this.autoCastKeys(spell).every((key) => autoCasts.value[key]);
  }

  toggleAutoCast(spell: Spell): void {
    const on = !this.autoCasts(spell);
    const changes = Object.fromEntries(this.autoCastKeys(spell).map((key) => [key, on]));
    const actors = castersOf(spell, this.ours.peek()).map(({ id }) => id);
    this.give({ kind: "auto_cast", actors, spell: spell.name, on }, false, () => {
      autoCasts.value = { ...autoCasts.peek(), ...changes };
    });
  }

  /** Lands one passenger at the coast nearest to its ship. */
  land(passenger: Unit, { id, x, y }: Unit): void {
    this.give({ kind: "unload", actors: [id], tile: { x, y }, target: passenger.id });
  }

  click(point: Tile, event: MouseEvent): void {
    const [moment, pending] = [this.moment.peek(), this.pending.peek()];
    if (!moment || event.button === 1) return;
    const unit = unitAt(moment, point);
    if (event.button === 2 && pending) this.pending.value = undefined;
    else if (event.button === 2) {
      for (const order of ordersForClick(this.ours.peek(), moment.frame, tileOf(point), unit))
        this.give(order, event.shiftKey);
    } else if (pending?.aimed) {
      const { product, spell } = pending;
      const tile = product ? cornerAt(product, point, moment.frame) : tileOf(point);
      this.give(orderFor(pending, this.ours.peek(), tile, unit), event.shiftKey);
      const blocked = product
        ? !fits(product, tile, moment.frame)
        : spell?.target === "unit" && !unit;
      if (!event.shiftKey && !blocked) this.pending.value = undefined;
    } else this.pick(unit, event);
  }

  /** A double click takes all of that type that are in view. */
  private pick(unit: Unit | undefined, event: MouseEvent): void {
    const mobile =
      unit?.owner === this.me.peek()?.slot && rules.type(unit?.type ?? "").kind === "unit";
    const double = unit?.id === this.lastClick.id && event.timeStamp - this.lastClick.time < 400;
    this.lastClick = { id: unit?.id ?? NaN, time: event.timeStamp };
    const { width, height } = this.camera.screen.peek();
    if (mobile && double)
      this.select(
        this.movable([this.camera.pointAt(0, 0), this.camera.pointAt(width, height)]).filter(
          (one) => one.type === unit?.type,
        ),
      );
    else this.select(unit ? [unit] : [], event.shiftKey && mobile);
  }

  private movable(box: [Tile, Tile]): Unit[] {
    const moment = this.moment.peek();
    return moment
      ? unitsWithin(moment, box).filter(
          (unit) => unit.owner === this.me.peek()?.slot && rules.type(unit.type).kind === "unit",
        )
      : [];
  }

  drag(box: [Tile, Tile], done: boolean, event: MouseEvent): void {
    this.box.value = done ? undefined : box;
    if (done && this.pending.peek()?.aimed) this.click(box[1], event);
    else if (done) this.select(this.movable(box), event.shiftKey);
  }
}

import type { Charm, Ending, Order, Tile, Unit } from "../api/trace";
import type { Frame } from "./frame";
import { isAboard, passengersOf } from "./presence";
import { rules } from "./rules";

export const cyclesPerSecond = 30;
export const beat = 15;
export const resources = ["gold", "wood", "oil"] as const;

export function number(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
export function count(many: number, thing: string): string {
  return `${number(many)} ${thing}${many === 1 ? "" : "s"}`;
}
export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error message as a sentence. One that begins with a file's name keeps its case. */
export function sentence(text: string): string {
  return (/^[a-z]+ /.test(text) ? capitalized(text) : text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** Game time, such as "12:05". */
export function clock(cycle: number): string {
  const seconds = Math.floor(cycle / cyclesPerSecond);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Such as "4 Jan, 12:05". */
export function moment(time: number): string {
  return new Date(time).toLocaleString(undefined, {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** A difference of two shares, such as "+25". */
export function points(share: number): string {
  return `${share < 0 ? "−" : "+"}${Math.abs(Math.round(100 * share))}`;
}

export function period(from: number, to: number): string {
  return clock(from) === clock(to) ? clock(from) : `${clock(from)} to ${clock(to)}`;
}

/** A trace's or map's name without its folder and extension. */
export function stem(name: string): string {
  return name.replace(/^.*\//, "").replace(/\.(jsonl|smp|pud)(\.zst|\.gz)?$/i, "");
}

/** A typed goal with its spell's full name, which "use bloodlust" leaves out. */
export function withSpellName(typed: string): string {
  return typed.replace(/(?<=^use[\s(]+)[\w-]+/, (word) =>
    rules.spell(`spell-${word}`) ? `spell-${word}` : word,
  );
}

/** A goal as the server writes it, also from the short form "have 2 farm". */
export function goalFrom(line: string): string {
  const typed = withSpellName(line);
  const [name = "", ...words] = typed.split(/[\s,]+/);
  return typed.includes("(") || words.length === 0 ? typed : `${name}(${words.join(", ")})`;
}

/** Also of several, such as "idle + horde". */
export function playerName(player: string): string {
  const several = player.split(" + ");
  if (several.length > 1) return several.map(playerName).join(" + ");
  if (player === "jalad") return "the agent";
  if (player === "human") return "a person";
  return player.startsWith("casebase:") ? player.replace(/^casebase:(.*\/)?/, "") : player;
}

export type Outcome = "win" | "loss" | "draw" | "stopped" | "broke off" | "unfinished" | "playing";

export function outcomeOf(ending: Ending | null, live: boolean): Outcome {
  if (!ending) return live ? "playing" : "unfinished";
  return ending.abandoned ? "stopped" : (ending.result ?? "broke off");
}

/** An order, with what its target or tile is where its kind does not say. */
export type AimedOrder = Order & { aim?: "platform" | "wall" };

function verbOf({ kind, aim, spell = "", target, on = true }: AimedOrder): string {
  const magic = rules.label(spell).toLowerCase();
  if (aim) return aim === "wall" ? "Attack the wall" : "Haul oil";
  if (kind === "harvest") return target === undefined ? "Cut wood" : "Mine gold";
  if (kind === "board") return "Board ship";
  if (kind === "auto_cast") return `${on ? "Auto-cast" : "Stop auto-casting"} ${magic}`;
  if (kind !== "cast") return capitalized(kind.replaceAll("_", " "));
  if (rules.spell(spell)?.working === "demolish") return "Demolish";
  return target === undefined ? `Cast ${magic}` : `Cast ${magic} on`;
}

/** Such as "Build farm at 3, 7". */
export function describeOrder(order: AimedOrder): string {
  const actors = order.actors?.length ?? 0;
  return [
    verbOf(order),
    order.product && rules.label(order.product).toLowerCase(),
    order.target !== undefined && order.kind !== "harvest" && `#${order.target}`,
    order.tile &&
      order.target === undefined &&
      `${order.kind === "move" ? "to" : "at"} ${order.tile.x}, ${order.tile.y}`,
    actors > 1 && `with ${actors} units`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function charmsOf({ charms = {} }: Unit): Charm[] {
  return (Object.keys(charms) as Charm[]).filter((charm) => charms[charm]);
}

/** What a unit holds and what it is under, such as ["84 mana", "bloodlust"]. */
export function describeCondition(unit: Unit, frame: Frame): string[] {
  const { gives, harvests, seats } = rules.type(unit.type);
  return [
    gives && `${number(unit.amount)} ${gives} left`,
    harvests && unit.amount > 0 && `carries ${unit.amount} ${unit.cargo}`,
    seats > 0 && `${passengersOf(unit, frame).length} of ${seats} aboard`,
    isAboard(unit, frame) && "aboard a ship",
    rules.has(unit.type, "has_mana") && `${unit.mana ?? 0} mana`,
    ...charmsOf(unit).map((charm) => charm.replace("_", " ")),
    frame.remembered?.has(unit.id) && "as last seen",
  ].filter((fact) => typeof fact === "string");
}

export const orderGroups = ["build", "train", "gather", "fight", "other"] as const;

export function groupOf({ kind }: Order): (typeof orderGroups)[number] {
  if (kind === "train") return "train";
  if (["build", "upgrade", "research"].includes(kind)) return "build";
  if (["harvest", "return_goods"].includes(kind)) return "gather";
  return kind.startsWith("attack") || kind.endsWith("cast") ? "fight" : "other";
}

export function describeTile({ x, y }: Tile): string {
  return `${x}, ${y}`;
}

/** How much of a game a lesson holds. */
export function describeKept({ orders = 0, kept = 0 }: { orders?: number; kept?: number }): string {
  const share = kept < 1 ? Math.min(kept, 0.99) : 1; // Only all of them are 100%.
  return `the lesson holds ${percent(share)} of the game’s ${count(orders, "order")}`;
}

export function describeSituation(features: { name: string; value: number }[]): string {
  return features
    .map(({ name, value }) => `${name.replaceAll("_", " ")} ${number(value)}`)
    .join(", ");
}

/** A goal as it is declared, such as have(number, type). */
export function signature({ name, parameters }: { name: string; parameters: string[] }): string {
  return parameters.length ? `${name}(${parameters.join(", ")})` : name;
}

/** A goal's signature, and the forms that name each resource or spell that it can take. */
export function formsOf(goal: { name: string; parameters: string[] }): string[] {
  const [first, ...rest] = goal.parameters;
  const words = first === "spell" ? rules.spellNames() : first === "resource" ? resources : [];
  return [goal, ...words.map((word) => ({ ...goal, parameters: [word, ...rest] }))].map(signature);
}

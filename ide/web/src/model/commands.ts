// The commands for the selected units, and their orders. The server has the last word on whether an
// order is legal.

import type { Spell, UnitType } from "../api/rules";
import type { Order, Player, Tile, Unit } from "../api/trace";
import { resources } from "./format";
import type { Frame } from "./frame";
import { passengersOf } from "./presence";
import { rules } from "./rules";

export interface Command {
  key: string;
  label: string;
  kind: string;
  product?: UnitType;
  spell?: Spell;
  /** It needs a click on the map. */
  aimed: boolean;
  /** Why it would be refused. */
  obstacle?: string;
}

const unitCommands: Command[] = [
  { key: "M", label: "Move", kind: "move", aimed: true },
  { key: "S", label: "Stop", kind: "stop", aimed: false },
  { key: "A", label: "Attack", kind: "attack", aimed: true },
  { key: "P", label: "Patrol", kind: "patrol", aimed: true },
  { key: "T", label: "Stand ground", kind: "stand_ground", aimed: false },
  { key: "R", label: "Repair", kind: "repair", aimed: true },
  { key: "H", label: "Harvest", kind: "harvest", aimed: true },
  { key: "G", label: "Attack ground", kind: "attack_ground", aimed: true },
  { key: "U", label: "Unload", kind: "unload", aimed: true },
];

export const buildMenu: Command = { key: "B", label: "Build", kind: "menu", aimed: false };

/** Where the first letter of the name is not the key that players expect. */
const keysByRole: Record<string, string> = {
  hall: "H",
  farm: "F",
  smithy: "S",
  tower: "T",
  siege: "B",
  keep: "K",
};

const cancels: Partial<Record<Unit["activity"], string>> = {
  constructing: "cancel_build",
  training: "cancel_train",
  upgrading: "cancel_upgrade",
  researching: "cancel_research",
};

function obstacleTo(product: UnitType, frame: Frame, me: Player): string | undefined {
  const owned = new Set(me.researched);
  for (const unit of frame.units.values()) {
    if (unit.owner === me.slot && unit.activity !== "constructing") owned.add(unit.type);
  }
  const lacks = product.needs?.map((needs) => needs.filter((need) => !owned.has(need))) ?? [];
  const need = lacks.every((some) => some.length > 0) ? lacks[0]?.[0] : undefined;
  if (need) return `Needs ${rules.label(need).toLowerCase()}`;
  const short = resources.find((resource) => me.stock[resource] < product.cost[resource]);
  if (short) return `Not enough ${short}`;
  return product.demand > 0 && me.demand + product.demand > me.supply
    ? "Not enough food"
    : undefined;
}

/** The first letter of a label that is not `taken`, which it then is. */
function takeKey(label: string, taken: Set<string>): string {
  const key = [...`${label.toUpperCase()}QWZYUVJKNO`].find(
    (letter) => /[A-Z]/.test(letter) && !taken.has(letter),
  );
  if (key) taken.add(key);
  return key ?? "";
}

/** Whether research has put another type in its place, as the paladin in the knight's. */
function isSuperseded(name: string, me: Player): boolean {
  return (me.researched ?? [])
    .flatMap((upgrade) => rules.type(upgrade).effects ?? [])
    .some(
      ({ applies_to: types, converts_to: next }) =>
        next && types?.includes(name) && !me.forbidden?.includes(next),
    );
}

function productCommands(maker: Unit, frame: Frame, me: Player): Command[] {
  const products = rules
    .products(maker.type)
    .filter(({ name }) => !me.researched?.includes(name) && !me.forbidden?.includes(name))
    .filter(({ name }) => !isSuperseded(name, me));
  const usual = (product: UnitType): string => keysByRole[rules.role(product.name)] ?? "";
  const taken = new Set(["X", ...products.map(usual)]);
  // Those that need no other building come first.
  return products
    .sort((a, b) => Number(Boolean(a.needs)) - Number(Boolean(b.needs)))
    .map((product) => {
      const label = rules.label(product.name);
      const key = usual(product) || takeKey(label, taken);
      const kind = product.made_with ?? "train";
      return {
        key,
        label,
        kind,
        product,
        aimed: kind === "build",
        obstacle: obstacleTo(product, frame, me),
      };
    });
}

/** What no building researches, such as the fireball, is known from the start. */
function spellsOf(caster: Unit, me: Player): Spell[] {
  const learned = (upgrade: string): boolean =>
    (me.researched?.includes(upgrade) ?? false) ||
    (!rules.type(upgrade).made_with && !me.forbidden?.includes(upgrade));
  return (rules.type(caster.type).spells ?? [])
    .filter(({ needs = [] }) => needs.every(learned))
    .flatMap(({ name }) => rules.spell(name) ?? []);
}

/** Those of the units whose type has a spell. */
export function castersOf(spell: Spell, units: Unit[]): Unit[] {
  return units.filter((unit) =>
    rules.type(unit.type).spells?.some(({ name }) => name === spell.name),
  );
}

function spellCommands(units: Unit[], me: Player, taken: Set<string>): Command[] {
  return [...new Set(units.flatMap((unit) => spellsOf(unit, me)))].map((spell) => {
    const label = spell.working === "demolish" ? "Demolish" : rules.label(spell.name);
    const affordable = castersOf(spell, units).some(({ mana = 0 }) => mana >= spell.mana);
    return {
      key: takeKey(label, taken),
      label,
      kind: "cast",
      spell,
      aimed: spell.target !== "self",
      obstacle: affordable ? undefined : "Not enough mana",
    };
  });
}

/** The buttons for some of our units, or with `building`, those of the build menu. */
export function commandsFor(units: Unit[], frame: Frame, me: Player, building: boolean): Command[] {
  const [first] = units;
  if (!first) return [];
  if (rules.type(first.type).kind === "building") {
    const kind = cancels[first.activity];
    return [
      ...(first.activity === "constructing" ? [] : productCommands(first, frame, me)),
      ...(kind ? [{ key: "X", label: "Cancel", kind, aimed: false }] : []),
    ];
  }
  const builder = units.find((unit) => rules.products(unit.type).length > 0);
  if (builder && building) return productCommands(builder, frame, me);
  const empty = units.every((unit) => passengersOf(unit, frame).length === 0);
  const common = [
    ...unitCommands
      .filter(({ kind }) => units.some((unit) => rules.offers(unit.type, kind)))
      .map((one) =>
        one.kind === "unload" && empty ? { ...one, obstacle: "Nobody is aboard" } : one,
      ),
    ...(builder ? [buildMenu] : []),
  ];
  return [...common, ...spellCommands(units, me, new Set(common.map(({ key }) => key)))];
}

/** The order for a command, with the tile and unit that were clicked if it is aimed. */
export function orderFor(command: Command, units: Unit[], tile?: Tile, target?: Unit): Order {
  const order = {
    kind: command.kind,
    actors: (command.spell ? castersOf(command.spell, units) : units).map((unit) => unit.id),
    product: command.product?.name,
    spell: command.spell?.name,
  };
  const takesUnit =
    command.spell?.target === "unit" || ["attack", "repair", "harvest"].includes(command.kind);
  return takesUnit && target && !rules.isOilPatch(target.type)
    ? { ...order, target: target.id }
    : { ...order, tile };
}

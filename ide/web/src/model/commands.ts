// What a person's clicks and keys mean for the selected units. The server has the last word on
// whether an order is legal.

import type { UnitType } from "../api/calls";
import type { Order, Player, Tile, Unit } from "../api/trace";
import { neutral, type Frame } from "./frame";
import { rules } from "./rules";

export interface Command {
  key: string;
  label: string;
  kind: string;
  product?: UnitType;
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

function has(unit: Unit, button: string): boolean {
  const type = rules.type(unit.type);
  return type.kind === "unit" && (type.buttons?.includes(button) ?? false);
}

function obstacleTo(product: UnitType, frame: Frame, me: Player): string | undefined {
  const owned = new Set(me.researched);
  for (const unit of frame.units.values()) {
    if (unit.owner === me.slot && unit.activity !== "constructing") owned.add(unit.type);
  }
  const lacks = product.needs?.map((needs) => needs.filter((need) => !owned.has(need))) ?? [];
  const need = lacks.every((some) => some.length > 0) ? lacks[0]?.[0] : undefined;
  if (need) return `Needs ${rules.label(need).toLowerCase()}`;
  const short = (["gold", "wood", "oil"] as const).find(
    (resource) => me.stock[resource] < product.cost[resource],
  );
  if (short) return `Not enough ${short}`;
  return product.demand > 0 && me.demand + product.demand > me.supply
    ? "Not enough food"
    : undefined;
}

function productCommands(maker: Unit, frame: Frame, me: Player): Command[] {
  const products = rules
    .products(maker.type)
    .filter(({ name }) => !me.researched?.includes(name) && !me.forbidden?.includes(name));
  const usual = (product: UnitType): string => keysByRole[rules.role(product.name)] ?? "";
  const taken = new Set(["X", ...products.map(usual)]);
  // Those that need no other building come first.
  return products
    .sort((a, b) => Number(Boolean(a.needs)) - Number(Boolean(b.needs)))
    .map((product) => {
      const label = rules.label(product.name);
      const free = [...`${label.toUpperCase()}QWZYUVJ`].find(
        (letter) => /[A-Z]/.test(letter) && !taken.has(letter),
      );
      const key = usual(product) || (free ?? "");
      taken.add(key);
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
  return [
    ...unitCommands.filter(({ kind }) => units.some((unit) => has(unit, kind))),
    ...(builder ? [buildMenu] : []),
  ];
}

/** The order for a command, with the tile and unit that were clicked if it is aimed. */
export function orderFor(command: Command, units: Unit[], tile?: Tile, target?: Unit): Order {
  const order = {
    kind: command.kind,
    actors: units.map((unit) => unit.id),
    product: command.product?.name,
  };
  const atUnit = target && ["attack", "repair", "harvest"].includes(command.kind);
  return atUnit ? { ...order, target: target.id } : { ...order, tile };
}

function kindOfClick(unit: Unit, ground: string | undefined, target?: Unit): string {
  const type = rules.type(target?.type ?? "");
  if (target && target.owner !== unit.owner && target.owner !== neutral && has(unit, "attack"))
    return "attack";
  if (has(unit, "harvest") && (target ? type.gives === "gold" : ground === "T")) return "harvest";
  if (target?.owner !== unit.owner || type.kind !== "building") return "move";
  if (unit.amount > 0 && type.stores?.includes(unit.cargo ?? "")) return "return_goods";
  return has(unit, "repair") && target.hp < type.hit_points ? "repair" : "move";
}

/** What a right click means. Workers and soldiers in one selection can take it differently. */
export function ordersForClick(units: Unit[], frame: Frame, tile: Tile, target?: Unit): Order[] {
  const orders = new Map<string, Order>();
  for (const unit of units.filter((one) => has(one, "move"))) {
    const kind = kindOfClick(unit, frame.rows[tile.y]?.[tile.x], target);
    const order = orders.get(kind) ?? {
      kind,
      actors: [],
      ...(target && kind !== "move" ? { target: target.id } : { tile }),
    };
    order.actors?.push(unit.id);
    orders.set(kind, order);
  }
  return [...orders.values()];
}

/** Whether a building could stand with its top left corner there. */
export function fits(building: UnitType, corner: Tile, frame: Frame): boolean {
  for (let y = corner.y; y < corner.y + building.size; y++) {
    if (
      corner.x < 0 ||
      frame.rows[y]?.slice(corner.x, corner.x + building.size) !== ".".repeat(building.size)
    )
      return false;
  }
  return [...frame.units.values()].every((unit) => {
    const { kind, size } = rules.type(unit.type);
    const gap = (ours: number, theirs: number): number =>
      Math.max(0, ours - theirs - size + 1, theirs - ours - building.size + 1);
    const least = building.keeps_from?.find((rule) => rule.name === unit.type)?.amount ?? 0;
    return (
      kind !== "building" ||
      Math.floor(Math.hypot(gap(corner.x, unit.x), gap(corner.y, unit.y))) > least
    );
  });
}

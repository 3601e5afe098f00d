// What a right click means for the selected units.

import type { Order, Tile, Unit } from "../api/trace";
import { fights, groundAt, isWet, neutral, type Frame } from "./frame";
import { passengersOf } from "./presence";
import { rules } from "./rules";

function gathers(unit: Unit, resource?: string): boolean {
  return rules.type(unit.type).harvests?.some((one) => one.resource === resource) ?? false;
}

function atGround(unit: Unit, frame: Frame, tile: Tile): Order {
  const ground = groundAt(frame, tile);
  if (ground === "T" && gathers(unit, "wood")) return { kind: "harvest", tile };
  if (ground === "W" && rules.offers(unit.type, "attack")) return { kind: "attack", tile };
  const lands = !isWet(ground) && passengersOf(unit, frame).length > 0;
  return { kind: lands ? "unload" : "move", tile };
}

function atUnit(unit: Unit, target: Unit, frame: Frame): Order | undefined {
  const type = rules.type(target.type);
  const order = (kind: string): Order => ({ kind, target: target.id });
  const platform = rules.products(unit.type).find((one) => one.built_on === target.type);
  if (platform)
    return { kind: "build", product: platform.name, tile: { x: target.x, y: target.y } };
  const own = target.owner === unit.owner;
  const hostile = target.owner === neutral ? type.wall : fights(unit.owner, target.owner, frame);
  if (hostile) return rules.offers(unit.type, "attack") ? order("attack") : undefined;
  if (!own && target.owner !== neutral) return undefined;
  if (gathers(unit, type.gives)) return order("harvest");
  if (own && type.seats > 0 && rules.walks(unit.type)) return order("board");
  if (!own || type.kind !== "building") return undefined;
  if (unit.amount > 0 && type.stores?.includes(unit.cargo ?? "")) return order("return_goods");
  return rules.offers(unit.type, "repair") && target.hp < type.hit_points
    ? order("repair")
    : undefined;
}

/** Workers, soldiers and ships in one selection can take it differently. */
export function ordersForClick(units: Unit[], frame: Frame, tile: Tile, target?: Unit): Order[] {
  const orders = new Map<string, Order>();
  for (const unit of units.filter((one) => rules.offers(one.type, "move"))) {
    const meant = (target && atUnit(unit, target, frame)) ?? atGround(unit, frame, tile);
    const order = orders.get(meant.kind) ?? { ...meant, actors: [] };
    order.actors?.push(unit.id);
    orders.set(meant.kind, order);
  }
  const passenger = orders.get("board")?.actors?.[0];
  if (!target || passenger === undefined) return [...orders.values()];
  // As with Wargus's mouse, the ship comes to the coast for them.
  const fetch = { kind: "follow", actors: [target.id], target: passenger, queued: true };
  const room = passengersOf(target, frame).length < rules.type(target.type).seats;
  const others = [...orders.values()]
    .map((order) => ({ ...order, actors: order.actors?.filter((id) => id !== target.id) }))
    .filter((order) => order.actors?.length);
  return room ? [fetch, ...others] : others;
}

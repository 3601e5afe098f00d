import type { Game, NumberedOrder } from "../../model/game";
import type { Failure, PlanNode } from "../../model/history";

/** What the user has asked "why" about. */
export interface Subject {
  unit?: number;
  order?: NumberedOrder;
  node?: PlanNode;
  /** Of that node. */
  failure?: Failure;
}

/** The orders that a unit has had by some cycle. */
export function ordersTo(game: Game, unit: number, cycle: number): NumberedOrder[] {
  return game.orders.filter(
    (order) => order.cycle <= cycle && !order.refused && order.actors?.includes(unit),
  );
}

/** A unit leads to its last order, and an order to the node that gave it. */
export function resolve({ unit, order, node }: Subject, game: Game, cycle: number): Subject {
  const last = order ?? (unit === undefined ? undefined : ordersTo(game, unit, cycle).at(-1));
  return { unit, order: last, node: node ?? game.history.nodes.get(last?.node ?? 0) };
}

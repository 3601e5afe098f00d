// What the tracks under a game can show.

import { group, least } from "d3-array";
import type { Series } from "../api/calls";
import type { Span } from "../api/diagnosis";
import { beat, groupOf, number, orderGroups } from "../model/format";
import type { Game, NumberedOrder } from "../model/game";
import type { PlanNode } from "../model/history";
import type { Side } from "../model/sides";
import { color } from "../state/theme";
import { drawPlot, type Scale } from "./plot";

type Pen = CanvasRenderingContext2D;

export interface Lane {
  name: string;
  height: number;
  /** Beside the name: the values at the playhead, each with its color. */
  legend?: () => [color: string, text: string][];
  draw: (pen: Pen, x: Scale) => void;
  /** A click, with how many cycles count as near, and its share of the lane's height. */
  pick?: (cycle: number, reach: number, height: number) => void;
  /** A drag with Shift. */
  brush?: (span: Span) => void;
}

export interface Curve {
  side: Side;
  figure: keyof Series;
  color: string;
  label: string;
}

const lowestPlot = 46;
const legendRow = 15;

/** The curves of `other`, a game to compare with, are dashed. */
export function plotLane(name: string, curves: Curve[], game: Game, other?: Game): Lane {
  const valuesOf = (one: Game, { side, figure }: Curve): number[] =>
    one.series[side]?.[figure] ?? [];
  const games = other ? [game, other] : [game];
  const height = Math.max(lowestPlot, legendRow * curves.length);
  return {
    name,
    height,
    legend: () =>
      curves.map((curve) => [
        curve.color,
        `${number(valuesOf(game, curve)[game.index.value] ?? 0)} ${curve.label}`,
      ]),
    draw(pen, x) {
      const lines = games.flatMap((one) =>
        curves.map((curve) => ({
          cycles: one.cycles,
          values: valuesOf(one, curve),
          color: curve.color,
          dashed: one !== game,
        })),
      );
      drawPlot(pen, x, height, lines);
    },
  };
}

interface OrderLane {
  orders: readonly NumberedOrder[];
  selected: ReadonlySet<number>;
  onPick: (order: NumberedOrder) => void;
  brush?: (span: Span) => void;
}

/** A tick for each order, in a row for each kind. */
export function orderLane({ orders, selected, onPick, brush }: OrderLane, rowHeight = 7): Lane {
  const rowOf = (order: NumberedOrder): number => orderGroups.indexOf(groupOf(order));
  return {
    name: "Orders",
    height: orderGroups.length * rowHeight + 5,
    legend: rowHeight > 9 ? () => orderGroups.map((group) => [`order-${group}`, group]) : undefined,
    draw(pen, x) {
      for (const order of orders) {
        pen.fillStyle = color(order.refused ? "muted" : `order-${groupOf(order)}`);
        pen.fillRect(x(order.cycle) - 1, 3 + rowOf(order) * rowHeight, 2, rowHeight - 1);
      }
      pen.fillStyle = color("text");
      for (const order of orders.filter((one) => selected.has(one.number)))
        pen.fillRect(x(order.cycle) - 2, 2 + rowOf(order) * rowHeight, 4, rowHeight + 1);
    },
    pick(cycle, reach, height) {
      const near = orders.filter((order) => Math.abs(order.cycle - cycle) <= reach);
      const order = least(
        near,
        (one) =>
          Math.abs(rowOf(one) + 0.5 - height * orderGroups.length) +
          Math.abs(one.cycle - cycle) / reach,
      );
      if (order) onPick(order);
    },
    brush,
  };
}

export interface Bar {
  span: Span;
  color: string;
  text?: string;
  onPick?: () => void;
}

export function barLane(name: string, bars: Bar[]): Lane {
  return {
    name,
    height: 20,
    draw(pen, x) {
      for (const {
        span: [from, to],
        color: fill,
        text,
      } of bars) {
        const [left, width] = [x(from), Math.max(3, x(to) - x(from) - 1)];
        pen.fillStyle = color(fill);
        pen.beginPath();
        pen.roundRect(left, 3, width, 14, 2);
        pen.fill();
        pen.fillStyle = color("text");
        if (text && pen.measureText(text).width + 8 < Math.min(width, left + width))
          pen.fillText(text, Math.max(0, left) + 4, 13.5);
      }
    },
    pick: (cycle, reach) =>
      // Of several at one moment, the first: a failure comes before those that it causes.
      least(
        bars.filter(({ span: [from, to] }) => from - reach <= cycle && cycle <= to + reach),
        ({ span: [from, to] }) => Math.max(from - cycle, cycle - to, 0),
      )?.onPick?.(),
  };
}

/** Flags with text, such as the goals and markers that were set while playing. */
function flagLane(name: string, flags: { cycle: number; text: string; color: string }[]): Lane {
  return {
    name,
    height: 20,
    draw(pen, x) {
      for (const flag of flags) {
        pen.clearRect(x(flag.cycle) - 3, 0, 10_000, 20);
        pen.fillStyle = color(flag.color);
        pen.fillRect(x(flag.cycle), 3, 2, 14);
        pen.fillStyle = color("text");
        pen.fillText(flag.text, x(flag.cycle) + 5, 13.5);
      }
    },
  };
}

/** A lane for each drive that fired. An act that found nothing to do is faint. */
export function driveLanes(game: Game): Lane[] {
  return [...group(game.firings, (firing) => firing.drive)].map(([drive, firings]) =>
    barLane(
      drive,
      firings.map(({ cycle, succeeded }) => ({
        span: [cycle, cycle + beat],
        color: succeeded ? "accent" : "line",
        onPick: () => game.seek(cycle),
      })),
    ),
  );
}

const stanceColors: Record<string, string> = {
  approach: "goal",
  engage: "warn-soft",
  withdraw: "subgoal",
  errand: "errand",
  "sail/cruise": "goal",
  "sail/broadside": "warn-soft",
  "sail/retire": "subgoal",
};

/** The squads' states, in as few lanes as keep the squads apart. */
export function squadLanes(game: Game): Lane[] {
  const rows: Bar[][] = [];
  for (const changes of group(game.squadChanges, (change) => change.squad).values()) {
    const bars = changes.flatMap(({ cycle, state }, index): Bar[] => {
      const fill = stanceColors[state] ?? stanceColors[state.split("/")[0] ?? ""];
      return fill
        ? [
            {
              span: [cycle, changes[index + 1]?.cycle ?? game.length.peek()],
              color: fill,
              text: state.split("/").at(-1),
            },
          ]
        : [];
    });
    const row = rows.find((earlier) => (earlier.at(-1)?.span[1] ?? 0) <= (changes[0]?.cycle ?? 0));
    if (row) row.push(...bars);
    else rows.push(bars);
  }
  return rows.map((bars, index) => barLane(index === 0 ? "Squads" : "", bars));
}

/** When goals were planned for, and when nodes were suspended or halted. */
export function planningLanes(game: Game, onPick: (node: PlanNode) => void): Lane[] {
  const planning: Bar[] = [];
  const interrupts: Bar[] = [];
  for (const node of game.history.interrupted) {
    const bar = (span: Span, fill: string): Bar => ({
      span,
      color: fill,
      text: node.head,
      onPick() {
        game.seek(span[0]);
        onPick(node);
      },
    });
    node.changes.forEach(({ cycle, status }, index) => {
      const span: Span = [cycle, node.changes[index + 1]?.cycle ?? game.length.peek()];
      if (status === "planning") planning.push(bar(span, "accent"));
      if (status === "suspended") interrupts.push(bar(span, "warn-soft"));
    });
    for (const { cycle } of node.interrupts.filter(({ effect }) => effect === "halt"))
      interrupts.push(bar([cycle, cycle], "warn"));
  }
  return [
    ...(planning.length ? [barLane("Planning", planning)] : []),
    ...(interrupts.length ? [barLane("Interrupts", interrupts)] : []),
  ];
}

export function markLanes(game: Game): Lane[] {
  const flags = game.marks.map(({ cycle, text, note }) => ({
    cycle,
    text,
    color: note ? "warn" : "accent",
  }));
  return flags.length ? [flagLane("Goals and markers", flags)] : [];
}

// Figures over game time, drawn on a canvas.

import { bisectLeft, bisectRight, max, range } from "d3-array";
import { scaleLinear, type ScaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { number } from "../model/format";
import { color } from "../state/theme";

type Pen = CanvasRenderingContext2D;
export type Scale = ScaleLinear<number, number>;

export interface Line {
  cycles: readonly number[];
  values: readonly number[];
  color: string;
  dashed?: boolean;
  /** A range around each value, which is shaded. */
  band?: { low: readonly number[]; high: readonly number[] };
}

/** A plot this high has a grid. A lower one only says what its top is. */
const lowestWithGrid = 80;
const gridRow = 36;

function drawLine(pen: Pen, x: Scale, y: Scale, { cycles, values, band, ...look }: Line): void {
  const [from = 0, to = 0] = x.domain();
  const shown = range(
    Math.max(0, bisectLeft(cycles, from) - 1),
    Math.min(values.length, bisectRight(cycles, to) + 1),
  );
  const across = (index: number): number => x(cycles[index] ?? 0);
  const up = (figures: readonly number[]) => (index: number) => y(figures[index] ?? 0);
  pen.fillStyle = pen.strokeStyle = color(look.color);
  if (band) {
    pen.globalAlpha = 0.14;
    pen.beginPath();
    area(across, up(band.low), up(band.high)).context(pen)(shown);
    pen.fill();
    pen.globalAlpha = 1;
  }
  pen.setLineDash(look.dashed ? [3, 3] : []);
  pen.beginPath();
  line(across, up(values)).context(pen)(shown);
  pen.stroke();
}

/** All the lines have one scale, from 0 to the highest of them. */
export function drawPlot(pen: Pen, x: Scale, height: number, lines: Line[]): void {
  const highest =
    max(lines, ({ values, band }) => Math.max(max(values) ?? 0, max(band?.high ?? []) ?? 0)) || 1;
  const gridded = height >= lowestWithGrid;
  const y = scaleLinear([0, highest], [height - 3, gridded ? 14 : 5]);
  const levels = gridded ? y.ticks(height / gridRow).filter(Number.isInteger) : [];
  pen.fillStyle = color("faint");
  for (const level of levels) pen.fillRect(0, Math.round(y(level)), x.range()[1] ?? 0, 1);
  pen.lineWidth = gridded ? 1.8 : 1.4;
  pen.lineJoin = "round";
  for (const one of lines) drawLine(pen, x, y, one);
  pen.fillStyle = color("muted");
  for (const level of gridded ? levels.slice(1) : [highest]) {
    const baseline = gridded ? y(level) - 3 : 11;
    pen.clearRect(2, baseline - 9, pen.measureText(number(level)).width + 4, 11);
    pen.fillText(number(level), 4, baseline);
  }
}

// What is drawn over a map to explain it: regions, lines and named places.

import { group } from "d3-array";
import type { Tile } from "../api/trace";
import { color } from "../state/theme";
import type { Size } from "../ui/canvas";

type Pen = CanvasRenderingContext2D;

export interface Mark {
  /** Its name in the style sheet. */
  color: string;
  /** A dot. The labels of dots on one tile are joined. */
  at?: Tile;
  label?: string;
  line?: Tile[];
  dashed?: boolean;
  tiles?: Tile[];
}

export interface Sketch {
  /** Each row as pairs of a region, or -1 for none, and its number of tiles. */
  regions?: number[][];
  marks: Mark[];
  /** The others are faint beside it. */
  chosen?: Mark;
}

/** In degrees. However many regions there are, it keeps their hues apart. */
const goldenAngle = 137.5;
const labelHeight = 15;

/** What lies under the units, on a canvas that is scaled to tiles. */
export function paintGround(pen: Pen, { regions = [] }: Sketch): void {
  // One path for each region, since separate rectangles would show seams.
  const paths = new Map<number, Path2D>();
  regions.forEach((runs, y) => {
    for (let index = 0, x = 0; index < runs.length; index += 2) {
      const [region = -1, length = 0] = runs.slice(index, index + 2);
      if (region >= 0 && !paths.has(region)) paths.set(region, new Path2D());
      paths.get(region)?.rect(x, y, length, 1);
      x += length;
    }
  });
  for (const [region, path] of paths) {
    pen.fillStyle = `hsl(${270 + region * goldenAngle} 75% 55% / 0.26)`;
    pen.fill(path);
  }
}

function middle({ x, y }: Tile, scale: number): [number, number] {
  return [(x + 0.5) * scale, (y + 0.5) * scale];
}

function paintMark(pen: Pen, mark: Mark, scale: number): void {
  pen.fillStyle = pen.strokeStyle = color(mark.color);
  for (const { x, y } of mark.tiles ?? [])
    pen.fillRect((x + 0.1) * scale, (y + 0.1) * scale, 0.8 * scale, 0.8 * scale);
  pen.lineWidth = 2;
  pen.setLineDash(mark.dashed ? [5, 4] : []);
  pen.beginPath();
  for (const tile of mark.line ?? []) pen.lineTo(...middle(tile, scale));
  pen.stroke();
  pen.setLineDash([]);
  if (!mark.at) return;
  pen.beginPath();
  pen.arc(...middle(mark.at, scale), 4.5, 0, 2 * Math.PI);
  pen.fill();
  pen.lineWidth = 1.5;
  pen.strokeStyle = color("panel");
  pen.stroke();
}

/** Each goes above or below its dot, inside the map and if possible clear of the others. */
function paintLabels(pen: Pen, marks: Mark[], map: Size, scale: number): void {
  pen.font = `500 11px ${color("sans")}`;
  pen.textBaseline = "middle";
  const inside = (from: number, length: number, side: number): number =>
    Math.max(0, Math.min(side * scale - length, from));
  const taken: (Tile & { width: number })[] = [];
  for (const together of group(marks, ({ at }) => `${at?.x} ${at?.y}`).values()) {
    const at = together[0]?.at;
    const text = together.flatMap(({ label }) => label ?? []).join(", ");
    if (!at || !text) continue;
    const [dotX, dotY] = middle(at, scale);
    const width = pen.measureText(text).width + 8;
    const x = inside(dotX - width / 2, width, map.width);
    const heights = [-7 - labelHeight, 7, -8 - 2 * labelHeight, 8 + labelHeight].map((offset) =>
      inside(dotY + offset, labelHeight, map.height),
    );
    const clear = (y: number): boolean =>
      taken.every(
        (one) => Math.abs(one.y - y) >= labelHeight || one.x >= x + width || x >= one.x + one.width,
      );
    const y = heights.find(clear) ?? heights[0] ?? 0;
    taken.push({ x, y, width });
    pen.globalAlpha = 0.88;
    pen.fillStyle = color("panel");
    pen.beginPath();
    pen.roundRect(x, y, width, labelHeight, 4);
    pen.fill();
    pen.globalAlpha = 1;
    pen.fillStyle = color("text");
    pen.fillText(text, x + 4, y + labelHeight / 2 + 0.5);
  }
}

/** What lies over the units. It keeps its size at any zoom: `scale` is the CSS pixels to a tile. */
export function paintMarks(pen: Pen, { marks, chosen }: Sketch, map: Size, scale: number): void {
  pen.save();
  pen.scale(1 / scale, 1 / scale);
  pen.lineJoin = "round";
  pen.globalAlpha = chosen ? 0.25 : 1;
  for (const mark of marks) paintMark(pen, mark, scale);
  pen.globalAlpha = 1;
  if (chosen) paintMark(pen, chosen, scale);
  paintLabels(pen, chosen ? [chosen] : marks, map, scale);
  pen.restore();
}

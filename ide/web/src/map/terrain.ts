// The ground, painted once into a picture that is mended where it changes.

import { color } from "../state/theme";

type Pen = CanvasRenderingContext2D;

const fills: Record<string, string> = {
  ".": "land",
  ",": "rough",
  T: "forest",
  "#": "rock",
  W: "rock",
  "~": "water",
  c: "coast",
  X: "blocked",
};
const largestPicture = 2048;

function polygon(pen: Pen, fill: string, points: [number, number][]): void {
  pen.fillStyle = fill;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.fill();
}

/** In a square of 1. */
function paintTile(pen: Pen, letter: string, odd: boolean): void {
  pen.fillStyle = color(`map-${fills[letter] ?? "blocked"}`);
  pen.fillRect(0, 0, 1, 1);
  if (letter === "T") {
    const x = odd ? 0.46 : 0.54;
    polygon(pen, color("map-tree"), [
      [x, 0.08],
      [x + 0.36, 0.86],
      [x - 0.36, 0.86],
    ]);
    polygon(pen, "#0002", [
      [x, 0.08],
      [x + 0.36, 0.86],
      [x, 0.86],
    ]);
  } else if (letter === "#") {
    polygon(pen, "#fff3", [
      [0.1, 0.85],
      [odd ? 0.35 : 0.55, 0.2],
      [0.9, 0.85],
    ]);
  } else if (letter === "W") {
    pen.fillStyle = "#0004";
    pen.fillRect(0, 0.46, 1, 0.08);
    pen.fillRect(0.46, odd ? 0 : 0.5, 0.08, 0.5);
  } else if (odd) {
    pen.fillStyle = letter === "~" ? "#fff2" : "#00000006";
    if (letter === "~") pen.fillRect(0.25, 0.46, 0.5, 0.07);
    else pen.fillRect(0, 0, 1, 1);
  }
}

export class TerrainPicture {
  private readonly canvas = document.createElement("canvas");
  private readonly tiles = new Map<string, HTMLCanvasElement>();
  private rows: string[] = [];
  private look = "";

  constructor(private readonly finestTile = 32) {}

  of(rows: string[]): HTMLCanvasElement {
    const width = rows[0]?.length ?? 1;
    const side = Math.min(
      this.finestTile,
      Math.floor(largestPicture / Math.max(width, rows.length)),
    );
    const look = `${width} ${rows.length} ${color("map-land")}`;
    if (look !== this.look) {
      this.look = look;
      this.rows = [];
      this.tiles.clear();
      this.canvas.width = width * side;
      this.canvas.height = rows.length * side;
    }
    const pen = this.canvas.getContext("2d");
    rows.forEach((row, y) => {
      const old = this.rows[y];
      for (let x = 0; row !== old && x < width; x++) {
        if (row[x] !== old?.[x])
          pen?.drawImage(this.tile(row.charAt(x), (x + y) % 2 === 1, side), x * side, y * side);
      }
    });
    this.rows = rows;
    return this.canvas;
  }

  private tile(letter: string, odd: boolean, side: number): HTMLCanvasElement {
    const key = `${letter}${odd}`;
    const known = this.tiles.get(key);
    if (known) return known;
    const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = tile.getContext("2d");
    pen?.scale(side, side);
    if (pen) paintTile(pen, letter, odd);
    this.tiles.set(key, tile);
    return tile;
  }
}

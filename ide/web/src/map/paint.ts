// Units, orders and the pointer's marks, on a canvas that is scaled to tiles.

import type { Order, Tile } from "../api/trace";
import { groupOf } from "../model/format";
import { sizeOf } from "../model/frame";
import { rules } from "../model/rules";
import { color } from "../state/theme";
import { paintFigure, spriteOf } from "./figures";
import { figuresOf, type Figure, type Scene } from "./scene";
import { paintGround, paintMarks } from "./sketch";

type Pen = CanvasRenderingContext2D;

function middle({ x, y }: Tile, size: number): [number, number] {
  return [x + size / 2, y + size / 2];
}

function paintOrder(pen: Pen, order: Order, figures: Figure[], scene: Scene): void {
  const placeOf = (id?: number): [number, number] | undefined => {
    const unit = id === undefined ? undefined : scene.frame.units.get(id);
    return (
      unit &&
      middle(figures.find((figure) => figure.unit === unit) ?? unit, rules.type(unit.type).size)
    );
  };
  const size = order.kind === "build" ? rules.type(order.product ?? "").size : 1;
  const to = placeOf(order.target) ?? (order.tile && middle(order.tile, size));
  if (!to) return;
  pen.strokeStyle = color(`order-${groupOf(order)}`);
  pen.setLineDash([0.3, 0.25]);
  pen.beginPath();
  for (const actor of order.actors ?? []) {
    pen.moveTo(...(placeOf(actor) ?? to));
    pen.lineTo(...to);
  }
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  pen.roundRect(to[0] - size / 2, to[1] - size / 2, size, size, 0.5);
  pen.stroke();
}

/** `pixels` is the side of a tile, in the screen's own pixels. */
export function paintScene(pen: Pen, scene: Scene, pixels: number): void {
  const figures = figuresOf(scene);
  pen.lineWidth = (2 * devicePixelRatio) / pixels;
  if (scene.sketch) paintGround(pen, scene.sketch);
  for (const figure of figures) paintFigure(pen, figure, scene, pixels);
  if (scene.sketch) paintMarks(pen, scene.sketch, sizeOf(scene.frame), pixels / devicePixelRatio);
  for (const order of scene.orders ?? []) paintOrder(pen, order, figures, scene);
  if (scene.ghost) {
    const { type, corner, fits } = scene.ghost;
    pen.globalAlpha = 0.7;
    pen.drawImage(
      spriteOf(type, color(fits ? "good" : "bad"), Math.ceil(type.size * pixels)),
      corner.x,
      corner.y,
      type.size,
      type.size,
    );
    pen.globalAlpha = 1;
  }
  if (scene.box) {
    const [a, b] = scene.box;
    pen.strokeStyle = color("map-selected");
    pen.fillStyle = "#fff2";
    pen.fillRect(a.x, a.y, b.x - a.x, b.y - a.y);
    pen.strokeRect(a.x, a.y, b.x - a.x, b.y - a.y);
  }
}

// Units, orders and the pointer's marks, on a canvas that is scaled to tiles.

import type { UnitType } from "../api/calls";
import type { Order, Tile } from "../api/trace";
import { groupOf } from "../model/format";
import { sizeOf } from "../model/frame";
import { rules } from "../model/rules";
import { color } from "../state/theme";
import { glyphOf } from "./glyphs";
import { figuresOf, sideOf, type Figure, type Scene } from "./scene";
import { paintGround, paintMarks } from "./sketch";

type Pen = CanvasRenderingContext2D;

const sprites = new Map<string, HTMLCanvasElement>();
const mostSprites = 600;
/** Below this many pixels, an emblem would only blur its unit's color. */
const smallestEmblem = 11;

/** Buildings are rounded squares and units are discs. Workers are the paler ones. */
function spriteOf(type: UnitType, fill: string, pixels: number): HTMLCanvasElement {
  const key = `${type.name} ${fill} ${pixels}`;
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size > mostSprites) sprites.clear();
  const sprite = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  sprites.set(key, sprite);
  const pen = sprite.getContext("2d");
  if (!pen) return sprite;
  const building = type.kind === "building";
  const pale = type.harvests !== undefined;
  pen.scale(pixels / 24, pixels / 24);
  if (building) pen.roundRect(1, 1, 22, 22, 3);
  else pen.arc(12, 12, pale ? 10.4 : 11.4, 0, 2 * Math.PI);
  pen.fillStyle = pale ? "#fff" : fill;
  pen.fill();
  pen.strokeStyle = pale ? fill : "#0005";
  pen.lineWidth = pale ? 2.6 : 24 / pixels;
  pen.stroke();
  if (pixels < smallestEmblem) return sprite;
  const shrink = building ? 0.66 : pale ? 0.6 : 0.72;
  pen.translate(12 - 12 * shrink, 12 - 12 * shrink);
  pen.scale(shrink, shrink);
  pen.strokeStyle = pale ? fill : "#fff";
  pen.lineWidth = Math.max(building ? 1.6 : 2.4, 36 / pixels);
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(new Path2D(glyphOf(type.name)));
  return sprite;
}

function bar(pen: Pen, { x, y, type }: Figure, top: number, share: number, fill: string): void {
  pen.fillStyle = "#000a";
  pen.fillRect(x + 0.1, y + top, type.size - 0.2, 0.16);
  pen.fillStyle = fill;
  pen.fillRect(x + 0.1, y + top, (type.size - 0.2) * Math.min(1, share), 0.16);
}

function paintFigure(pen: Pen, figure: Figure, scene: Scene, pixels: number): void {
  const { unit, type, x, y } = figure;
  const rising = unit.activity === "constructing";
  pen.globalAlpha = rising ? 0.55 : 1;
  pen.drawImage(
    spriteOf(type, color(sideOf(unit, scene.slot, scene.frame)), Math.ceil(type.size * pixels)),
    x,
    y,
    type.size,
    type.size,
  );
  pen.globalAlpha = 1;
  if (rising) bar(pen, figure, type.size - 0.3, unit.progress / type.time, "#fff");
  else if (unit.hp < type.hit_points && !type.gives)
    bar(
      pen,
      figure,
      -0.16,
      unit.hp / type.hit_points,
      unit.hp > type.hit_points / 3 ? "#4ade80" : "#fb7185",
    );
  const working = type.kind === "building" && !rising && unit.activity !== "idle" && !type.gives;
  if (working || (type.harvests && unit.amount > 0)) {
    pen.fillStyle = working ? "#fff" : color(unit.cargo === "wood" ? "wood" : "gold");
    pen.beginPath();
    pen.arc(
      x + type.size - (working ? 0.45 : 0.15),
      y + (working ? 0.45 : 0.85),
      0.18,
      0,
      2 * Math.PI,
    );
    pen.fill();
  }
  if (!scene.selected?.has(unit.id)) return;
  pen.strokeStyle = color("map-selected");
  pen.beginPath();
  pen.roundRect(
    x - 0.1,
    y - 0.1,
    type.size + 0.2,
    type.size + 0.2,
    type.kind === "building" ? 0.4 : 1,
  );
  pen.stroke();
}

function middle({ x, y }: Tile, size: number): [number, number] {
  return [x + size / 2, y + size / 2];
}

function paintOrder(pen: Pen, order: Order, figures: Figure[], scene: Scene): void {
  const placeOf = (id?: number): [number, number] | undefined => {
    const unit = scene.frame.units.get(id ?? -1);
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

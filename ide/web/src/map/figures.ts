// One unit or building with its bars and badges, on a canvas that is scaled to tiles.

import type { UnitType } from "../api/rules";
import { charmsOf } from "../model/format";
import { isHidden, passengersOf } from "../model/presence";
import { mostMana, rules } from "../model/rules";
import { colorOf } from "../model/sides";
import { color } from "../state/theme";
import { glyphOf } from "./glyphs";
import type { Figure, Scene } from "./scene";

type Pen = CanvasRenderingContext2D;

const sprites = new Map<string, HTMLCanvasElement>();
const mostSprites = 600;
/** Below this many pixels, an emblem would only blur its unit's color. */
const smallestEmblem = 11;

/** Buildings are rounded squares, oil patches are slicks, ships are hulls, and the others are discs. */
function outline(pen: Pen, type: UnitType, pale: boolean): void {
  if (rules.isOilPatch(type.name)) pen.ellipse(12, 12, 11, 8.5, -0.3, 0, 2 * Math.PI);
  else if (type.kind === "building") pen.roundRect(1, 1, 22, 22, 3);
  else if (type.domain === "sea") pen.roundRect(1.5, 2.5, 21, 19.5, [3, 3, 10, 10]);
  else pen.arc(12, 12, pale ? 10.4 : 11.4, 0, 2 * Math.PI);
}

/** Workers and tankers are the paler ones. */
export function spriteOf(type: UnitType, fill: string, pixels: number): HTMLCanvasElement {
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
  outline(pen, type, pale);
  pen.fillStyle = pale ? "#fff" : fill;
  pen.fill();
  pen.strokeStyle = pale ? fill : "#0005";
  pen.lineWidth = pale ? 2.6 / type.size : 24 / pixels;
  pen.stroke();
  if (pixels < smallestEmblem) return sprite;
  const shrink = rules.isOilPatch(type.name) ? 0.45 : building ? 0.66 : pale ? 0.6 : 0.72;
  pen.translate(12 - 12 * shrink, 12 - 12 * shrink);
  pen.scale(shrink, shrink);
  pen.strokeStyle = pale ? fill : "#fff";
  pen.lineWidth = Math.max(building ? 1.6 : type.domain === "sea" ? 1.9 : 2.4, 36 / pixels);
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

function dot(pen: Pen, x: number, y: number, radius: number, fill: string): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function paintBars(pen: Pen, figure: Figure): void {
  const { unit, type } = figure;
  const health = unit.hp / type.hit_points;
  if (unit.activity === "constructing")
    bar(pen, figure, type.size - 0.3, unit.progress / type.time, "#fff");
  else if (health < 1 && (!type.gives || type.built_on))
    bar(pen, figure, -0.16, health, health > 1 / 3 ? "#4ade80" : "#fb7185");
  if (type.kind === "unit" && rules.has(type.name, "has_mana"))
    bar(pen, figure, type.size, (unit.mana ?? 0) / mostMana, color("mana"));
}

/** A ring, with an arc for each charm. */
function paintCharms(pen: Pen, { unit, type, x, y }: Figure): void {
  const charms = charmsOf(unit);
  const [half, turn] = [type.size / 2, (2 * Math.PI) / charms.length];
  charms.forEach((charm, index) => {
    pen.save();
    pen.strokeStyle = color(`charm-${charm}`);
    pen.lineWidth = Math.max(pen.lineWidth, 0.14);
    pen.beginPath();
    pen.arc(x + half, y + half, half + 0.06, index * turn, (index + 1) * turn);
    pen.stroke();
    pen.restore();
  });
}

/** The count stays legible however small the ship is drawn. */
function paintPassengers(pen: Pen, { type, x, y }: Figure, many: number, pixels: number): void {
  pen.save();
  pen.translate(x + type.size - 0.25, y + 0.3);
  const scale = Math.max(0.06, devicePixelRatio / pixels);
  pen.scale(scale, scale);
  dot(pen, 0, 0, 6.5, color("map-selected"));
  pen.font = "bold 10px sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = color("panel");
  pen.fillText(String(many), 0, 3.6);
  pen.restore();
}

export function paintFigure(pen: Pen, figure: Figure, scene: Scene, pixels: number): void {
  const { unit, type, x, y } = figure;
  const rising = unit.activity === "constructing";
  const dim = rising || scene.frame.remembered?.has(unit.id);
  pen.globalAlpha = isHidden(unit, scene.frame, scene.slot) ? 0.4 : dim ? 0.55 : 1;
  pen.drawImage(
    spriteOf(
      type,
      color(colorOf(unit, scene.slot, scene.frame, scene.players)),
      Math.ceil(type.size * pixels),
    ),
    x,
    y,
    type.size,
    type.size,
  );
  pen.globalAlpha = 1;
  paintCharms(pen, figure);
  paintBars(pen, figure);
  const [right, bottom] = [x + type.size, y + type.size];
  if (type.kind === "building" && !rising && unit.activity !== "idle" && !type.gives)
    dot(pen, right - 0.45, y + 0.45, 0.18, "#fff");
  if (type.harvests && unit.amount > 0) {
    const inset = 0.15 * type.size;
    dot(pen, right - inset, bottom - inset, 0.18 * type.size, color(unit.cargo ?? "gold"));
  }
  const aboard = passengersOf(unit, scene.frame).length;
  if (aboard > 0) paintPassengers(pen, figure, aboard, pixels);
  if (!scene.selected?.has(unit.id)) return;
  pen.strokeStyle = color("map-selected");
  pen.beginPath();
  pen.roundRect(
    x - 0.1,
    y - 0.1,
    type.size + 0.2,
    type.size + 0.2,
    type.kind === "building" || type.domain === "sea" ? 0.4 : 1,
  );
  pen.stroke();
}

import { effect } from "@preact/signals";
import { max } from "d3-array";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Tile } from "../api/trace";
import { spriteOf } from "../map/figures";
import { TerrainPicture } from "../map/terrain";
import { rules } from "../model/rules";
import { color } from "../state/theme";
import { preparePen, useSize } from "../ui/canvas";

export interface Site extends Tile {
  type: string;
  color: string;
  opacity: number;
  crossed?: boolean;
  /** Shown when it is pointed at. */
  tip?: string;
}
export interface Deaths extends Tile {
  color: string;
  count: number;
}

interface Props {
  label: string;
  rows: string[];
  sites: Site[];
  deaths: Deaths[];
}

type Pen = CanvasRenderingContext2D;

/** In tiles: the radius of the disc for the most deaths, and the most that one death gets. */
const [largestDisc, singleDisc] = [1.5, 0.4];
/** On a large map, discs keep the size that they would have at so many pixels to a tile. */
const leastScale = 7;

function paintSite(pen: Pen, { x, y, ...site }: Site, scale: number): void {
  const type = rules.type(site.type);
  const { size } = type;
  pen.globalAlpha = site.opacity;
  const pixels = Math.ceil(size * scale * devicePixelRatio);
  pen.drawImage(spriteOf(type, color(site.color), pixels), x, y, size, size);
  pen.globalAlpha = 1;
  if (!site.crossed) return;
  pen.strokeStyle = color("map-selected");
  pen.stroke(new Path2D(`M${x} ${y}l${size} ${size}m0 ${-size}l${-size} ${size}`));
}

function paintDeaths(pen: Pen, deaths: Deaths[], scale: number): void {
  const unit = Math.min(singleDisc, largestDisc / Math.sqrt(max(deaths, (one) => one.count) ?? 1));
  pen.strokeStyle = color("panel");
  pen.globalAlpha = 0.8;
  for (const { x, y, count, color: fill } of deaths.toSorted((a, b) => b.count - a.count)) {
    pen.fillStyle = color(fill);
    pen.beginPath();
    pen.arc(
      x + 0.5,
      y + 0.5,
      unit * Math.sqrt(count) * Math.max(1, leastScale / scale),
      0,
      2 * Math.PI,
    );
    pen.fill();
    pen.stroke();
  }
}

/** A whole map, with buildings, and a disc whose area gives the deaths at a place. */
export function SiteMap({ label, rows, sites, deaths }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const terrain = useMemo(() => new TerrainPicture(12), []);
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  useLayoutEffect(
    () =>
      effect(() => {
        const pen =
          canvas.current && size.value.width ? preparePen(canvas.current, size.value) : null;
        if (!pen) return;
        const scale = size.value.width / width;
        pen.save();
        pen.scale(scale, scale);
        pen.imageSmoothingQuality = "high";
        pen.drawImage(terrain.of(rows), 0, 0, width, height);
        pen.lineWidth = 1 / scale;
        for (const site of sites) paintSite(pen, site, scale);
        pen.lineWidth = 0.5 / scale;
        paintDeaths(pen, deaths, scale);
        pen.restore();
      }),
    [size, terrain, rows, width, height, sites, deaths],
  );
  const explain = (event: JSX.TargetedPointerEvent<HTMLCanvasElement>): void => {
    const scale = size.peek().width / width;
    const under = ({ x, y, type }: Site): boolean =>
      [event.offsetX / scale - x, event.offsetY / scale - y].every(
        (into) => into >= 0 && into < rules.type(type).size,
      );
    event.currentTarget.title = sites.findLast(under)?.tip ?? "";
  };
  return (
    <canvas
      ref={canvas}
      class="site-map"
      role="img"
      aria-label={label}
      style={{ aspectRatio: `${width} / ${height}` }}
      onPointerMove={explain}
    />
  );
}

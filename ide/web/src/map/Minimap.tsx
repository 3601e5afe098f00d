import { effect, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Participant, Tile } from "../api/trace";
import { sizeOf, type Frame } from "../model/frame";
import { isInside } from "../model/presence";
import { rules } from "../model/rules";
import { colorOf } from "../model/sides";
import { color } from "../state/theme";
import { preparePen, useSize } from "../ui/canvas";
import type { Camera } from "./camera";
import { FogPicture } from "./fog";
import { TerrainPicture } from "./terrain";

interface Props {
  frame: ReadonlySignal<Frame | undefined>;
  slot: number;
  players?: readonly Participant[];
  label: string;
  /** Its view is outlined, and follows the left button. */
  camera?: Camera;
  /** A command waits for its place, which the left button then gives. */
  aiming?: boolean;
  onOrder?: (point: Tile, event: MouseEvent) => void;
}

/** A whole map in a small square. */
export function Minimap({
  frame,
  slot,
  players,
  label,
  camera,
  aiming,
  onOrder,
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const scaleOf = (shown: Frame, pixels: number): number =>
    pixels / Math.max(...Object.values(sizeOf(shown)));

  useLayoutEffect(() => {
    const terrain = new TerrainPicture(4);
    const fog = new FogPicture();
    return effect(() => {
      const shown = frame.value;
      const pen =
        canvas.current && size.value.width ? preparePen(canvas.current, size.value) : null;
      if (!shown || !pen) return;
      const scale = scaleOf(shown, size.value.width);
      pen.scale(scale, scale);
      pen.drawImage(terrain.of(shown.rows), 0, 0, sizeOf(shown).width, sizeOf(shown).height);
      fog.paint(pen, shown);
      for (const unit of shown.units.values()) {
        if (isInside(unit, shown)) continue;
        const side = Math.max(rules.type(unit.type).size, 4 / scale);
        pen.fillStyle = color(colorOf(unit, slot, shown, players));
        pen.fillRect(unit.x, unit.y, side, side);
      }
      if (!camera) return;
      const { left, top, scale: zoom } = camera.view.value;
      pen.strokeStyle = color("map-selected");
      pen.lineWidth = 1.5 / scale;
      pen.strokeRect(
        left,
        top,
        camera.screen.value.width / zoom,
        camera.screen.value.height / zoom,
      );
    });
  }, [frame, slot, players, camera, size]);

  const point = (event: PointerEvent): void => {
    const shown = frame.peek();
    if (!shown) return;
    const scale = scaleOf(shown, size.peek().width);
    const at = { x: event.offsetX / scale, y: event.offsetY / scale };
    if (event.buttons === 1 && !aiming) camera?.lookAt(at);
    if (event.type === "pointerdown" && (event.button === 2 || aiming)) onOrder?.(at, event);
  };
  return (
    <canvas
      ref={canvas}
      class="minimap"
      role="img"
      aria-label={label}
      onPointerDown={point}
      onPointerMove={point}
      onContextMenu={(event) => camera && event.preventDefault()}
    />
  );
}

import { effect, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tile } from "../api/trace";
import { sizeOf } from "../model/frame";
import { preparePen, useSize } from "../ui/canvas";
import type { Camera } from "./camera";
import { FogPicture } from "./fog";
import { paintScene } from "./paint";
import type { Scene } from "./scene";
import { TerrainPicture } from "./terrain";

interface Props {
  scene: ReadonlySignal<Scene | undefined>;
  camera: Camera;
  label: string;
  cursor?: string;
  onClick?: (point: Tile, event: MouseEvent) => void;
  onHover?: (point: Tile) => void;
  /** With it, dragging draws a box, and only the middle button pans. `done` comes on release. */
  onBox?: (box: [Tile, Tile], done: boolean, event: MouseEvent) => void;
}

/** A press that moves less than this many pixels is a click. */
const slack = 5;

export function MapView({
  scene,
  camera,
  label,
  cursor,
  onClick,
  onHover,
  onBox,
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const press = useRef<{ event: PointerEvent; point: Tile; dragged: boolean }>();

  // Apart from drawing, which depends on the camera: two maps can share one, and differ by a pixel.
  useLayoutEffect(
    () => size.subscribe((screen) => screen.width && (camera.screen.value = screen)),
    [camera, size],
  );
  useLayoutEffect(() => {
    const terrain = new TerrainPicture();
    const fog = new FogPicture();
    return effect(() => {
      const [shown, element] = [scene.value, canvas.current];
      if (!shown || !element || !size.value.width) return;
      const map = sizeOf(shown.frame);
      if (map.width !== camera.map.peek().width || map.height !== camera.map.peek().height)
        camera.map.value = map;
      const { left, top, scale } = camera.view.value;
      const pen = preparePen(element, size.value);
      if (!pen) return;
      pen.scale(scale, scale);
      pen.translate(-left, -top);
      pen.drawImage(terrain.of(shown.frame.rows), 0, 0, map.width, map.height);
      fog.paint(pen, shown.frame);
      paintScene(pen, shown, scale * devicePixelRatio);
      // What is drawn, for whoever cannot read the pixels.
      Object.assign(element.dataset, {
        cycle: shown.frame.cycle,
        sight: shown.seer ?? "",
        view: `${left} ${top} ${scale}`,
      });
    });
  }, [scene, camera, size]);

  const pointOf = (event: MouseEvent): Tile => camera.pointAt(event.offsetX, event.offsetY);
  return (
    <canvas
      ref={canvas}
      class="map"
      role="img"
      aria-label={label}
      style={{ cursor }}
      onContextMenu={(event) => event.preventDefault()}
      onWheel={(event) => {
        event.preventDefault();
        camera.zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
      }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { event, point: pointOf(event), dragged: false };
      }}
      onPointerMove={(event) => {
        onHover?.(pointOf(event));
        const held = press.current;
        if (!held || held.event.button === 2) return;
        held.dragged ||=
          Math.hypot(event.offsetX - held.event.offsetX, event.offsetY - held.event.offsetY) >
          slack;
        if (!held.dragged) return;
        if (onBox && held.event.button === 0) onBox([held.point, pointOf(event)], false, event);
        else camera.pan(-event.movementX, -event.movementY);
      }}
      onPointerUp={(event) => {
        const held = press.current;
        press.current = undefined;
        if (held?.dragged && held.event.button === 0)
          onBox?.([held.point, pointOf(event)], true, event);
        else if (held && !held.dragged) onClick?.(pointOf(event), event);
      }}
    />
  );
}

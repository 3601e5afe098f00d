import { computed, signal } from "@preact/signals";
import type { Tile } from "../api/trace";
import type { Size } from "../ui/canvas";

const closest = 64;

/** Which part of a map a canvas shows. Until it is moved, that is all of it. */
export class Camera {
  /** In pixels. */
  readonly screen = signal<Size>({ width: 1, height: 1 });
  /** In tiles. */
  readonly map = signal<Size>({ width: 1, height: 1 });
  private readonly wanted = signal({ x: 0, y: 0, scale: 0 });

  /** The tile at the top left, and the pixels to a tile. */
  readonly view = computed(() => {
    const {
      wanted: { value: wanted },
      screen: { value: screen },
      map: { value: map },
    } = this;
    const scale = Math.max(
      Math.min(screen.width / map.width, screen.height / map.height),
      wanted.scale,
    );
    const edge = (middle: number, seen: number, side: number): number =>
      seen >= side ? (side - seen) / 2 : Math.max(0, Math.min(side - seen, middle - seen / 2));
    return {
      left: edge(wanted.x, screen.width / scale, map.width),
      top: edge(wanted.y, screen.height / scale, map.height),
      scale,
    };
  });

  pointAt(x: number, y: number): Tile {
    const { left, top, scale } = this.view.peek();
    return { x: left + x / scale, y: top + y / scale };
  }

  lookAt({ x, y }: Tile, scale = this.wanted.peek().scale): void {
    this.wanted.value = { x, y, scale };
  }

  /** By pixels. */
  pan(x: number, y: number): void {
    const { width, height } = this.screen.peek();
    this.lookAt(this.pointAt(width / 2 + x, height / 2 + y));
  }

  /** The pixel at `x`, `y` stays on its tile. */
  zoom(factor: number, x: number, y: number): void {
    const { width, height } = this.screen.peek();
    const fixed = this.pointAt(x, y);
    const scale = Math.min(closest, this.view.peek().scale * factor);
    this.lookAt(
      { x: fixed.x + (width / 2 - x) / scale, y: fixed.y + (height / 2 - y) / scale },
      scale,
    );
  }
}

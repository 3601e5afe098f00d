// The shade over the ground that a player does not see, on a canvas that is scaled to tiles.

import { sizeOf, type Frame } from "../model/frame";
import { inSight, outOfSight, unexplored } from "../model/sight";
import { dark } from "../state/theme";

/** Of 255. The terrain is known from the start, so even unexplored ground shows through. */
const opacities: Record<"light" | "dark", Record<number, number>> = {
  light: { [unexplored]: 165, [outOfSight]: 80, [inSight]: 0 },
  dark: { [unexplored]: 125, [outOfSight]: 65, [inSight]: 0 },
};

export class FogPicture {
  private readonly canvas = document.createElement("canvas");
  private tiles?: Uint8Array;
  private theme = "";

  paint(pen: CanvasRenderingContext2D, frame: Frame): void {
    if (!frame.fog) return;
    const { width, height } = sizeOf(frame);
    const theme = dark.value ? "dark" : "light";
    if (frame.fog !== this.tiles || theme !== this.theme) {
      this.theme = theme;
      this.tiles = frame.fog;
      const image = new ImageData(width, height);
      frame.fog.forEach((kind, tile) => (image.data[4 * tile + 3] = opacities[theme][kind] ?? 0));
      Object.assign(this.canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
    }
    pen.drawImage(this.canvas, 0, 0, width, height);
  }
}

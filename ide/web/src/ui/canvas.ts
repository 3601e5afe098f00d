import { useSignal, type ReadonlySignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

export function useSize(element: RefObject<Element>): ReadonlySignal<Size> {
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) size.value = { width: entry.contentRect.width, height: entry.contentRect.height };
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, size]);
  return size;
}

/** Wipes a canvas, and gives a pen that counts in CSS pixels but draws as sharply as the screen can. */
export function preparePen(canvas: HTMLCanvasElement, size: Size): CanvasRenderingContext2D | null {
  const [width, height] = [
    Math.round(size.width * devicePixelRatio),
    Math.round(size.height * devicePixelRatio),
  ];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen?.clearRect(0, 0, size.width, size.height);
  return pen;
}

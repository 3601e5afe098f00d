import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "./canvas";
import { Button } from "./controls";

interface Props {
  width: number;
  height: number;
  /** A height to keep in view. */
  focus?: number;
  /** The user has moved the view. */
  onMove?: () => void;
  children: ComponentChildren;
}

const margin = 12;
const zoomStep = 1.25;

/** Dragging and the wheel pan it. The wheel with Ctrl, or a pinch, zooms. */
export function Zoomable({ width, height, focus, onMove, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const seen = useSize(frame).value;
  const moved = useRef(onMove);
  moved.current = onMove;
  const behavior = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([0.15, 2.5])
        .clickDistance(4)
        .wheelDelta((event: WheelEvent) => Math.max(-0.3, Math.min(0.3, -event.deltaY / 100)))
        .filter((event: MouseEvent) =>
          event.type === "wheel"
            ? event.ctrlKey
            : event.type !== "dblclick" &&
              !event.button &&
              !(event.target as Element).closest("[draggable=true]"),
        )
        .on(
          "zoom",
          (event: { transform: { x: number; y: number; k: number }; sourceEvent: unknown }) => {
            const { x, y, k } = event.transform;
            if (content.current)
              content.current.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
            if (event.sourceEvent) moved.current?.();
          },
        ),
    [],
  );

  useLayoutEffect(() => {
    if (frame.current)
      behavior.transform(
        select(frame.current).call(behavior),
        zoomIdentity.translate(margin, margin),
      );
  }, [behavior]);

  useLayoutEffect(() => {
    if (!frame.current || !seen.height) return;
    const { k, y } = zoomTransform(frame.current);
    behavior.translateExtent([
      [-margin, -margin],
      [
        Math.max(width + margin, seen.width / k - margin),
        Math.max(height + 4 * margin, seen.height / k - margin),
      ],
    ]);
    const at = (focus ?? 0) * k + y;
    const hidden = focus !== undefined && (at < margin || at > seen.height - 4 * margin);
    behavior.translateBy(select(frame.current), 0, hidden ? (seen.height / 2 - at) / k : 0);
  }, [behavior, width, height, focus, seen]);

  const scale = (factor: number): void =>
    void (frame.current && behavior.scaleBy(select(frame.current), factor, [0, 0]));
  const fit = (): void => {
    const k = Math.min(1, seen.width / (width + 2 * margin), seen.height / (height + 2 * margin));
    if (frame.current)
      behavior.transform(select(frame.current), zoomIdentity.scale(k).translate(margin, margin));
  };
  return (
    <div class="fill">
      <div
        ref={frame}
        class="zoomable"
        onWheel={(event) => {
          if (event.ctrlKey) return;
          event.preventDefault();
          const { k } = zoomTransform(event.currentTarget);
          behavior.translateBy(select(event.currentTarget), -event.deltaX / k, -event.deltaY / k);
          onMove?.();
        }}
      >
        <div ref={content} class="zoomed" style={{ width, height }}>
          {children}
        </div>
      </div>
      <div class="floating">
        <Button label="Zoom out" repeats icon={ZoomOut} bare onClick={() => scale(1 / zoomStep)} />
        <Button label="Zoom in" repeats icon={ZoomIn} bare onClick={() => scale(zoomStep)} />
        <Button label="Show all" icon={Maximize} bare onClick={fit} />
      </div>
    </div>
  );
}

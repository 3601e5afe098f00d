import { effect, useComputed, useSignal } from "@preact/signals";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Span } from "../api/diagnosis";
import { beat, clock, cyclesPerSecond, number } from "../model/format";
import type { Game } from "../model/game";
import { color } from "../state/theme";
import { preparePen, useSize } from "../ui/canvas";
import type { Lane } from "./lanes";
import type { Scale } from "./plot";

/** What tracks need of a game: how long it is, and a playhead. */
export type Seekable = Pick<Game, "length" | "cycle" | "position" | "seek">;

interface Props {
  game: Seekable;
  lanes: Lane[];
  /** The last cycle, if another game that is shown is longer. */
  end?: number;
}

const shortestWindow = 10 * cyclesPerSecond;
/** Pixels within which a click means a mark. */
const reach = 5;
const labelWidth = 36;
const tickSeconds = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36_000];

function ticksOf(x: Scale): number[] {
  const [from = 0, to = 0] = x.domain();
  const step =
    (tickSeconds.find((seconds) => x(seconds * cyclesPerSecond) - x(0) >= 70) ?? to) *
    cyclesPerSecond;
  const first = Math.ceil(from / step);
  return Array.from(
    { length: Math.floor(to / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

/** Lanes on one axis of time. Dragging moves the playhead, and the wheel over the ruler or with Ctrl zooms. */
export function Tracks({ game, lanes, end = 0 }: Props): JSX.Element {
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler).value;
  const zoomed = useSignal<Span | undefined>(undefined);
  const brushed = useSignal<Span | undefined>(undefined);
  const length = Math.max(game.length.value, end, shortestWindow);
  const [from, to] = zoomed.value ?? [0, length];
  const x = useMemo(() => scaleLinear([from, to], [0, width]), [from, to, width]);
  const cycleAt = (event: MouseEvent): number =>
    x.invert(event.clientX - (ruler.current?.getBoundingClientRect().left ?? 0));

  const wheel = (event: WheelEvent): void => {
    const zooming = event.ctrlKey || ruler.current?.contains(event.target as Node);
    if (!zooming && !event.deltaX) return;
    event.preventDefault();
    const span = Math.max(
      shortestWindow,
      Math.min(length, (to - from) * (zooming ? Math.exp(event.deltaY / 300) : 1)),
    );
    const wanted =
      cycleAt(event) -
      ((cycleAt(event) - from) * span) / (to - from) +
      (event.deltaX * span) / width;
    const start = Math.max(0, Math.min(length - span, wanted));
    zoomed.value = span < length ? [start, start + span] : undefined;
  };

  const pointer = (lane?: Lane): JSX.HTMLAttributes<HTMLDivElement> => ({
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      if (event.shiftKey && lane?.brush) brushed.value = [cycleAt(event), cycleAt(event)];
      else game.seek(cycleAt(event));
      if (!event.shiftKey)
        lane?.pick?.(cycleAt(event), x.invert(reach) - from, event.offsetY / lane.height);
    },
    onPointerMove(event) {
      if (brushed.value) brushed.value = [brushed.value[0], cycleAt(event)];
      else if (event.currentTarget.hasPointerCapture(event.pointerId) && event.movementX)
        game.seek(cycleAt(event));
    },
    onPointerUp() {
      if (brushed.value) lane?.brush?.([Math.min(...brushed.value), Math.max(...brushed.value)]);
      brushed.value = undefined;
    },
  });

  // A window that is zoomed in follows the playhead.
  useLayoutEffect(
    () =>
      game.cycle.subscribe((cycle) => {
        const [start, stop] = zoomed.peek() ?? [0, Infinity];
        if (cycle + beat >= start && cycle <= stop) return;
        const first = Math.max(
          0,
          Math.min(game.length.peek() - (stop - start), cycle - (stop - start) / 4),
        );
        zoomed.value = [first, first + stop - start];
      }),
    [game, zoomed],
  );

  const slider = useComputed(() => game.cycle.value);
  return (
    <section class="tracks" aria-label="Tracks" onWheel={wheel}>
      <div class="lane ruler-lane">
        <div class="lane-name muted">
          {zoomed.value ? (
            <button class="link" onClick={() => (zoomed.value = undefined)}>
              Show the whole game
            </button>
          ) : (
            "Game time"
          )}
        </div>
        <div
          ref={ruler}
          class="ruler"
          role="slider"
          tabIndex={0}
          aria-label="Playhead"
          aria-valuemin={0}
          aria-valuemax={length}
          aria-valuenow={slider}
          {...pointer()}
        >
          {width > 0 &&
            ticksOf(x)
              .filter((tick) => x(tick) < width - labelWidth)
              .map((tick) => (
                <span
                  key={tick}
                  style={{ left: `${(100 * x(tick)) / width}%` }}
                  title={`Cycle ${number(tick)}`}
                >
                  {clock(tick)}
                </span>
              ))}
        </div>
      </div>
      <div class="lanes">
        {lanes.map((lane, index) => (
          <div key={index} class="lane" style={{ height: lane.height + 1 }}>
            <div class="lane-name">
              <span class="clip" title={lane.name}>
                {lane.name}
              </span>
              {lane.legend && <Legend lane={lane} />}
            </div>
            <div class="lane-body" {...pointer(lane)}>
              <LaneCanvas lane={lane} x={x} width={width} />
            </div>
          </div>
        ))}
      </div>
      <div class="overlay" style={{ width }}>
        {brushed.value && (
          <div
            class="brush"
            style={{
              left: x(Math.min(...brushed.value)),
              right: width - x(Math.max(...brushed.value)),
            }}
          />
        )}
        <Playhead game={game} x={x} />
      </div>
    </section>
  );
}

function Playhead({ game, x }: { game: Seekable; x: Scale }): JSX.Element {
  return <div class="playhead" style={{ translate: `${x(game.position.value)}px` }} />;
}

function Legend({ lane }: { lane: Lane }): JSX.Element {
  return (
    <div class="legend">
      {lane.legend?.().map(([name, text], index) => (
        <span key={index}>
          <i class="dot" style={{ background: `var(--${name})` }} />
          {text}
        </span>
      ))}
    </div>
  );
}

function LaneCanvas({ lane, x, width }: { lane: Lane; x: Scale; width: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const pen =
          canvas.current && width > 0
            ? preparePen(canvas.current, { width, height: lane.height })
            : null;
        if (!pen) return;
        pen.save();
        pen.font = `10px ${color("sans")}`;
        pen.fillStyle = color("faint");
        for (const tick of ticksOf(x)) pen.fillRect(Math.round(x(tick)), 0, 1, lane.height);
        lane.draw(pen, x);
        pen.restore();
      }),
    [lane, x, width],
  );
  return (
    <canvas ref={canvas} role="img" aria-label={lane.name} style={{ width, height: lane.height }} />
  );
}

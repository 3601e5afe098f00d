import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clock, number } from "../model/format";
import type { Lane } from "../tracks/lanes";
import { drawPlot, type Line } from "../tracks/plot";
import { Tracks, type Seekable } from "../tracks/Tracks";

export interface Plot {
  name: string;
  low?: boolean;
  lines: (Omit<Line, "cycles"> & { label: string })[];
}

interface Props {
  plots: Plot[];
  /** Between two values of a line. */
  period: number;
  length: number;
  /** Where the playhead begins. */
  start: number;
}

/** A playhead that stops at multiples of `step`, and at the end. */
export function usePlayhead(length: number, start: number, step: number): Seekable {
  return useMemo(() => {
    const cycle = signal(0);
    const seek = (to: number): void => {
      cycle.value = Math.max(
        0,
        Math.min(length, step * Math.round(to / step + (to >= length ? 0.5 : 0))),
      );
    };
    seek(start);
    return { length: signal(length), cycle, position: cycle, seek };
  }, [length, start, step]);
}

/** Plots on one axis of time. Their legends give the values at the playhead. */
export function Plots({ plots, period, length, start }: Props): JSX.Element {
  const playhead = usePlayhead(length, start, period);
  const lanes = plots.map(({ name, low, lines }): Lane => {
    const height = low ? 100 : 160;
    const timed = lines.map((one) => ({
      ...one,
      cycles: one.values.map((_, index) => index * period),
    }));
    return {
      name,
      height,
      legend: () =>
        lines.map(({ color, values, label }) => [
          color,
          `${label}: ${number(values[Math.ceil(playhead.cycle.value / period)] ?? values.at(-1) ?? 0)}`,
        ]),
      draw: (pen, x) => drawPlot(pen, x, height, timed),
    };
  });
  const step = ({ key }: KeyboardEvent): void => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      playhead.seek(playhead.cycle.value + (key === "ArrowLeft" ? -period : period));
  };
  return (
    <div class="plots stack tight" onKeyDown={step}>
      <Moment playhead={playhead} />
      <Tracks game={playhead} lanes={lanes} />
    </div>
  );
}

function Moment({ playhead }: { playhead: Seekable }): JSX.Element {
  return (
    <p class="muted">
      The figures are those at <b>{clock(playhead.cycle.value)}</b>.{" "}
      <span class="on-screen">Drag on a plot for another time.</span>
    </p>
  );
}

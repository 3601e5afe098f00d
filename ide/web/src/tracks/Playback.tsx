import { Pause, Play, SkipBack, SkipForward, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { beat, clock, cyclesPerSecond, number } from "../model/format";
import type { Game } from "../model/game";
import { useShortcuts } from "../state/shortcuts";
import { Button, Select } from "../ui/controls";

const speeds = [0.5, 1, 2, 4, 8, 16, 32];
const longStep = 30 * cyclesPerSecond;

/** Moves a game's playhead. While the game is live, Space and the play button are left to it. */
export function Playback({ game }: { game: Game }): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(4);
  const live = game.live.value !== null;

  useEffect(() => {
    if (!playing) return undefined;
    game.readAhead = 16 + 2 * Math.ceil(speed);
    let last = performance.now();
    let request = requestAnimationFrame(function advance(now): void {
      game.seek(game.position.peek() + (Math.max(0, now - last) / 1000) * cyclesPerSecond * speed);
      last = now;
      if (game.position.peek() >= game.length.peek()) setPlaying(false);
      else request = requestAnimationFrame(advance);
    });
    return () => {
      cancelAnimationFrame(request);
      game.readAhead = 2;
    };
  }, [game, playing, speed]);

  const toggle = (): void => {
    if (!playing && game.position.peek() >= game.length.peek()) game.seek(0);
    setPlaying(!playing);
  };
  const step = (cycles: number) => (): void => game.seek(game.cycle.peek() + cycles);
  const faster = (by: number) => (): void => setSpeed(speeds[speeds.indexOf(speed) + by] ?? speed);
  useShortcuts([
    ...(live ? [] : [{ keys: "Space", does: "Play or pause", run: toggle }]),
    { keys: "ArrowLeft", does: "One beat back", run: step(-beat) },
    { keys: "ArrowRight", does: "One beat on", run: step(beat) },
    { keys: "Shift+ArrowLeft", does: "30 seconds back", run: step(-longStep) },
    { keys: "Shift+ArrowRight", does: "30 seconds on", run: step(longStep) },
    { keys: "Home", does: "To the start", run: step(-Infinity) },
    { keys: "End", does: "To the end", run: step(Infinity) },
    { keys: "-", does: "Slower", run: faster(-1) },
    { keys: "+", does: "Faster", run: faster(1) },
    {
      keys: "G",
      does: "Go to a cycle",
      run: () => document.querySelector<HTMLInputElement>("#cycle")?.select(),
    },
  ]);

  return (
    <div class="row">
      <div class="row tight">
        <Button label="To the start" icon={SkipBack} bare keys="Home" onClick={step(-Infinity)} />
        <Button label="One beat back" repeats icon={StepBack} bare keys="←" onClick={step(-beat)} />
        {!live && (
          <Button
            label={playing ? "Pause" : "Play"}
            repeats
            icon={playing ? Pause : Play}
            bare
            primary
            keys="Space"
            onClick={toggle}
          />
        )}
        <Button label="One beat on" repeats icon={StepForward} bare keys="→" onClick={step(beat)} />
        <Button label="To the end" icon={SkipForward} bare keys="End" onClick={step(Infinity)} />
      </div>
      {!live && (
        <Select
          label="Playback speed"
          value={String(speed)}
          choices={speeds.map((one) => [String(one), `${one}×`] as const)}
          onChange={(value) => setSpeed(Number(value))}
        />
      )}
      <CycleInput game={game} />
    </div>
  );
}

function CycleInput({ game }: { game: Game }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="row nowrap" title={`The game has ${number(game.length.value)} cycles (G)`}>
      <span class="muted">Cycle</span>
      <input
        id="cycle"
        class="cycle"
        aria-label="Cycle"
        inputMode="numeric"
        autocomplete="off"
        value={typed ?? game.cycle.value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) =>
          (event.key === "Enter" || event.key === "Escape") && event.currentTarget.blur()
        }
        onBlur={() => {
          const [whole = NaN, seconds] = (typed || "none")
            .replaceAll(",", "")
            .split(":")
            .map(Number);
          const cycle =
            seconds === undefined ? whole : (60 * whole + seconds) * cyclesPerSecond + 1;
          if (!Number.isNaN(cycle)) game.seek(cycle);
          setTyped(undefined);
        }}
      />
      <span class="muted figures">
        {clock(game.cycle.value)} / {clock(game.length.value)}
      </span>
    </label>
  );
}

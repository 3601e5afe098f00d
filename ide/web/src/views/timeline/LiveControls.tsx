import { CircleDot, Pause, Play, Square, StepForward, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Breakpoint, Given, Live } from "../../api/calls";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { goalFrom } from "../../model/format";
import type { Game } from "../../model/game";
import { attempt } from "../../state/notices";
import { go } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { Button, Select } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Dialog } from "../../ui/layout";
import { cancelJob } from "../home/Jobs";

type Control = (setting: Omit<Given<"games/control">, "trace">) => Promise<Live>;

const speeds = [
  ["100", "1×"],
  ["400", "4×"],
  ["1600", "16×"],
  ["6400", "64×"],
  ["0", "Full speed"],
] as const;
const kinds = [
  ["goal", "When a goal begins"],
  ["failure", "When a node fails"],
  ["pattern", "On a failure pattern"],
  ["cycle", "At a cycle"],
] as const;
const hints = {
  goal: "army, or have(1, barracks)",
  failure: "Any, a kind, or part of the reason",
  pattern: "idle_worker",
  cycle: "9000",
};

/** The debugger's controls, for a game that is being played. */
export function LiveControls({ game, live }: { game: Game; live: Live }): JSX.Element {
  const [open, setOpen] = useState(false);
  const control: Control = (setting) => call("games/control", { trace: game.name, ...setting });
  const drive = (setting: Parameters<Control>[0]) => (): void => {
    game.seek(Infinity);
    attempt(() => control(setting));
  };
  const [toggle, step] = [drive({ paused: !live.paused }), drive({ step: true })];
  useShortcuts([
    { keys: "Space", does: "Pause or continue the game", run: toggle },
    { keys: "N", does: "Play one beat", run: step },
    { keys: "B", does: "Breakpoints", run: () => setOpen(true) },
  ]);
  const points = live.breakpoints;
  if (!points) return <Button label="Go on playing" primary onClick={() => go("demonstrate")} />;
  return (
    <>
      <Button
        label={points.length ? `Breakpoints (${points.length})` : "Breakpoints"}
        icon={CircleDot}
        keys="B"
        onClick={() => setOpen(true)}
      />
      <Select
        label="Game speed"
        value={String(live.speed)}
        choices={speeds}
        onChange={(speed) => attempt(() => control({ speed: Number(speed) }))}
      />
      <Button label="Play one beat" icon={StepForward} bare keys="N" onClick={step} />
      <Button
        label={live.paused ? "Continue" : "Pause"}
        icon={live.paused ? Play : Pause}
        primary
        keys="Space"
        onClick={toggle}
      />
      <Button
        label="Stop"
        icon={Square}
        hint="End the game here, and keep its trace"
        onClick={() => cancelJob(live.job)}
      />
      {open && <Breakpoints points={points} control={control} onClose={() => setOpen(false)} />}
    </>
  );
}

function Breakpoints({
  points,
  control,
  onClose,
}: {
  points: Breakpoint[];
  control: Control;
  onClose: () => void;
}): JSX.Element {
  const [kind, setKind] = useState<Breakpoint["kind"]>("goal");
  const words = useCall("words", { casebase: caseBase.value }).data;
  // Each change starts from the server's last answer, since `points` comes a moment later.
  const latest = useRef(Promise.resolve(points));
  const change = (how: (old: Breakpoint[]) => Breakpoint[]): Promise<Breakpoint[]> => {
    const before = latest.current;
    const after = before.then(
      async (old) => (await control({ breakpoints: how(old) })).breakpoints ?? [],
    );
    latest.current = after.catch(() => before);
    return after;
  };
  const names =
    kind === "goal"
      ? words?.goals
      : kind === "pattern"
        ? words?.patterns
        : kind === "failure"
          ? words?.failures.map((name) => ({ name }))
          : [];
  return (
    <Dialog title="Breakpoints" onClose={onClose}>
      <div class="row top">
        <Select
          label="Kind of breakpoint"
          value={kind}
          choices={kinds}
          onChange={(value) => setKind(value as Breakpoint["kind"])}
        />
        <Entry
          key={kind}
          label="Break on"
          placeholder={hints[kind]}
          action="Add"
          optional={kind === "failure"}
          suggestions={names?.map(({ name }) => name)}
          onSubmit={(text) =>
            change((old) => [...old, { kind, text: kind === "goal" ? goalFrom(text) : text }])
          }
        />
      </div>
      {points.length === 0 && (
        <p class="muted">
          The game will pause at each of these, with the goal tree as it then stands.
        </p>
      )}
      <ul class="stack tight">
        {points.map((point, index) => (
          <li key={index} class="row">
            <i class="dot" style="background: var(--bad)" />
            <span class="grow">
              {kinds.find(([one]) => one === point.kind)?.[1]}{" "}
              {point.text && <code>{point.text}</code>}
            </span>
            <Button
              label="Remove the breakpoint"
              icon={X}
              bare
              onClick={() =>
                attempt(() =>
                  change((old) =>
                    old.filter((other) => other.kind !== point.kind || other.text !== point.text),
                  ),
                )
              }
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

import { CircleDot, Pause, Play, Square, StepForward, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Breakpoint, Given, Live } from "../../api/calls";
import { call } from "../../api/client";
import { change, once, useCall } from "../../api/useCall";
import { goalFrom } from "../../model/format";
import { followGame, type Game } from "../../model/game";
import { attempt } from "../../state/notices";
import { go } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase, endOf } from "../../state/workspace";
import { Button, Select } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Banner, Dialog } from "../../ui/layout";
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
  ["cycle", "At a time"],
] as const;
const hints = {
  goal: "army, or have(1, barracks)",
  failure: "Any, a kind, or part of the reason",
  pattern: "idle_worker",
  cycle: "2:30, or a cycle such as 4500",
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
      <Button label="Play one beat" repeats icon={StepForward} bare keys="N" onClick={step} />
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

/** A game keeps the cases that it began with, so an edit that is saved meanwhile needs a new one. */
export function UnplayedEdits({ game, live }: { game: Game; live: Live }): JSX.Element | null {
  const { casebase = "", edited = [] } = useCall("games/edits", { trace: game.name }).data ?? {};
  if (edited.length === 0) return null;
  const goOn = async (): Promise<void> => {
    const cycle = game.length.peek();
    const { job, breakpoints, speed } = live;
    await change("jobs/cancel", { job });
    await endOf(job);
    const given = { trace: game.name, casebase, cycle, breakpoints, speed, paused: true };
    const { trace } = await once("games/resume", given);
    followGame(trace);
    go("timeline", { trace, casebase });
  };
  return (
    <Banner
      kind="warn"
      actions={
        <Button
          label="Go on with the edit"
          hint="Stop this game, and resume it here as a new one with the same breakpoints"
          onClick={() => attempt(goOn)}
        />
      }
    >
      This game does not have your changes to {edited.join(", ")}. It plays as it began.
    </Banner>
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
  const alter = (how: (old: Breakpoint[]) => Breakpoint[]): Promise<Breakpoint[]> => {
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
            alter((old) => [...old, { kind, text: kind === "goal" ? goalFrom(text) : text }])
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
                  alter((old) =>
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

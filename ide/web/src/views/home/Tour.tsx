import { Compass } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../api/client";
import { change } from "../../api/useCall";
import { followGame } from "../../model/game";
import { readDraft, writeDraft } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { go } from "../../state/route";
import { offerUndo } from "../../state/trash";
import { endOf } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { addExample } from "./CaseBases";

interface Stop {
  title: string;
  text: string;
  next: string;
  leave: () => Promise<void> | void;
}

const casebase = "example.db";
/** Its plan trains too few soldiers, and so loses until that is fixed. */
const flawed = "tour.db";
const lostGame = "tour game";

/** `speed` is a percentage of the game's normal speed, and 0 is as fast as it goes. */
async function play(speed: number): Promise<string> {
  const given = {
    casebase: flawed,
    map: "homestead",
    opponent: "knight-rush",
    seed: 1,
    slots: [0, 1],
    speed,
  };
  const { trace } = await change("games/start", given);
  followGame(trace);
  return trace;
}

async function playFlawed(speed: number): Promise<string> {
  const { kept } = await change("workspace/tour", {});
  if (kept) offerUndo(`the earlier ${flawed}`, kept, (name) => notify(`It is back, as ${name}`));
  const trace = await play(speed);
  writeDraft(lostGame, trace);
  return trace;
}

async function finish(trace: string): Promise<void> {
  const running = (await call("jobs", {})).find(
    (job) => job.trace === trace && job.state === "running",
  );
  if (!running) return;
  // It may just have ended.
  await call("games/control", { trace, speed: 0, paused: false, breakpoints: [] }).catch(
    () => undefined,
  );
  await endOf(running.id);
}

/** Plays the flawed plan's game to its end, or anew if it was stopped or removed. */
async function finishedLoss(): Promise<string> {
  const begun = readDraft<string>(lostGame) ?? "";
  await finish(begun);
  const { traces } = await call("workspace", {});
  const ending = traces.find(({ name }) => name === begun)?.ending;
  if (ending && !ending.abandoned) return begun;
  const trace = await playFlawed(0);
  await finish(trace);
  return trace;
}

const stops: Stop[] = [
  {
    title: "Welcome to Jalad",
    text: "Show it a game of Wargus, and it plays others the same way. This tour adds the bundled scripted games and two case bases to your workspace.",
    next: "Take the tour",
    async leave() {
      await addExample();
      go("annotate", { trace: "examples/soldier-rush.jsonl.zst", casebase, cycle: "6000" });
    },
  },
  {
    title: "A demonstration",
    text: "Each order of this game is labeled with the goals that it served. Click one to see that moment. The cases on the right follow from the labels.",
    next: "See the cases",
    leave: () => go("behaviors", { casebase, behavior: "soldier-rush/win" }),
  },
  {
    title: "What was learned",
    text: "This behavior is that game’s way to win, and each of its goals has behaviors of its own. They are plain text, which you can edit.",
    next: "Let the agent play",
    leave: async () => go("timeline", { trace: await playFlawed(400), casebase: flawed }),
  },
  {
    title: "The agent plays a plan with a fault in it",
    text: "Space pauses, and a drag along the tracks goes back in time. Click a unit, an order or a goal to see why the agent did that.",
    next: "See how it ends",
    leave: async () => go("failures", { trace: await finishedLoss(), casebase: flawed }),
  },
  {
    title: "Why it lost",
    text: "Each finding blames a behavior and offers fixes. “What if” plays the game on with each of them, so you can see which one helps.",
    next: "Apply the first fix, and play again",
    async leave() {
      const about = { trace: await finishedLoss(), casebase: flawed };
      const found = (await call("diagnosis", about)).findings.find(({ fixes }) => fixes.length > 0);
      if (found?.fixes[0]?.state === "ready")
        await change("fixes/apply", {
          ...about,
          finding: found.finding,
          pattern: found.pattern,
          fix: 1,
        });
      go("timeline", { trace: await play(0), casebase: flawed, compare: about.trace });
    },
  },
  {
    title: "The same game with the fix",
    text: "The lost game is beside it, and its curves are dashed. Drag along the tracks to see where they part.",
    next: "Now show it yours",
    leave: () => go("demonstrate"),
  },
];

export function startTour(): void {
  writeDraft("tour", 0);
}

/** It shows until it is finished or skipped, once for each workspace. */
export function Tour(): JSX.Element | null {
  const [busy, setBusy] = useState(false);
  const index = readDraft<number>("tour") ?? 0;
  const stop = stops[index];
  if (!stop) return null;
  const next = async (): Promise<void> => {
    setBusy(true);
    try {
      await stop.leave();
      writeDraft("tour", index + 1);
    } finally {
      setBusy(false);
    }
  };
  return (
    <aside class="tour" aria-label="Tour">
      <Compass size={20} aria-hidden="true" />
      <p class="grow">
        <b>{stop.title}.</b> {stop.text}
      </p>
      {index > 0 && (
        <span class="muted nowrap">
          {index} of {stops.length - 1}
        </span>
      )}
      <Button
        label={index > 0 ? "End the tour" : "Skip"}
        onClick={() => writeDraft("tour", stops.length)}
      />
      <Button label={stop.next} primary disabled={busy} onClick={() => attempt(next)} />
    </aside>
  );
}

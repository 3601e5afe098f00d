import { Compass } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../api/useCall";
import { followGame } from "../../model/game";
import { readDraft, writeDraft } from "../../state/drafts";
import { attempt } from "../../state/notices";
import { go } from "../../state/route";
import { Button } from "../../ui/controls";
import { addExample } from "./CaseBases";

interface Stop {
  title: string;
  text: string;
  next: string;
  leave: () => Promise<void> | void;
}

const casebase = "example.db";

const stops: Stop[] = [
  {
    title: "Welcome to Jalad",
    text: "Show it a game of Wargus, and it plays others the same way. This tour adds the bundled scripted games and a case base to your workspace.",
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
    async leave() {
      const { trace } = await change("games/start", {
        casebase,
        map: "two-fords",
        opponent: "knight-rush",
        seed: 1,
        slots: [0, 1],
      });
      followGame(trace);
      go("timeline", { trace, casebase });
    },
  },
  {
    title: "A game on a map that it was never shown",
    text: "Drag along the tracks to go back in time. Click a unit, an order or a goal to see why the agent did that.",
    next: "Look for failures",
    leave: () => go("failures"),
  },
  {
    title: "What went wrong",
    text: "Each finding blames a behavior and offers fixes. “What if” plays the game on with each of them, so you can see which one helps.",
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

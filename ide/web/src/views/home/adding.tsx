// Files from outside the workspace, which are chosen or dropped anywhere on the page.

import { signal } from "@preact/signals";
import { FilePlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, Given, SentFile } from "../../api/calls";
import { change, once } from "../../api/useCall";
import { toBase64 } from "../../model/bytes";
import { count } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { go, route } from "../../state/route";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/layout";
import { chooseMap } from "../pairing";

/** A call takes 16 MiB, and base64 makes a file a third larger. */
const mostMiB = 11;

type TextImport = Given<"casebases/import">;
/** The texts of behaviors that would take something away, until the user has said what to do. */
const doubts = signal<[TextImport, Answer<"casebases/import">][]>([]);

async function importText(given: TextImport): Promise<void> {
  if (!given.casebase)
    throw new Error(`${given.name} needs a case base to go into; make one first`);
  const answer = await change("casebases/import", given);
  if (answer.changed === undefined) doubts.value = [...doubts.value, [given, answer]];
  else {
    const goals = answer.goals ? ` and defined ${count(answer.goals, "goal")}` : "";
    const changed = count(answer.changed, "behavior") + goals;
    notify(`${given.name} has changed ${changed} in ${given.casebase}`);
  }
}

async function add(chosen: File[]): Promise<void> {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > mostMiB << 20)
    throw new Error(
      `up to ${mostMiB} MiB can be added at once; copy more into the workspace’s folder`,
    );
  const all: SentFile[] = await Promise.all(
    chosen.map(async (file) => ({ name: file.name, data: await toBase64(file) })),
  );
  const texts = all.filter(({ name }) => /\.jalad$/i.test(name));
  const files = all.filter((file) => !texts.includes(file));
  if (files.length > 0) {
    const { added, replays } = await change("files/add", { files });
    notify(`Added ${added.join(", ")}`);
    const map = added.find((name) => /\.(smp|pud)(\.gz)?$/i.test(name));
    // Demonstrate has a choice of maps too.
    if (route.value.view !== "demonstrate" || replays.length > 0)
      go("home", { tab: replays.length > 0 ? "Replays" : "" });
    if (map) chooseMap(map);
    for (const replay of replays) attempt(() => once("replays/import", { replay }));
  }
  for (const text of texts)
    await importText({ ...text, casebase: caseBase.value, confirmed: false });
}

export function AddFiles(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        label="Add files"
        icon={FilePlus}
        hint="Replays, saved games, maps, traces, case bases or behaviors. You can also drop them here."
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        type="file"
        aria-label="Files to add"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          attempt(() => add(files));
        }}
      />
    </>
  );
}

/** Takes the files that are dropped on the page, and asks before a text replaces anything. */
export function DropZone(): JSX.Element {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", run: (files: File[]) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          event.stopPropagation();
          setOver(type === "dragover");
          run([...event.dataTransfer.files]);
        },
        { capture: true, signal: listening.signal },
      );
    on("dragover", () => undefined);
    on("dragleave", () => undefined);
    on("drop", (files) => attempt(() => add(files)));
    return () => listening.abort();
  }, []);
  const [given, answer] = doubts.value[0] ?? [];
  const close = (): void => void (doubts.value = doubts.value.filter(([one]) => one !== given));
  return (
    <>
      {over && <div class="drop-zone">Drop to add to the workspace</div>}
      {given && answer && (
        <Dialog key={given} title={`Import ${given.name} into ${given.casebase}?`} onClose={close}>
          <ul class="bullets listing">
            {answer.reworded.length > 0 && (
              <li>It replaces the text of {answer.reworded.join(", ")}.</li>
            )}
            {answer.remarks.map((remark) => (
              <li key={remark}>{remark}.</li>
            ))}
          </ul>
          <p class="muted">The trash gets a copy of the case base as it is now.</p>
          <div class="row">
            <Button
              label="Import"
              primary
              onClick={() => {
                close();
                attempt(() => importText({ ...given, confirmed: true }));
              }}
            />
            <Button label="Leave it" onClick={close} />
          </div>
        </Dialog>
      )}
    </>
  );
}

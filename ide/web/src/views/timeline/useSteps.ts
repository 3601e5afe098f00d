import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Path, Step, StepEdit } from "../../api/behaviors";
import type { Problem } from "../../api/calls";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import {
  beside,
  locate,
  seen,
  shifted,
  walk,
  without,
  type Row,
  type Seen,
} from "../../model/outline";
import { typedKey } from "../../state/draftKeys";
import { readDraft, writeDraft } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import type { Edit } from "../../state/useEdit";
import { useField, type Field } from "../../state/useField";
import { caseBase } from "../../state/workspace";

/** One choice of a step. The edits that were asked of it follow it, even if another is chosen. */
interface Choice {
  at?: Seen;
  /** Moves in a row are made as one, from here, so that moving back restores each `after`. */
  moved?: { text: string; from: Path; result: string };
}

export const newStepField = "New step";

export interface Steps {
  /** Nothing while they are on their way, or if the text has a `problem`. */
  rows?: Row[];
  problem?: Problem;
  chosen?: Row;
  wording: Field<{ at: Seen; text: string }>;
  choose: (row?: Row) => void;
  add: (line: string) => Promise<void>;
  remove: () => void;
  shift: (by: -1 | 1) => void;
  drop: (row: Row, to: Path) => void;
}

/** The steps of a behavior's draft, which the server edits. `first` is the head of one to choose. */
export function useSteps(name: string, edit: Edit<string>, first: string): Steps {
  const about = { casebase: caseBase.value, name };
  const asked = useCall("behaviors/tree", { ...about, text: edit.value });
  const known = useRef<{ text: string; steps: Step[] }>();
  if (asked.fresh && asked.data)
    known.current = asked.data.steps && { text: edit.value, steps: asked.data.steps };
  const rows = known.current && walk(known.current.steps);
  const [, redraw] = useState({});
  const choice = useRef<Choice>();
  // A new step that is half typed keeps the place that it is meant for.
  const adding = readDraft(typedKey(edit.key, newStepField)) !== null;
  const placeKey = `field place ${edit.key}`;
  if (adding) choice.current ??= readDraft<Choice>(placeKey) ?? undefined;
  if (rows && !choice.current) {
    // Adaptation may have changed the numbers of the step that ran.
    const shape = (head: string): string => head.replace(/\d+|\$[\w-]+/g, "");
    const row =
      rows.find(({ step }) => step.head === first) ??
      rows.find(({ step }) => shape(step.head) === shape(first));
    choice.current = { at: row && seen(row) };
  }
  const place = adding && choice.current ? JSON.stringify({ at: choice.current.at }) : "";
  useLayoutEffect(() => {
    if (place) writeDraft(placeKey, JSON.parse(place));
  }, [placeKey, place]);

  const perform = async (
    mine: Choice,
    how: (row: Row | undefined, steps: Step[]) => StepEdit | undefined,
  ): Promise<void> => {
    const text = edit.latest();
    const { steps, problem } =
      known.current?.text === text
        ? { ...known.current, problem: undefined }
        : await call("behaviors/tree", { ...about, text });
    if (!steps) throw new Error(problem?.message);
    const row = locate(walk(steps), mine.at);
    const wanted = how(row, steps);
    if (!wanted) return;
    const moved = wanted.edit === "move" && mine.moved?.result === text ? mine.moved : undefined;
    const start = { text: moved?.text ?? text, path: moved?.from ?? wanted.path };
    const done = await call("behaviors/edit", { ...about, ...wanted, ...start });
    edit.replace(text, done.text);
    known.current = done;
    const now = walk(done.steps).find(({ path }) => path.join() === done.path.join());
    mine.at = now && seen(now);
    mine.moved =
      wanted.edit === "move"
        ? { text: start.text, from: start.path, result: done.text }
        : undefined;
    if (done.losses.length > 0) notify(done.losses.join("; "));
    redraw({});
  };

  const wording = useField(edit, "The step", ({ at, text }: { at: Seen; text: string }) => {
    if (JSON.stringify(choice.current?.at) !== JSON.stringify(at)) choice.current = { at };
    const mine = choice.current ?? {};
    return edit.inTurn(() =>
      perform(mine, (row) => {
        if (!row) throw new Error(`the step “${at.text}” is gone; Esc sets this aside`);
        return { edit: "reword", path: row.path, line: text };
      }),
    );
  });
  /** What is typed for the chosen step comes first. If that is refused, this is not done. */
  const next = (how: Parameters<typeof perform>[1]): Promise<void> => {
    const taken = wording.take();
    const mine = choice.current ?? {};
    return edit.inTurn(async () => {
      if (!(await taken)) throw new Error("mend the step that you are rewording first");
      await perform(mine, how);
    });
  };
  const choose = (row?: Row): void => {
    void wording.take();
    choice.current = { at: row && seen(row) };
    redraw({});
  };
  return {
    rows,
    problem: asked.data?.problem,
    chosen: locate(rows ?? [], wording.typed?.at ?? choice.current?.at),
    wording,
    choose,
    add: (line) =>
      next((row, steps) => ({
        edit: "insert",
        line,
        path: row ? beside(row.path, row.step.steps ? "into" : "after") : [steps.length],
      })),
    remove: () => attempt(() => next((row) => row && { edit: "remove", path: row.path })),
    shift: (by) =>
      attempt(() =>
        next((row) => row && { edit: "move", path: row.path, to: shifted(row.path, by) }),
      ),
    drop(dragged, target) {
      if (dragged.path.join() !== choice.current?.at?.path.join()) choose(dragged);
      const to = without(dragged.path, target);
      attempt(() => next((row) => row && to && { edit: "move", path: row.path, to }));
    },
  };
}

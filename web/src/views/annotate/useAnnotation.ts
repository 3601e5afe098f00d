import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../../api/calls";
import { change } from "../../api/useCall";
import type { Annotation } from "../../model/annotation";
import { useEdit, type Edit } from "../../state/useEdit";

export interface Undoable extends Edit<Annotation> {
  undo?: () => void;
  redo?: () => void;
}

type Stored = Answer<"annotation/open">;

/** A trace's labels as a draft. Every change can be undone, also one that another tab made. */
export function useAnnotation(
  trace: string,
  stored: Stored,
  reload: () => Promise<Stored>,
): Undoable {
  const saved: Annotation = { goals: stored.goals, labels: stored.labels, edges: [] };
  const edit = useEdit(
    `annotation ${trace}`,
    { value: saved, base: stored.revision },
    async ({ value, base }, overwrite) => {
      await change("annotation/save", {
        trace,
        goals: value.goals,
        labels: value.labels,
        revision: base,
        overwrite,
      });
      return (await reload()).revision;
    },
  );

  const text = JSON.stringify(edit.value);
  const shown = useRef(text);
  const [{ past, future }, setStacks] = useState<{ past: string[]; future: string[] }>({
    past: [],
    future: [],
  });
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = text;
    if (before !== text) setStacks((stacks) => ({ past: [...stacks.past, before], future: [] }));
  }, [text]);

  const travel = (
    to: string | undefined,
    stacks: { past: string[]; future: string[] },
  ): (() => void) | undefined =>
    to === undefined
      ? undefined
      : () => {
          shown.current = to;
          edit.set(JSON.parse(to) as Annotation);
          setStacks(stacks);
        };
  return {
    ...edit,
    undo: travel(past.at(-1), { past: past.slice(0, -1), future: [...future, text] }),
    redo: travel(future.at(-1), { past: [...past, text], future: future.slice(0, -1) }),
  };
}

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useShortcuts } from "./shortcuts";
import type { Edit } from "./useEdit";

export interface Undoable<T> extends Edit<T> {
  undo?: () => void;
  redo?: () => void;
}

interface Stacks {
  past: string[];
  future: string[];
}

/** Every change can be undone, also one that another tab made. `kept` is what a save keeps of it. */
export function useUndo<T>(edit: Edit<T>, kept: (value: T) => T = (value) => value): Undoable<T> {
  const text = JSON.stringify(edit.value);
  const shown = useRef({ text, kept: text });
  const [{ past, future }, setStacks] = useState<Stacks>({ past: [], future: [] });
  const keptText = JSON.stringify(kept(edit.value));
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = { text, kept: keptText };
    if (before.text !== text && before.kept !== text)
      setStacks((stacks) => ({ past: [...stacks.past, before.text], future: [] }));
  }, [text, keptText]);

  const travel = (to: string | undefined, stacks: Stacks): (() => void) | undefined =>
    to === undefined
      ? undefined
      : () => {
          shown.current = { text: to, kept: to };
          edit.set(JSON.parse(to) as T);
          setStacks(stacks);
        };
  const undo = travel(past.at(-1), { past: past.slice(0, -1), future: [...future, text] });
  const redo = travel(future.at(-1), { past: [...past, text], future: future.slice(0, -1) });
  useShortcuts([
    { keys: "Ctrl+Z", does: "Undo", run: () => undo?.() },
    { keys: "Ctrl+Shift+Z", does: "Redo", run: () => redo?.() },
  ]);
  return { ...edit, undo, redo };
}

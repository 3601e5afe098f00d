import { useRef, useState } from "preact/hooks";
import { CallError, messageOf } from "../api/client";
import { readDraft, writeDraft } from "./drafts";
import { notify } from "./notices";

/** A document, and the revision that it is or was made from. */
export interface Based<T, Base> {
  value: T;
  base: Base;
}

export interface Edit<T> {
  value: T;
  dirty: boolean;
  /** Why the last save was refused, if the document had changed elsewhere. */
  conflict: string;
  set: (value: T) => void;
  /** It can be brought back from the notice. */
  discard: () => void;
  /** Whether it succeeded. */
  save: (overwrite?: boolean) => Promise<boolean>;
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Edits a stored document through a draft. `store` gives the new revision, once it has asked for it. */
export function useEdit<T, Base>(
  key: string,
  given: Based<T, Base>,
  store: (edited: Based<T, Base>, overwrite: boolean) => Promise<Base>,
): Edit<T> {
  const [conflict, setConflict] = useState("");
  // What was saved stands in for the old document until the new one has come down as `given`.
  const saved = useRef<{ over: Base; document: Based<T, Base> }>();
  if (saved.current && !same(saved.current.over, given.base)) saved.current = undefined;
  const stored = saved.current?.document ?? given;
  const draft = (): Based<T, Base> | null => readDraft(key);
  return {
    value: (draft() ?? stored).value,
    dirty: draft() !== null,
    conflict: draft() === null ? "" : conflict,
    set(value) {
      writeDraft(key, same(value, stored.value) ? null : { value, base: (draft() ?? stored).base });
    },
    discard() {
      const dropped = draft();
      writeDraft(key, null);
      setConflict("");
      notify("Your edit is discarded.", {
        label: "Bring it back",
        run: () => writeDraft(key, dropped),
      });
    },
    async save(overwrite = false) {
      const sent = draft() ?? stored;
      try {
        const base = await store(sent, overwrite);
        if (!same(base, given.base))
          saved.current = { over: given.base, document: { value: sent.value, base } };
        // Typing may have gone on meanwhile.
        const now = draft();
        writeDraft(
          key,
          now === null || same(now.value, sent.value) ? null : { value: now.value, base },
        );
        setConflict("");
        return true;
      } catch (error) {
        if (error instanceof CallError && error.conflict) setConflict(error.message);
        else notify(messageOf(error), "error");
        return false;
      }
    },
  };
}

import { useRef, useState } from "preact/hooks";
import { CallError, messageOf } from "../api/client";
import { readDraft, writeDraft } from "./drafts";
import { notify } from "./notices";
import { takingTurns, type InTurn } from "./turns";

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
  /** For an edit that waits for the server, so that later ones and saves do not overtake it. */
  inTurn: InTurn;
  /** `value` is as it was drawn. After such a wait, this gives what it has become. */
  latest: () => T;
  /** Sets a value that was made from `old` before such a wait. Fails if that would undo an edit. */
  replace: (old: T, value: T) => void;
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
  const [inTurn] = useState(takingTurns);
  // What was saved stands in for the old document until the new one has come down as `given`.
  const saved = useRef<{ over: Base; document: Based<T, Base> }>();
  if (saved.current && !same(saved.current.over, given.base)) saved.current = undefined;
  const stored = useRef(given);
  stored.current = saved.current?.document ?? given;
  const draft = (): Based<T, Base> | null => readDraft(key);
  const present = (): Based<T, Base> => draft() ?? stored.current;
  const set = (value: T): void =>
    writeDraft(key, same(value, stored.current.value) ? null : { value, base: present().base });
  const send = async (sent: Based<T, Base>, overwrite: boolean): Promise<boolean> => {
    try {
      const base = await store(sent, overwrite);
      if (!same(base, given.base))
        saved.current = { over: given.base, document: { value: sent.value, base } };
      stored.current = { value: sent.value, base }; // The next in turn starts before a redraw.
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
  };
  return {
    value: present().value,
    dirty: draft() !== null,
    conflict: draft() === null ? "" : conflict,
    set,
    inTurn,
    latest: () => present().value,
    replace(old, value) {
      if (!same(old, present().value))
        throw new Error("another edit came first, so make this one again");
      set(value);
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
    save(overwrite = false) {
      const [asked, dirty] = [present(), draft() !== null];
      // An earlier save, still under way, may leave this one nothing to do.
      return inTurn(async () => (dirty && draft() === null) || send(draft() ?? asked, overwrite));
    },
  };
}

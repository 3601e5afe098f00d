import { useRef, useState } from "preact/hooks";
import { CallError, messageOf } from "../api/client";
import { typedKey } from "./draftKeys";
import { draftsUnder, offerBack, readDraft, withdraw, writeDraft } from "./drafts";
import { notify } from "./notices";
import { takingTurns, type InTurn } from "./turns";

/** A document, and the revision that it is or was made from. */
export interface Based<T, Base> {
  value: T;
  base: Base;
}

/** A document as its editor's fields know it. */
export interface Document {
  key: string;
  /** Each puts what its field holds into the document, and says whether that was accepted. */
  takers: Set<() => Promise<boolean>>;
}

export interface Edit<T> extends Document {
  value: T;
  /** Also while something is only typed in one of its fields. */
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
  /** Sets a value that does not come from the present one. An unsaved edit is set aside. */
  startFrom: (value: T) => void;
  /** It is set aside. */
  discard: () => void;
  /** Takes in what is typed in its fields. Whether all was accepted. */
  settle: () => Promise<boolean>;
  /** It settles first. Whether it succeeded. */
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
  // A typed line that a save is entering is in neither its field nor the draft, but is not saved yet.
  const [entering, setEntering] = useState(0);
  const [takers] = useState<Document["takers"]>(() => new Set());
  // What was saved stands in for the old document until the new one has come down as `given`.
  const saved = useRef<{ over: Base; document: Based<T, Base> }>();
  if (saved.current && !same(saved.current.over, given.base)) saved.current = undefined;
  const stored = useRef(given);
  stored.current = saved.current?.document ?? given;
  const draft = (): Based<T, Base> | null => {
    const found = readDraft<Based<T, Base>>(key);
    return found?.value === undefined ? null : found;
  };
  const typed = (): string[] => draftsUnder(typedKey(key));
  const settle = async (): Promise<boolean> =>
    (await Promise.all([...takers].map((take) => take()))).every(Boolean);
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
      else notify(messageOf(error).replace(/^the text:(\d+):\d+:/i, "Line $1:"), "error");
      return false;
    }
  };
  return {
    key,
    takers,
    settle,
    value: present().value,
    dirty: draft() !== null || typed().length > 0 || entering > 0,
    conflict: draft() === null ? "" : conflict,
    set,
    inTurn,
    latest: () => present().value,
    replace(old, value) {
      if (!same(old, present().value))
        throw new Error("another edit came first, so make this one again");
      set(value);
    },
    startFrom(value) {
      if (!same(value, present().value))
        offerBack("Your unsaved edit is set aside.", [withdraw(key)]);
      set(value);
    },
    discard() {
      setConflict("");
      const keys = [key, ...typed().map((field) => typedKey(key, field))];
      offerBack("Your edit is discarded.", keys.map(withdraw));
    },
    save(overwrite = false) {
      const [asked, dirty, fields] = [present(), draft() !== null, typed()];
      if (fields.length > 0) setEntering((count) => count + 1);
      const settled = settle();
      return inTurn(async () => {
        if (!(await settled)) return false;
        const left = fields.filter((field) => typed().includes(field));
        if (left.length > 0)
          notify(`What you typed in “${left.join("”, “")}” is not saved; see Drafts`, "error");
        // An earlier save, still under way, may leave this one nothing to do.
        return (dirty && draft() === null) || send(draft() ?? asked, overwrite);
      }).finally(() => fields.length > 0 && setEntering((count) => count - 1));
    },
  };
}

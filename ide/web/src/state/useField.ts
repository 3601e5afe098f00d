import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import { sentence } from "../model/format";
import { typedKey } from "./draftKeys";
import { offerBack, readDraft, withdraw, writeDraft } from "./drafts";
import type { Document } from "./useEdit";

/** Why a typed line was refused, without its place in a text that the user never saw. */
export function refusalOf(error: unknown): string {
  return sentence(messageOf(error).replace(/^.*?:\d+:\d+: /, ""));
}

/** Has a document call `take` before it is saved, for as long as the component is shown. */
export function useTaker(document: Document | undefined, take: () => Promise<boolean>): void {
  const latest = useRef(take);
  latest.current = take;
  const takers = document?.takers;
  useLayoutEffect(() => {
    const taker = (): Promise<boolean> => latest.current();
    takers?.add(taker);
    return () => void takers?.delete(taker);
  }, [takers]);
}

export interface Field<T> {
  /** Null unless something is typed that the document does not have yet. */
  typed: T | null;
  error: string;
  busy: boolean;
  type: (typed: T | null) => void;
  /** Puts it into the document. Whether that was accepted; if not, it stays, with its `error`. */
  take: () => Promise<boolean>;
  /** Sets it aside. */
  cancel: () => void;
}

/** A field that changes a part of a document. `apply` must take its turn at once, without waiting. */
export function useField<T>(
  document: Document,
  name: string,
  apply: (typed: T) => Promise<unknown>,
): Field<T> {
  const key = typedKey(document.key, name);
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const taking = useRef<{ typed: T; done: Promise<boolean> }>();
  const run = async (typed: T): Promise<boolean> => {
    setBusy(true);
    try {
      await apply(typed);
      if (readDraft(key) === typed) writeDraft(key, null);
      setError("");
      return true;
    } catch (failure) {
      setError(refusalOf(failure));
      return false;
    } finally {
      taking.current = undefined;
      setBusy(false);
    }
  };
  const take = (): Promise<boolean> => {
    const typed = readDraft<T>(key);
    if (typed === null) return Promise.resolve(true);
    if (taking.current?.typed !== typed) taking.current = { typed, done: run(typed) };
    return taking.current.done;
  };
  useTaker(document, take);
  const typed = readDraft<T>(key);
  return {
    typed,
    error: typed === null ? "" : error,
    busy,
    take,
    type(value) {
      writeDraft(key, value);
      setError("");
    },
    cancel: () => offerBack("What you typed is set aside.", [withdraw(key)]),
  };
}

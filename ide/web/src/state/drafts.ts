// Edits that are not yet saved. Each browser has drafts of its own, which all its tabs share, so no
// browser writes over another's. Those of an earlier run are open to any browser, because the same
// person can come back at another port. A draft that something replaces is set aside, and not lost.

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Draft } from "../api/calls";
import { isWork, kindOf, presentKey, typedKey } from "./draftKeys";
import { loadRecords, records, store } from "./draftStore";
import { notify } from "./notices";

/** A draft with its name in the store, which is its key and its browser. */
export interface Kept extends Draft {
  name: string;
  key: string;
  /** "elsewhere" is in another browser. */
  place: "open" | "elsewhere" | "aside";
}
interface Aside {
  key: string;
  value: unknown;
}

const browserKey = "jalad:browser";
const browser = localStorage.getItem(browserKey) ?? crypto.randomUUID().slice(0, 8);
localStorage.setItem(browserKey, browser);
let runBegan = 0;

function ownName(key: string): string {
  return isWork(key) ? `${key}\n${browser}` : key;
}

/** Our own first, and then the latest. */
const all = computed((): Kept[] => {
  const isOwn = ({ name, key }: Omit<Kept, "place">): number => Number(name === ownName(key));
  const opened = new Set<string>();
  return [...records.value]
    .filter(([, draft]) => draft.value !== null)
    .map(([name, draft]) => ({ ...draft, name, key: name.replace(/\n\w+$/, "") }))
    .sort((a, b) => isOwn(b) - isOwn(a) || b.time - a.time)
    .map((one): Kept => {
      if (kindOf(one.key) === "aside") return { ...one, ...(one.value as Aside), place: "aside" };
      const ours = isOwn(one) || one.name === one.key || one.time < runBegan;
      const place = ours && !opened.has(one.key) ? "open" : "elsewhere";
      if (ours) opened.add(one.key);
      return { ...one, place };
    });
});

export const keptDrafts = computed(() => all.value.filter(({ key }) => isWork(key)));

function opened(key: string): Kept | undefined {
  return all.value.find((one) => one.key === key && one.place === "open");
}

const values = new Map<string, ReadonlySignal<unknown>>();

export function readDraft<T>(key: string): T | null {
  const value = values.get(key) ?? computed(() => opened(key)?.value ?? null);
  values.set(key, value);
  return value.value as T | null;
}

/** The rest of the keys that begin so, of the drafts that are open. */
export function draftsUnder(start: string): string[] {
  return all.value
    .filter(({ key, place }) => place === "open" && key.startsWith(start))
    .map(({ key }) => key.slice(start.length));
}

function put(name: string, value: unknown): void {
  store(name, { time: Math.max(Date.now(), (records.peek().get(name)?.time ?? 0) + 1), value });
}

/** Deletes it for good, unless its own browser has gone on with it. */
export function forget({ name, time }: Pick<Kept, "name" | "time">): void {
  if (records.peek().get(name)?.time === time) store(name, { time: time + 1, value: null });
}

/** Keeps a value in the list of drafts, from which it can be brought back to `key`. */
export function setAside(key: string, value: unknown): Kept {
  let number = 1;
  while (records.peek().get(ownName(`aside ${number}`))?.value) number++;
  const name = ownName(`aside ${number}`);
  put(name, { key, value });
  return { name, key, value, time: records.peek().get(name)?.time ?? 0, place: "aside" };
}

/** `null` drops it. */
export function writeDraft(key: string, value: unknown): void {
  for (let other; (other = opened(key)) && other.name !== ownName(key); forget(other))
    setAside(key, other.value);
  if (value !== null || opened(key)) put(ownName(key), value);
}

/** Drops a draft, if there is one, and gives it as it is set aside. */
export function withdraw(key: string): Kept | undefined {
  const draft = opened(key);
  if (!draft) return undefined;
  const aside = setAside(key, draft.value);
  forget(draft);
  return aside;
}

/** Opens it in the place of the present draft, which is set aside. Another browser keeps its own. */
export function bringBack(kept: Kept): void {
  withdraw(kept.key);
  writeDraft(kept.key, kept.value);
  if (kept.place === "aside") forget(kept);
}

/** Says what became of some drafts, and offers them back. */
export function offerBack(text: string, drafts: (Kept | undefined)[]): void {
  const some = drafts.filter((one) => one !== undefined);
  if (some.length > 0) notify(text, { label: "Bring it back", run: () => some.forEach(bringBack) });
}

export function moveDraft(from: string, to: string): void {
  const aside = withdraw(from);
  if (aside) bringBack({ ...aside, key: to });
}

/** Moves what is typed in a document's fields to another document. */
export function moveTyped(from: string, to: string): void {
  for (const field of draftsUnder(typedKey(from)))
    moveDraft(typedKey(from, field), typedKey(to, field));
}

export async function loadDrafts(folder: string, started: number): Promise<void> {
  runBegan = started;
  const carried = await loadRecords(folder);
  for (const one of all.peek()) {
    if (one.place === "elsewhere" && carried.includes(one.name)) {
      bringBack(one);
      forget(one);
    }
    if (one.place === "open" && presentKey(one.key) !== one.key)
      moveDraft(one.key, presentKey(one.key));
  }
}

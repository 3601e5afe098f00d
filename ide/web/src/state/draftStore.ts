// Where drafts are stored. Each goes at once into the browser's storage, where a reload and the other
// tabs find it, and to the workspace, where a later run does. Of two with one name, the later holds.

import { signal } from "@preact/signals";
import type { Draft } from "../api/calls";
import { call } from "../api/client";
import { readCookie, writeCookie } from "./unsentCookie";

const retryDelay = 3000;

/** By name. One that is saved or dropped stays, with `null` for its value. */
export const records = signal<ReadonlyMap<string, Draft>>(new Map());
/** Some that the server does not have are too large to follow it to another port. */
export const stranded = signal(false);

const unsent = new Set<string>();
let sending = false;
let failing = false;
let prefix = "";

/** Whether it was newer than ours. */
function adopt(name: string, draft: Draft): boolean {
  const newer = draft.time > (records.peek().get(name)?.time ?? 0);
  if (newer) records.value = new Map(records.peek()).set(name, draft);
  return newer;
}

function adoptStored(storageKey: string | null): boolean {
  if (!storageKey?.startsWith(prefix)) return false;
  try {
    const draft = JSON.parse(localStorage.getItem(storageKey) ?? "") as Draft;
    return adopt(storageKey.slice(prefix.length), draft);
  } catch {
    return false;
  }
}

/** Adds ours to what other tabs have left there. */
function leaveInCookie(): void {
  const drafts = [...records.peek()].filter(([name]) => unsent.has(name));
  stranded.value = !writeCookie(prefix, [...readCookie(prefix), ...drafts]);
}

/** Takes on the sending of what any tab has left in the cookie. Gives the names that were news. */
function carryOver(): string[] {
  const left = readCookie(prefix);
  for (const [name] of left) unsent.add(name);
  return left.filter(([name, draft]) => adopt(name, draft)).map(([name]) => name);
}

async function sendOne(name: string, draft: Draft): Promise<void> {
  await call("drafts/keep", { key: name, ...draft });
  const rest = readCookie(prefix).filter(
    ([other, { time }]) => other !== name || time > draft.time,
  );
  writeCookie(prefix, rest);
}

async function send(): Promise<void> {
  if (sending) return;
  sending = true;
  try {
    for (const name of unsent) {
      const draft = records.peek().get(name);
      if (draft) await sendOne(name, draft);
      unsent.delete(name);
      // Typing may have gone on meanwhile. The loop then comes to it again.
      if (records.peek().get(name) !== draft) unsent.add(name);
      if (failing) carryOver();
      failing = false;
    }
    stranded.value = false;
  } catch {
    failing = true;
    setTimeout(() => void send(), retryDelay);
  }
  sending = false;
}

export function store(name: string, draft: Draft): void {
  adopt(name, draft);
  unsent.add(name);
  try {
    localStorage.setItem(prefix + name, JSON.stringify(draft));
  } catch {
    // The browser's storage is full, so the workspace's copy is the only one.
  }
  leaveInCookie();
  if (!failing) void send();
}

/** Gives the names of those that this browser left at another port, while no server answered. */
export async function loadRecords(folder: string): Promise<string[]> {
  prefix = `jalad:${folder}:`;
  records.value = new Map(Object.entries(await call("drafts", {})));
  for (const key of Object.keys(localStorage)) {
    if (adoptStored(key)) unsent.add(key.slice(prefix.length));
  }
  const carried = carryOver();
  addEventListener("storage", (event) => adoptStored(event.key));
  void send();
  return carried;
}

/** Takes in what other browsers have stored since. */
export async function refreshRecords(): Promise<void> {
  for (const [name, draft] of Object.entries(await call("drafts", {}))) adopt(name, draft);
}

// Edits that are not yet saved. Each goes into the browser's storage at once, where a reload and the
// other tabs find it, and a moment later to the workspace, where a later run does.

import { signal, type Signal } from "@preact/signals";
import type { Draft } from "../api/calls";
import { call } from "../api/client";

const mirrorDelay = 400;
const drafts = new Map<string, Signal<Draft>>();
const timers = new Map<string, number>();
let prefix = "";

/** The drafts that belong to a trace, and the two forms in which a behavior is edited. */
export const traceDrafts = ["annotation", "goals", "editing"] as const;
export const behaviorForms = ["tree", "text"] as const;

export function traceKey(kind: (typeof traceDrafts)[number], trace: string): string {
  return `${kind} ${trace}`;
}

export function behaviorKey(form: string, casebase: string, name = ""): string {
  return `${form} ${casebase} ${name}`;
}

function slot(key: string): Signal<Draft> {
  const found = drafts.get(key) ?? signal({ time: 0, value: null });
  drafts.set(key, found);
  return found;
}

/** Whether it was newer than ours. */
function adopt(key: string, draft: Draft): boolean {
  const newer = draft.time > slot(key).peek().time;
  if (newer) slot(key).value = draft;
  return newer;
}

function adoptStored(storageKey: string | null): boolean {
  if (!storageKey?.startsWith(prefix)) return false;
  try {
    return adopt(
      storageKey.slice(prefix.length),
      JSON.parse(localStorage.getItem(storageKey) ?? "") as Draft,
    );
  } catch {
    return false;
  }
}

function mirror(key: string, delay: number): void {
  clearTimeout(timers.get(key));
  const send = (): void =>
    void call("drafts/keep", { key, ...slot(key).peek() }).catch(() =>
      mirror(key, 10 * mirrorDelay),
    );
  timers.set(key, setTimeout(send, delay));
}

export async function loadDrafts(folder: string): Promise<void> {
  prefix = `jalad:${folder}:`;
  for (const [key, draft] of Object.entries(await call("drafts", {}))) adopt(key, draft);
  for (const key of Object.keys(localStorage)) {
    if (adoptStored(key)) mirror(key.slice(prefix.length), 0);
  }
  addEventListener("storage", (event) => adoptStored(event.key));
}

export function readDraft<T>(key: string): T | null {
  return slot(key).value.value as T | null;
}

/** The rest of the keys that begin so, of the drafts that there are. */
export function draftsUnder(start: string): string[] {
  return [...drafts]
    .filter(([key, draft]) => key.startsWith(start) && draft.peek().value !== null)
    .map(([key]) => key.slice(start.length));
}

/** `null` drops it. */
export function writeDraft(key: string, value: unknown): void {
  const draft = { time: Math.max(Date.now(), slot(key).peek().time + 1), value };
  slot(key).value = draft;
  try {
    localStorage.setItem(prefix + key, JSON.stringify(draft));
    mirror(key, mirrorDelay);
  } catch {
    mirror(key, 0); // The browser's storage is full, so the workspace's copy is the only one.
  }
}

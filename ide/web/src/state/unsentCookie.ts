// The browser's storage belongs to one port, but a cookie to all of a host's. So the drafts that no
// server has taken are also left in a cookie, for a server that comes back on another port.
// Nothing here waits, as the browser's own compression would, because a tab can close after any key.

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import type { Draft } from "../api/calls";
import { bytesOf } from "../model/bytes";

type Drafts = [name: string, draft: Draft][];
type ByWorkspace = Record<string, Drafts>;

const name = "jalad-unsent";
/** Browsers drop a cookie beyond 4,096 bytes. */
const mostLetters = 4000;
const seconds = 30 * 24 * 60 * 60;

function read(): ByWorkspace {
  const packed = new RegExp(`(?:^|; )${name}=([^;]+)`).exec(document.cookie)?.[1];
  try {
    return packed ? (JSON.parse(strFromU8(unzlibSync(bytesOf(packed)))) as ByWorkspace) : {};
  } catch {
    return {};
  }
}

function write(all: ByWorkspace): boolean {
  const packed = btoa(strFromU8(zlibSync(strToU8(JSON.stringify(all))), true));
  if (packed.length > mostLetters) return false;
  const age = Object.keys(all).length > 0 ? seconds : 0;
  document.cookie = `${name}=${packed}; Path=/; SameSite=Strict; Max-Age=${age}`;
  return true;
}

/** Adds them to what other tabs have left. Gives whether they fit. */
export function addToCookie(workspace: string, drafts: Drafts): boolean {
  const all = read();
  const byAge = [...(all[workspace] ?? []), ...drafts].sort(([, a], [, b]) => a.time - b.time);
  return write({ ...all, [workspace]: [...new Map(byAge)] });
}

export function takeFromCookie(workspace: string): Drafts {
  const { [workspace]: taken, ...others } = read();
  if (taken) write(others);
  return taken ?? [];
}

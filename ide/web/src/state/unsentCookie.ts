// The browser's storage belongs to one port, but a cookie to all of a host's. So each draft is also in
// a cookie until a server has taken it, for a server that comes back on another port.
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

export function readCookie(workspace: string): Drafts {
  return read()[workspace] ?? [];
}

/** Gives whether they fit. Of two with one name, the later holds. */
export function writeCookie(workspace: string, drafts: Drafts): boolean {
  const all = read();
  if (drafts.length === 0) delete all[workspace];
  else all[workspace] = [...new Map([...drafts].sort(([, a], [, b]) => a.time - b.time))];
  const packed = btoa(strFromU8(zlibSync(strToU8(JSON.stringify(all))), true));
  if (packed.length > mostLetters) return false;
  const age = Object.keys(all).length > 0 ? seconds : 0;
  document.cookie = `${name}=${packed}; Path=/; SameSite=Strict; Max-Age=${age}`;
  return true;
}

// The browser's storage belongs to one port, but a cookie to all of a host's. So the drafts that no
// server has taken are also left in a cookie, for a server that comes back on another port.

import type { Draft } from "../api/calls";
import { bytesOf, toBase64 } from "../model/bytes";
import { takingTurns } from "./turns";

type Drafts = [name: string, draft: Draft][];

const name = "jalad-unsent";
/** Browsers drop a cookie beyond 4,096 bytes. */
const mostLetters = 4000;
const seconds = 30 * 24 * 60 * 60;
const inTurn = takingTurns();

function through(data: BlobPart, filter: GenericTransformStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(filter));
}

/** By workspace. */
async function readAll(): Promise<Record<string, Drafts>> {
  const packed = new RegExp(`(?:^|; )${name}=([^;]+)`).exec(document.cookie)?.[1];
  try {
    const text = packed && through(bytesOf(packed), new DecompressionStream("deflate"));
    return text ? ((await text.json()) as Record<string, Drafts>) : {};
  } catch {
    return {};
  }
}

export async function readCookie(workspace: string): Promise<Drafts> {
  return (await readAll())[workspace] ?? [];
}

/** Whether they fit. */
export function writeCookie(workspace: string, drafts: Drafts): Promise<boolean> {
  return inTurn(async () => {
    const all = await readAll();
    if (drafts.length > 0) all[workspace] = drafts;
    else delete all[workspace];
    const packed = await toBase64(
      await through(JSON.stringify(all), new CompressionStream("deflate")).blob(),
    );
    if (packed.length > mostLetters) return false;
    const age = Object.keys(all).length > 0 ? seconds : 0;
    document.cookie = `${name}=${packed}; Path=/; SameSite=Strict; Max-Age=${age}`;
    return true;
  });
}

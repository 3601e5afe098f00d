import { signal } from "@preact/signals";
import type { Answer, CallName, Given } from "./calls";

const tokenKey = "jalad:token";

export class CallError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** The edit was based on something that has changed since. */
  get conflict(): boolean {
    return this.status === 409;
  }
}

/** Why the server cannot be used, while that is so. */
export const outage = signal("");

/** Moves the token out of the address, to where this origin's other tabs find it too. */
export function takeToken(): void {
  const token = new URLSearchParams(location.search).get("token");
  if (token === null) return;
  localStorage.setItem(tokenKey, token);
  history.replaceState(null, "", location.pathname + location.hash);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function call<Name extends CallName>(
  name: Name,
  given: Given<Name>,
): Promise<Answer<Name>> {
  let response: Response;
  try {
    response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${localStorage.getItem(tokenKey) ?? ""}`,
        "Content-Type": "application/json",
      },
      body: JSON.stringify(given),
      credentials: "omit",
    });
  } catch {
    outage.value =
      "The server does not answer. Start “jalad ide” again, and open the address that it prints.";
    throw new CallError("the server does not answer", 0);
  }
  outage.value =
    response.status === 401
      ? "The server was started anew. Open the address that “jalad ide” printed."
      : "";
  if (response.ok) return (await response.json()) as Answer<Name>;
  const refusal = (await response.json().catch(() => ({}))) as { error?: string };
  throw new CallError(refusal.error ?? response.statusText, response.status);
}

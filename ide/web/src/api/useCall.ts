import { signal } from "@preact/signals";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Answer, CallName, Given } from "./calls";
import { call, messageOf } from "./client";

/** Rises whenever the workspace may have changed, in this tab or elsewhere. */
export const revision = signal(0);

const tabs = new BroadcastChannel("jalad");
tabs.onmessage = () => revision.value++;
addEventListener("focus", () => revision.value++);

export function announceChange(): void {
  revision.value++;
  tabs.postMessage(null);
}

/** A call that changes the workspace. */
export async function change<Name extends CallName>(
  name: Name,
  given: Given<Name>,
): Promise<Answer<Name>> {
  try {
    return await call(name, given);
  } finally {
    announceChange();
  }
}

const underWay = new Map<string, Promise<unknown>>();
/** Milliseconds within which a second press of a key or button is taken for part of the first. */
const bounce = 600;

/** As change(), but while the same call is under way, or only just over, it is not made again. */
export function once<Name extends CallName>(name: Name, given: Given<Name>): Promise<Answer<Name>> {
  const key = JSON.stringify([name, given]);
  const known = underWay.get(key) as Promise<Answer<Name>> | undefined;
  if (known) return known;
  const answer = change(name, given);
  underWay.set(key, answer);
  answer.then(
    () => setTimeout(() => underWay.delete(key), bounce),
    () => underWay.delete(key),
  );
  return answer;
}

export interface Asked<T> {
  /** Until there is a new answer, the last one stays. */
  data?: T;
  error?: string;
  /** Whether `data` or `error` is for the present arguments. */
  fresh: boolean;
  reload: () => Promise<T>;
}

interface Options {
  /** Milliseconds to wait for more typing. */
  delay?: number;
  /** The answer does not depend on what the workspace holds. */
  steady?: boolean;
}

/** Keeps the answer to a call up to date. With `null` for the arguments, it does not ask. */
export function useCall<Name extends CallName>(
  name: Name,
  given: Given<Name> | null,
  { delay = 0, steady = false }: Options = {},
): Asked<Answer<Name>> {
  const key = JSON.stringify(given);
  const [state, setState] = useState<{ key?: string; data?: Answer<Name>; error?: string }>({});
  const asked = useRef(0);
  const reload = useCallback(async () => {
    const turn = ++asked.current;
    try {
      const data = await call(name, JSON.parse(key) as Given<Name>);
      if (turn === asked.current) setState({ key, data });
      return data;
    } catch (error) {
      if (turn === asked.current)
        setState((old) => ({
          key,
          data: old.key === key ? old.data : undefined,
          error: messageOf(error),
        }));
      throw error;
    }
  }, [name, key]);

  const version = steady ? 0 : revision.value;
  useEffect(() => {
    if (key === "null") return undefined;
    const timer = setTimeout(() => void reload().catch(() => undefined), delay);
    return () => clearTimeout(timer);
  }, [reload, key, version, delay]);
  return key === "null" ? { fresh: false, reload } : { ...state, fresh: state.key === key, reload };
}

import { signal } from "@preact/signals";
import { messageOf } from "../api/client";

export interface Action {
  label: string;
  run: () => void;
}
export interface Notice {
  text: string;
  error: boolean;
  action?: Action;
}

export const notices = signal<Notice[]>([]);

const mostShown = 3;

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function notify(text: string, more?: "error" | Action): void {
  const notice = { text, error: more === "error", action: more === "error" ? undefined : more };
  notices.value = [...notices.value.filter((other) => other.text !== text), notice].slice(
    -mostShown,
  );
  setTimeout(() => dismiss(notice), more ? 10_000 : 4000);
}

/** Starts some work, and shows its error if it has one. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => notify(messageOf(error), "error"));
}

import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** Such as "Space", "E", "Shift+ArrowLeft" or "Ctrl+S". Ctrl is also Command. */
  keys: string;
  /** Without it, the help does not list it. */
  does?: string;
  run: () => void;
}

const scopes = new Set<{ current: Shortcut[] }>();

export function activeShortcuts(): Shortcut[] {
  return [...scopes].flatMap((scope) => scope.current);
}

/** They work for as long as the component is shown. */
export function useShortcuts(shortcuts: Shortcut[]): void {
  const scope = useRef(shortcuts);
  scope.current = shortcuts;
  useLayoutEffect(() => {
    scopes.add(scope);
    return () => void scopes.delete(scope);
  }, []);
}

function keysOf(event: KeyboardEvent): string {
  const digit =
    event.altKey || event.ctrlKey || event.metaKey
      ? /^Digit(\d)$/.exec(event.code)?.[1]
      : undefined;
  const key =
    digit ??
    (event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // Shift is part of a sign such as "?".
  const shift = event.shiftKey && /^[A-Z]/.test(key);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/** Whether the element with the focus has its own use for the keys. */
function isTaken(keys: string, target: Element): boolean {
  if (keys === "Ctrl+S" || /^Alt\+\d$/.test(keys)) return false;
  if (target.closest("input:not([type=checkbox]), textarea, select, [contenteditable]"))
    return true;
  // After a click, Enter and Space should still be shortcuts, and not press that button again.
  if (keys === "Enter") return target.matches(":is(button, a, summary):not([data-clicked])");
  return keys === "Space" && target.matches(":is(button, summary, input):not([data-clicked])");
}

addEventListener("pointerdown", (event) => {
  const control = (event.target as Element).closest("button, summary, select");
  control?.setAttribute("data-clicked", "");
  control?.addEventListener("blur", () => control.removeAttribute("data-clicked"), { once: true });
});

addEventListener("keydown", (event) => {
  const keys = keysOf(event);
  if (
    event.defaultPrevented ||
    document.querySelector("dialog[open]") ||
    isTaken(keys, event.target as Element)
  )
    return;
  const shortcut = activeShortcuts().find((one) => one.keys === keys);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
});
